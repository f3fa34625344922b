"""The home page, and starting a game from it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Player
from game.models.parties import unfinished_of
from game.web import limits
from game.web.visits import Request

from . import deals
from .commitments import Series
from .forms import GameForm, options


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    return _home(request, None)


@require_POST
def new_game(request: Request) -> HttpResponse:
    form = GameForm(request.POST)
    if not form.is_valid():
        return _home(request, form)
    player, seed = request.visit.require_player(), form.seed()
    request.visit.spend(limits.NEW_GAMES)
    secret = Series(request).secret_of(seed.commitment)
    game = deals.against_bots(player, form.setup(), seed, secret)
    player.remember(last_setup=player.last_setup | form.lasting_choice())
    return redirect(game)


def _home(request: Request, refused: GameForm | None) -> HttpResponse:
    player, series = request.visit.player, Series(request)
    context = options(player, refused) | {
        "score": player or Player(),
        "commitment": series.next_commitment(),
        "unfinished": unfinished_of(player) if player else [],
    }
    return series.keep(render(request, "play/home.html", context, status=400 if refused else 200))
