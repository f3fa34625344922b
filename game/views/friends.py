"""Making a table for friends, and sitting down at one."""

from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board import words
from game.models import Game
from game.models.people import MAX_NAME
from game.services import deals, limits, lobby, players
from game.visitors import player_of, require_player, visitor_of

from .forms import NameForm, TableForm, first_error
from .home import options


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        player, name = require_player(request), form.cleaned_data["name"]
        limits.NEW_GAMES.spend(visitor_of(request).key)
        game = deals.open_table(player, name, form.setup(), form.cleaned_data["clock"])
        players.remember(player, name=name, last_setup=form.choice())
        return redirect(game)
    context = options(player_of(request), form) | {"name": _offered_name(request)}
    return render(request, "friends/new.html", context, status=400 if form else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, invite: str) -> HttpResponse:
    game = Game.objects.get(invite=invite)
    if any(visitor_of(request).owns(seat.player) for seat in game.sitters):
        return redirect(game)
    lobby.free_seat(game)
    form = NameForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        player, name = require_player(request), form.cleaned_data["name"]
        limits.NEW_GAMES.spend(visitor_of(request).key)
        lobby.join(game.pk, player, name)
        players.remember(player, name=name)
        return redirect(game)
    context = {
        "names": [words.seat_name(seat) for seat in game.sitters],
        "rules": words.rules_in_force(game.rules),
        "name": _offered_name(request),
        "error": first_error(form) if form else "",
    }
    return render(request, "friends/join.html", context, status=400 if form else 200)


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, invite: str) -> HttpResponse:
    Game.objects.only("pk").get(invite=invite)
    image = BytesIO()
    link = request.build_absolute_uri(reverse("join", args=[invite]))
    segno.make(link).save(image, kind="svg", omitsize=True, dark="#1d2230", light="#fff")
    return HttpResponse(image.getvalue(), "image/svg+xml")


def _offered_name(request: HttpRequest) -> str:
    player = player_of(request)
    known = (player.name if player else "") or request.user.get_username()
    return request.POST.get("name", known)[: 2 * MAX_NAME]
