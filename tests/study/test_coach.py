import time

import pytest

from game.models import Game, Review, Seat
from game.study import reviews
from tests.tables import (
    HTMX,
    Page,
    arrange,
    board,
    finished_game,
    fresh,
    friends_game,
    game_at,
    new_game,
    play_out,
    send,
    url,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("master")]


def advised(page):
    return {e["data-card"] for e in page.elements if "advised" in e.get("class", "").split()}


def reviewed(client, game):
    for _ in range(1200):
        page = client.get(url(game, "review/"), headers=HTMX).text
        if "<progress" not in page and not reviews.queued:
            return page
        time.sleep(0.05)
    raise AssertionError("the review was never made")


def test_a_hint_shows_masters_move_with_a_reason_and_marks_the_game(client):
    game = arrange(new_game(client), "7C 9S", "8C")
    page = Page(client.post(url(game, "hint/"), headers=HTMX))
    assert advised(page) == {"9S"}
    assert "this wins against any play" in page.html
    assert (fresh(game).hinted, page.version) == (True, game.version + 1)
    assert advised(Page(send(client, game, "attack 9S", game.version))) == set()


def test_there_is_no_hint_among_friends_or_out_of_turn(client):
    table, clients = friends_game("A", "B")
    waiting = arrange(new_game(client), "7C 9S", "8C", attacker=1)
    assert clients[table.state.attacker].post(url(table, "hint/")).status_code == 409
    assert client.post(url(waiting, "hint/")).status_code == 409
    assert not Game.objects.filter(hinted=True).exists()


def test_a_review_finds_the_lost_win_and_the_player_can_play_on_outside_the_score(client):
    game = arrange(new_game(client, "master"), "7C 9S", "8C")
    send(client, game, "attack 7C")
    play_out(game, client)
    page = reviewed(client, game)
    assert "This lost a won game." in page
    assert f"{url(game, 'replay/')}?at=0" in page
    assert advised(Page(client.get(url(game, "replay/"), {"at": 0}))) == {"9S"}

    assert client.post(url(game, "play-on/"), {"at": 1}).status_code == 400  # the bot's move
    practice = game_at(client.post(url(game, "play-on/"), {"at": 0}).url)
    send(client, practice, "attack 9S")
    play_out(practice, client)
    assert (board(client, practice).status, board(client, practice).score) == ("won", (0, 0, 1))


def test_playing_on_starts_in_the_middle_of_a_bout(client):
    game = play_out(new_game(client, seats=3), client)
    at = [i for i, (seat, move) in enumerate(game.moves()) if seat == 0 and move.card][3]
    practice = game_at(client.post(url(game, "play-on/"), {"at": at}).url)
    assert practice.state.history == game.state.history[:at]
    assert (practice.level, practice.length) == ("master", at)
    assert "Your chance of not being the fool" in reviewed(client, game)


def test_a_review_is_stored_once_made(client, monkeypatch):
    game = finished_game(client)
    first = reviewed(client, game)
    monkeypatch.setattr(reviews, "WORKER", None)
    assert reviewed(client, game) == first


def test_a_review_whose_worker_died_is_started_again(client):
    game = finished_game(client)
    seat = Seat.objects.get(game=game, number=0)
    Review.objects.create(
        seat=seat, progress=30, touched_at=game.created_at - 2 * reviews.STALE_AFTER
    )
    assert "Your winning chances" in reviewed(client, game)
