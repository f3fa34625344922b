import json
from pathlib import Path

import pytest

from game.engine import IllegalMove, Move, Reason, Rules, full_deck, play, start
from game.engine.record import BadRecord, replay, summary

LINES = Path(__file__).with_name("cases.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda c: c["name"])
def test_worked_position(case):
    if "move" in case["expect"]:
        with pytest.raises(BadRecord) as refusal:
            replay(case)
        assert refusal.value.move == case["expect"]["move"]
    else:
        got = summary(replay(case))
        got |= {"hands": [sorted(hand) for hand in got["hands"]], "legal": sorted(got["legal"])}
        assert got == case["expect"]


def after(hands, moves, stock="", **rules):
    stock = stock.split()
    hands = [hand.split() for hand in hands.split("/")]
    state = start(Rules(**rules), hands, stock, stock[-1] if stock else "6H", 0)
    for line in moves.split(", "):
        state = play(state, int(line[0]), Move.parse(line[2:]))
    return state


FIVE_BEATEN = (
    "0 attack 7C, 1 defend 7C 8C, 0 attack 8D, 1 defend 8D 9D, 0 attack 9S, 1 defend 9S 10S, "
    "0 attack 10C, 1 defend 10C JC, 0 attack JD, 1 defend JD QD"
)
LONG = "7C 8D 9S 10C JD QS KC/8C 9D 10S JC QD KS AS"
SHORT = "7C 7D 7S 9D/6C 8C 8D 7H"
TRANSFER = {"transfer": True}
REFUSALS = {
    Reason.GAME_OVER: ("QC/KC", "0 attack QC, 1 take, 0 pass, 1 attack KC", {}),
    Reason.OUT_OF_PLAY: ("QC/KC/", "2 pass", {}),
    Reason.NOT_YOUR_TURN: (SHORT, "1 attack 6C", {}),
    Reason.NOT_IN_HAND: (SHORT, "0 attack AS", {}),
    Reason.NOT_A_NEIGHBOUR: (
        "7C/8C/9C/7D/JC",
        "0 attack 7C, 3 attack 7D",
        {"neighbours_only": True},
    ),
    Reason.ALREADY_PASSED: ("7C 7D/8C 9C/JC", "0 attack 7C, 1 take, 0 pass, 0 attack 7D", {}),
    Reason.RANK_NOT_ON_TABLE: (SHORT, "0 attack 7C, 0 attack 9D", {}),
    Reason.TABLE_FULL: (LONG, f"{FIVE_BEATEN}, 0 attack QS, 1 defend QS KS, 0 attack KC", {}),
    Reason.DEFENDER_SHORT: ("7C 7D/8C", "0 attack 7C, 0 attack 7D", {}),
    Reason.ALREADY_TAKING: (SHORT, "0 attack 7C, 1 take, 1 defend 7C 8C", {}),
    Reason.NOTHING_TO_BEAT: (SHORT, "0 attack 7C, 1 defend 7C 8C, 1 take", {}),
    Reason.NO_SUCH_ATTACK: (SHORT, "0 attack 7C, 1 defend 7D 8D", {}),
    Reason.WRONG_SUIT: (SHORT, "0 attack 7C, 1 defend 7C 8D", {}),
    Reason.TOO_LOW: (SHORT, "0 attack 7C, 1 defend 7C 6C", {}),
    Reason.TRANSFER_OFF: (SHORT, "0 attack 7C, 1 transfer 7H", {}),
    Reason.TRANSFER_TOO_LATE: (SHORT, "0 attack 7C, 1 defend 7C 8C, 1 transfer 7H", TRANSFER),
    Reason.TRANSFER_WRONG_RANK: (SHORT, "0 attack 7C, 1 transfer 8C", TRANSFER),
    Reason.TRANSFER_TARGET_SHORT: ("7C 9D/7H 8C", "0 attack 7C, 1 transfer 7H", TRANSFER),
    Reason.PASS_TOO_EARLY: (SHORT, "0 attack 7C, 0 pass", {}),
}


@pytest.mark.parametrize("reason", Reason)
def test_each_refusal_has_its_reason(reason):
    hands, moves, rules = REFUSALS[reason]
    with pytest.raises(IllegalMove) as refusal:
        after(hands, moves, **rules)
    assert refusal.value.reason == reason


def test_the_limit_is_five_only_while_nothing_is_discarded():
    rest = " ".join(card for card in full_deck(36) if card not in LONG.replace("/", " ").split())
    assert len(after(LONG, f"{FIVE_BEATEN}, 0 attack QS", first_bout_five=True).table) == 6
    with pytest.raises(IllegalMove, match="table_full"):
        after(LONG, f"{FIVE_BEATEN}, 0 attack QS", stock=rest, first_bout_five=True)


def test_an_opener_who_ends_up_defending_draws_last():
    moves = "0 attack 7C, 1 transfer 7D, 0 defend 7C 8C, 0 defend 7D 8D, 1 pass"
    state = after("7C 8C 8D 9S/7D JS QS KS AS 6S", moves, stock="AD AH", transfer=True)
    assert "AD" in state.hands[1]
    assert state.known == (("AH",), ())
    assert state.attacker == 0


def test_a_transfer_skips_a_seat_with_no_cards_once_the_stock_is_gone():
    moves = "0 attack 7C, 2 attack 7S, 1 transfer 7D"
    state = after("7C 8C 8D 9S/7D JS/7S", moves, transfer=True)
    assert (state.attacker, state.defender, state.throwers) == (1, 0, (1, 2))


def test_a_defence_clears_passes_and_a_throw_in_does_not():
    hands, moves = "7C KS/8C 9D AS/8D 7S", "0 attack 7C, 1 defend 7C 8C, 0 pass, 2 attack 8D"
    assert after(hands, moves).passed == (0,)
    assert after(hands, f"{moves}, 1 defend 8D 9D").passed == ()


def test_only_the_seats_of_the_last_bout_draw():
    moves = "0 attack 7C, 1 defend 7C 8C, 0 pass, 2 pass, 1 attack 9D, 2 defend 9D JD, 1 pass"
    assert after("7C/8C 9D/JD", moves).result == (None, (1, 2))
