"""Saving a player's settings."""

from contextlib import suppress

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from game.models import Game, Player, Preferences, Status
from game.models.people import LOOKS
from game.web import errors
from game.web.fields import NOT_A_SWITCH, SWITCH
from game.web.visits import Request

from . import store


@require_POST
def save(request: Request) -> HttpResponse:
    sent = {k: request.POST[k].strip().lower() for k in Preferences._fields if k in request.POST}
    looks = {name: sent.pop(name) for name in LOOKS if name in sent}
    if not set(sent.values()) <= SWITCH.keys():
        return errors.bad_input(request, str(NOT_A_SWITCH))
    if any(value not in LOOKS[name] for name, value in looks.items()):
        return errors.bad_request(request)
    pk = request.visit.require_player().pk
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).get(pk=pk)
        before = player.preferences
        player.settings |= looks | {name: SWITCH[value] for name, value in sent.items()}
        player.remember(settings=player.settings)
    if (before.fast, before.by_rank) != (player.preferences.fast, player.preferences.by_rank):
        _tell_tables(player)
    back = request.POST.get("next", "")
    if url_has_allowed_host_and_scheme(back, request.get_host()):
        return redirect(back if back.startswith("/") else "home")
    return HttpResponse(status=204)


def _tell_tables(player: Player) -> None:
    """A room keeps its game, players and all, until there is a new version."""
    playing = player.seats.filter(game__status=Status.PLAYING, left=False)
    for game_id in list(playing.values_list("game", flat=True)):
        with suppress(Game.DoesNotExist), store.locked(game_id) as game:
            store.touch(game)
