"""Clears what nobody will come back for."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from game import bots
from game.models import Game, Player, Pledge, Status

from . import accounts, moves, pacing, seating
from .changes import Cause, Refused, changing

GUESTS_KEPT = timedelta(days=367)  # as long as their cookie
GAMES_KEPT = timedelta(days=30)
PLEDGES_KEPT = timedelta(days=7)


def clear_abandoned_games() -> int:
    live = Game.objects.filter(status__in=[Status.LOBBY, Status.PLAYING])
    idle = live.filter(changed_at__lt=timezone.now() - GAMES_KEPT)
    abandoned = list(idle.values_list("pk", "version"))
    for game_id, version in abandoned:
        with suppress(Game.DoesNotExist, Refused):
            _abandon(game_id, version)
    return len(abandoned)


def _abandon(game_id: UUID, version: int) -> None:
    with changing(game_id) as game:
        if game.version != version + 1:
            raise Refused(Cause.OVERTAKEN)  # somebody has just come back
        for seat in game.people:
            seating.give_up(game, seat)
        game.hurried = True
        if game.pk:
            pacing.schedule(game)
    # Whoever went out has won, and the bots settle who is the fool.
    while game.pk and not game.is_over:
        bots.warm_up()
        game = moves.catch_up(game)


def clear_old_guests() -> int:
    gone = Player.objects.filter(user=None, last_seen__lt=timezone.localdate() - GUESTS_KEPT)
    guests = list(gone)
    for guest in guests:
        accounts.delete_player(guest)
    return len(guests)


def clear_pledges() -> int:
    return Pledge.objects.filter(created_at__lt=timezone.now() - PLEDGES_KEPT).delete()[0]
