"""Junk in any field of any route is answered, and never with a server error."""

import pytest
from django.test import Client

from game import account_urls, urls
from game.models import User
from tests.tables import HTMX, finished_game, friends_game, new_game, url

pytestmark = pytest.mark.django_db

JUNK = ["\x00", "9" * 300, "//\\[²<b>'\"%s{}\u202e\n"]
GOOD = {"level": "novice", "name": "Olya", "move": "take", "version": "1", "language": "uk"}
FIELDS = """
    all at before clock commitment deck email fast hands next outcome part password password1 q
    reaction salt seat seats share then transfer username variant
""".split()  # noqa: SIM905 (it reads better than a list)
PAGES = ["/", "/games/", "/friends/", "/settings/", "/language/", "/stats/"]
ADMIN = [f"/admin/game/{kind}/" for kind in ("game", "player", "user")]


def paths_for(client):
    lobby, _ = friends_game("Host", start=False)
    games = (new_game(client), finished_game(client))
    accounts = [f"/accounts/{route.pattern}" for route in account_urls.account_routes]
    return [
        *PAGES,
        *ADMIN,
        f"/join/{lobby.invite}/",
        *(url(game, str(route.pattern)) for game in games for route in urls.game_routes),
        *(path for path in accounts if "logout" not in path),
    ]


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_junk_is_never_a_server_error(junk, settings, monkeypatch):
    settings.DURAK_RATE_SCALE = 0
    monkeypatch.setattr("game.services.reviews._worker.submit", lambda *job: None)
    monkeypatch.setattr("game.services.reviews._queued", set())
    client, failed = Client(raise_request_exception=False), []
    client.force_login(User.objects.create_superuser("owner"))
    everywhere = dict.fromkeys([*FIELDS, *GOOD], junk)
    beside_good = dict.fromkeys(["salt", "commitment", "next", "at"], junk) | GOOD
    for path in paths_for(client):
        for form in (everywhere, beside_good, {"q": junk}, {"before": junk}):
            for method in (client.get, client.post):
                if method(path, form, headers=HTMX).status_code >= 500:
                    failed.append((method.__name__, path, list(form)[:2]))
    assert failed == []
