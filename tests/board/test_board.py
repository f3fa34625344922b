import copy
import re
from random import Random

import pytest
from django.utils import translation

from game.board import render_board, words
from game.board.coaching import HINT_REASONS
from game.coach import HintReason
from game.engine import Reason, deal, legal_moves
from game.services.changes import Cause
from tests.games import random_game, swap_unseen
from tests.tables import Page, arrange, seated

pytestmark = pytest.mark.django_db

TABLES = [
    {"seats": 2},
    {"seats": 3, "transfer": True, "deck": 24},
    {"seats": 6, "transfer": True, "neighbours_only": True},
    {"seats": 4, "deck": 52},
]


@pytest.fixture(params=TABLES, ids=str)
def positions(request):
    """One game, in memory, at each of its positions in turn."""
    game, _ = seated(**request.param)

    def walk():
        game.set_up(deal(game.rules, game.seat_count, "fixed"))
        for _, seat, move in list(random_game(game.state))[:-1][:150]:
            yield game
            game.advance(seat, move)

    return walk()


def show(game):
    return render_board(game, game.sitters[0])


def test_reshuffling_unseen_cards_changes_nothing_in_the_html(positions):
    rng = Random(1)
    for game in positions:
        twin = copy.copy(game)
        rename, twin.state = swap_unseen(game.state, 0, rng)
        twin.orders = [" ".join(rename(order.split())) for order in game.orders]
        assert show(twin) == show(game)


def test_the_board_has_the_legal_moves_and_the_open_cards_and_no_others(positions):
    for game in positions:
        page, state = Page(show(game)), game.state
        assert sorted(page.moves) == sorted(map(str, legal_moves(state, 0)))
        assert page.cards("hand") == set(state.hands[0])
        assert page.cards("table") == set(state.table_cards)
        drawn = set(re.findall(r"deck\.svg#(\w+)\"", page.html))
        assert drawn <= {*state.hands[0], *state.table_cards, state.trump}
        assert game.secret not in page.html
        assert game.rematch_secret not in page.html


def test_cards_keep_their_elements_and_their_order(positions):
    before = {}
    for game in positions:
        cards = [e for e in Page(show(game)).elements if e.get("class", "").startswith("card ")]
        assert [card["id"] for card in cards] == [f"c{slot}" for slot in range(game.deck)]
        now = {card["data-card"]: card["id"] for card in cards if "data-card" in card}
        assert all(now[card] == before[card] for card in now.keys() & before.keys())
        before = now


@pytest.mark.parametrize("card", ["6S", "7S", "8S"])
def test_an_opponent_always_plays_their_last_back(card):
    game = arrange(seated()[0], "6C 7C 8C", "6S 7S 8S", attacker=1, moves=[f"1 attack {card}"])
    assert Page(show(game))["c5"]["data-card"] == card


def test_the_hand_is_sorted_with_trumps_together():
    game = arrange(seated()[0], "AH 7C 6H KS 9D 8S", "6C")
    cards = [e for e in Page(show(game)).elements if e.get("data-zone") == "hand"]
    cards.sort(key=lambda card: re.search(r" i(\d)", card["class"])[1])
    assert [card["data-card"] for card in cards] == ["8S", "KS", "9D", "7C", "6H", "AH"]


@pytest.mark.parametrize(
    ("attacker", "moves", "prompt", "button", "enabled"),
    [
        (0, "", "Your move: lead any card", "Beaten", False),
        (0, "0 attack 7C", "Sasha defends. You may throw in", "Beaten", False),
        (0, "0 attack 7C,1 defend 7C 8C", "Throw in, or press Beaten", "Beaten", True),
        (0, "0 attack 9S,1 defend 9S AS", "Beaten!", "Beaten", True),
        (0, "0 attack 7C,1 take", "Throw in more, or press Done", "Done", True),
        (1, "", "Sasha leads", "Take", False),
        (1, "1 attack 6C", "Beat or take", "Take", True),
        (1, "1 attack AS", "Nothing beats it. Take.", "Take", True),
        (1, "1 attack AS,0 take", "Sasha may throw in", "Take", False),
    ],
)
def test_the_prompt_and_the_button_follow_the_moment(attacker, moves, prompt, button, enabled):
    moves = filter(None, moves.split(","))
    game = arrange(seated()[0], "7C 7D 9S", "6C 8C AS", attacker=attacker, moves=moves)
    page = Page(show(game))
    assert (page.text("prompt"), page.text("action")) == (prompt, button)
    assert ("disabled" not in page["action"]) == enabled


def test_every_code_has_words():
    assert set(words.REFUSALS) == {*Reason, *Cause}
    assert set(HINT_REASONS) == set(HintReason)


@pytest.mark.parametrize(
    ("language", "counts", "queen"),
    [("uk", ("1 карта", "3 карти"), "дама чирва"), ("ru", ("1 карта", "3 карты"), "дама червей")],
)
def test_the_board_speaks_the_viewers_language(language, counts, queen):
    game = arrange(seated()[0], "QH", "6C 8C AS")
    with translation.override(language):
        html = show(game)
    assert all(text in html for text in (*counts, queen, "#rank-Q-cyr"))
