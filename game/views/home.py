"""The home page, and starting a game from it."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import bots
from game.board import words
from game.engine.rules import DECKS, MAX_SEATS
from game.models import Player
from game.services import deals, limits, players
from game.visitors import address_of, player_of, require_player, visitor_of

from .forms import CLOCKS, DEFAULT_CLOCK, GameForm, first_error

RESUMABLE_SHOWN = 2


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request, None)


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.POST)
    if not form.is_valid():
        return _home(request, form)
    player = require_player(request)
    limits.NEW_GAMES.spend(visitor_of(request).key)
    game = deals.against_bots(player, form.setup(), form.seed())
    players.remember(player, last_setup=player.last_setup | form.choice())
    return redirect(game)


def options(player: Player | None, refused: GameForm | None) -> dict[str, Any]:
    """What a new-game form offers, and what it has chosen."""
    chosen = {"seats": 2, "deck": 36, "clock": DEFAULT_CLOCK, "level": "experienced"}
    chosen |= player.last_setup if player else {}
    return {
        "chosen": chosen | (refused.choice() if refused else {}),
        "error": first_error(refused) if refused else "",
        "levels": [(level, words.LEVEL_LINES[level]) for level in bots.LEVELS],
        "seat_counts": range(2, MAX_SEATS + 1),
        "decks": DECKS,
        "clocks": CLOCKS,
    }


def _home(request: HttpRequest, refused: GameForm | None) -> HttpResponse:
    player = player_of(request)
    context = options(player, refused) | {"score": player or Player()}
    with suppress(limits.TooFast, DatabaseError):  # a game can start without one
        limits.PLEDGES.spend(address_of(request))
        context["commitment"] = deals.pledge()
    if player:
        unfinished = player.seats.filter(outcome="").order_by("-game__changed_at")
        fields = ("game_id", "game__level", "game__transfer", "game__invite")
        context["unfinished"] = unfinished.values_list(*fields)[:RESUMABLE_SHOWN]
    return render(request, "home.html", context, status=400 if refused else 200)
