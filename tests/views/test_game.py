import pytest

from tests.tables import board, new_game, play_out, url

pytestmark = pytest.mark.django_db


def test_a_whole_game(client):
    game = play_out(new_game(client), client)
    assert sum(board(client, game).score) == 1
    for tail in ("", "replay/", "replay/?at=30&hands=all", "proof/", "record.json"):
        assert client.get(url(game, tail)).status_code == 200
