import pytest
from django.utils import timezone

from game.services import pacing, players
from tests.tables import arrange, seated

pytestmark = pytest.mark.django_db

BEATEN = ["0 attack 7C", "1 defend 7C 8C"]


@pytest.fixture(autouse=True)
def _real_pace(settings, monkeypatch):
    settings.DURAK_PACE = 1
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


def pause(game):
    pacing.schedule(game)
    return (game.due_at - timezone.now()).total_seconds()


@pytest.mark.parametrize("moves", [["0 attack 7C"], [*BEATEN, "0 pass"]], ids=["defence", "lead"])
def test_a_bot_pauses_as_a_person_would(moves):
    game = arrange(seated()[0], "7C KD", "8C 9C AS", moves=moves)
    pauses = [pause(game) for _ in range(100)]
    assert 0.5 <= min(pauses) < max(pauses) <= 1.2


def test_of_many_forced_passes_only_the_last_takes_time():
    game, hands = seated(seats=4)[0], ("7C KD", "8C 9C", "JS", "QS")
    waits = [
        pause(arrange(game, *hands, moves=BEATEN + ["0 pass", "2 pass"][:n])) for n in range(3)
    ]
    assert waits == [0, 0, pacing.LAST_LOOK]


def test_the_player_and_the_owner_can_change_the_pace(settings):
    game, [person] = seated()
    players.set_preferences(person.player(), {"fast": True})
    settings.DURAK_PACE = 2
    game = arrange(game, "7C KD", "8C 9C", moves=BEATEN)
    assert pause(game) == pytest.approx(pacing.LAST_LOOK * pacing.FAST * 2)
