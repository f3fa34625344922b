"""The pages of a finished game tell the truth, and lead somewhere."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from game.models import Seat
from tests.people import staff
from tests.study.test_proof import FULL_PROOF, shown_commitment
from tests.tables import (
    HTMX,
    Page,
    arrange,
    board,
    finished_game,
    friends_game,
    game_at,
    new_game,
    play_out,
    send,
    url,
)

pytestmark = pytest.mark.django_db
AFTERWARDS = ["replay/", "record.json", "review/"]


def links(response):
    return {element.get("href", "").partition("?")[0] for element in Page(response).elements}


def shared(client, game):
    client.post(url(game, "share/"))
    return f"/replays/{Seat.objects.get(game=game, number=0).share_token}/"


def test_a_practice_games_proof_claims_no_fresh_deal(client):
    source = play_out(new_game(client, commitment=shown_commitment(client), salt="s"), client)
    at = [seat for seat, _ in source.moves()].index(0)
    practice = game_at(client.post(url(source, "play-on/"), {"at": at}).url)
    during = client.get(url(practice, "proof/")).text
    send(client, practice, board(client, practice).moves[0])
    client.post(url(practice, "resign/"))
    after = client.get(url(practice, "proof/")).text
    assert "gives exactly the deal of the earlier game" in after
    for page in (during, after):
        assert "replays the deal of an earlier game" in page
        assert (FULL_PROOF in page, "is revealed when the game ends" in page) == (False, False)
    assert "earlier game" not in client.get(url(source, "proof/")).text


def test_the_list_of_moves_ends_with_who_resigned(client):
    game = arrange(new_game(client), "QC 7D", "KC 8D", stock="9S 6H")
    send(client, game, "attack QC")
    client.post(url(game, "resign/"))
    assert Page(client.get(url(game, "replay/"))).text("resigned") == "Resigned: You"
    assert "Resigned:" not in client.get(url(finished_game(client), "replay/")).text


def test_a_shared_replay_leads_to_its_proof_and_back(client):
    game, stranger = play_out(new_game(client, salt="s"), client), Client()
    link = shared(client, game)
    assert f"{link}proof/" in links(stranger.get(link))
    proof = stranger.get(f"{link}proof/")
    assert {link, f"{link}record.json"} <= links(proof)
    assert (game.deal.secret in proof.text, "<bdi>You</bdi>" in proof.text) == (True, False)


@pytest.mark.parametrize("tail", ["", "record.json", "proof/"])
def test_an_unshared_link_says_what_an_unknown_one_does(client, tail):
    game = finished_game(client)
    link = shared(client, game)
    client.post(url(game, "share/"), {"share": "off"})
    for path in (link, "/replays/unknown/"):
        answer = Client().get(path + tail)
        assert (answer.status_code, "for a new link" in answer.text) == (404, True)


@pytest.mark.parametrize("tail", AFTERWARDS)
def test_a_game_that_is_not_over_leads_back_to_its_table(client, tail):
    lobby, (host,) = friends_game("Оля", start=False)
    for who, game in ((client, new_game(client)), (host, lobby)):
        answer = who.get(url(game, tail))
        assert (answer.status_code, "is not over" in answer.text) == (404, True)
        assert url(game) in links(answer)


@pytest.mark.parametrize("tail", [*AFTERWARDS, "proof/"])
def test_anothers_game_offers_signing_in_just_as_an_unknown_one_does(client, tail):
    for game_id in (finished_game(client).pk, new_game(client).pk, uuid4()):
        answer = Client().get(f"/games/{game_id}/{tail}")
        assert (answer.status_code, "no seat in that game" in answer.text) == (404, True)
        assert re.search(rf'href="/accounts/login/\?next=[^"]*{game_id}', answer.text)


def test_the_staffs_replay_names_the_players_as_the_admin_does(client):
    game, reviewer = finished_game(client), staff("view_game")
    for headers in ({}, HTMX):
        page = reviewer.get(url(game, "replay/?at=1"), headers=headers).text
        assert f"Guest #{client.session['guest']}" in page
        assert "Pushover (bot)" in page
    assert "Guest #" not in Client().get(shared(client, game)).text


def test_the_staffs_replay_leads_back_to_the_admin(client):
    reviewer = staff("view_game")
    for game in (finished_game(client), new_game(client)):
        admin = f"/admin/game/game/{game.pk}/change/"
        assert admin in links(reviewer.get(url(game, "replay/")))
        assert admin not in links(client.get(url(game, "replay/")))
