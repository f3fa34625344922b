"""The one way that a game changes: lock it, change it, raise its version, announce it."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.models import Game

from .announcements import announce


class Cause(StrEnum):
    """Refusals that the rules of the game know nothing of."""

    OVERTAKEN = "overtaken"
    NOT_STARTED = "not_started"
    STARTED = "started"
    NO_SEAT_LEFT = "no_seat_left"
    NOT_HOST = "not_host"
    NOT_OVER = "not_over"
    PEOPLE_STILL_PLAY = "people_still_play"
    TOO_MANY_GAMES = "too_many_games"
    NO_HINTS = "no_hints"
    WARMING_UP = "warming_up"


class Refused(Exception):
    def __init__(self, reason: Cause) -> None:
        super().__init__(reason.value)
        self.reason = reason


@contextmanager
def changing(game_id: UUID) -> Iterator[Game]:
    """Yields the locked game, and saves what was changed. An exception changes nothing."""
    with transaction.atomic():
        game = Game.load(game_id, lock=True)
        before = vars(game).copy()
        game.version += 1
        game.changed_at = timezone.now()
        yield game
        if game.pk:  # it was not deleted
            # A JSON field counts as changed when it is replaced, so never edit one in place.
            fields = [f.attname for f in Game._meta.fields]
            changes = {f: value for f in fields if (value := getattr(game, f)) != before[f]}
            Game.objects.filter(pk=game_id).update(**changes)
        transaction.on_commit(partial(announce, game_id, game.version))
