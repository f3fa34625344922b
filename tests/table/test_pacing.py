from dataclasses import replace

import pytest

from game.table import Cause, Refused, commands, pacing, view
from tests.values import NOW, do, laid, later, pause, play, run_bots, step

BEATEN = ["0 attack 7C", "1 defend 7C 8C"]


@pytest.mark.parametrize("moves", [["0 attack 7C"], [*BEATEN, "0 pass"]], ids=["defence", "lead"])
def test_a_bot_pauses_as_a_person_would(moves):
    pauses = [pause(laid("7C KD", "8C 9C AS", moves=moves, version=v)) for v in range(100)]
    assert 0.5 <= min(pauses) < max(pauses) <= 1.2


def test_of_many_forced_passes_only_the_last_takes_time():
    hands = ("7C KD", "8C 9C", "JS", "QS")
    waits = [pause(laid(*hands, moves=BEATEN + ["0 pass", "2 pass"][:n])) for n in range(3)]
    assert waits == [0, 0, pacing.LAST_LOOK]


def test_the_player_and_the_owner_can_change_the_pace():
    table = laid("7C KD", "8C 9C", moves=BEATEN, pace=2).with_seat(0, fast=True)
    assert pause(pacing.scheduled(table, NOW)) == pytest.approx(pacing.LAST_LOOK * pacing.FAST * 2)


def test_a_step_before_its_time_is_refused():
    table = laid("7C KD", "8C 9C", moves=["0 attack 7C"])
    with pytest.raises(Refused, match=Cause.OVERTAKEN):
        do(table, commands.Step((), table.version))


def test_the_table_passes_for_a_person_but_never_takes():
    assert laid("6C 7D", "AS KC", attacker=1, moves=["1 attack AS"]).due_at is None
    table = step(laid("6C 7D", "AS KC", moves=["0 attack 6C", "1 defend 6C KC"]))
    assert table.state.history[2] == "0 pass"


def test_bots_wait_for_a_person_ahead_of_them():
    table = laid("7C 7D", "8C JD AS QS", "7S KC", "8S KD", people=2, moves=BEATEN)
    assert run_bots(table).length == 2


def test_alone_against_bots_there_is_no_clock():
    assert laid("7C", "8C", "9C", clock=45).due_at is None


def test_the_clock_hands_the_seat_to_a_bot_until_its_owner_is_back():
    table = laid("7C 9D KS", "8C JD AS", people=2, clock=30)
    assert view(table, 1, later(10)).seconds == 20
    table = step(table)
    assert (table.length, view(table, 1, NOW).seats[0].stand_in) == (1, "experienced")
    assert not do(table, commands.ComeBack(0)).occupants[0].away


def test_a_move_takes_the_seat_back_from_the_bot():
    table = laid("7C 7D KS", "8C JD AS", people=2, moves=["0 attack 7C"]).with_seat(0, away=True)
    assert not play(table, 0, "attack 7D").occupants[0].away


def test_what_others_do_beside_moving_gives_nobody_more_time():
    table = laid("7C 9D", "8C JD", "9S", people=3)
    for command in (commands.React(1, "wow"), commands.Resign(2)):
        assert do(table, command, later(20)).due_at == table.due_at


def test_when_the_only_other_person_has_gone_out_and_left_the_clock_stops():
    moves = ["0 attack 7C", "1 take", "0 pass", "2 pass", "2 attack JD"]
    table = laid("7C", "6C 8D KD", "JD QS", people=2, moves=moves)
    assert view(table, 1, NOW).seconds == 45
    table = do(table, commands.Resign(0))
    assert (table.due_at, view(table, 1, NOW).seconds) == (None, None)


def test_a_stored_clock_that_nobody_can_see_plays_no_move():
    table = replace(laid("7C 9D", "8C JD"), due_at=NOW)
    table = step(table)
    assert (table.length, table.due_at) == (0, None)
