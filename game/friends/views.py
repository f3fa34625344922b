"""Making a table for friends, and sitting down at one."""

from io import BytesIO

import segno
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board import words
from game.models import Party
from game.models.people import MAX_NAME
from game.play.forms import options
from game.web import limits
from game.web.fields import first_error
from game.web.visits import Request

from . import lobbies
from .forms import CLOCKS, DEFAULT_CLOCK, NameForm, TableForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: Request) -> HttpResponse:
    form = TableForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        player, name = request.visit.require_player(), form.cleaned_data["name"]
        request.visit.spend(limits.NEW_GAMES)
        lobby = lobbies.open_party(player, name, form.setup())
        player.remember(name=name, last_setup=form.choice())
        return redirect(lobby)
    context = options(request.visit.player, form, clock=DEFAULT_CLOCK)
    context |= {"name": _offered_name(request), "clocks": CLOCKS}
    return render(request, "friends/new.html", context, status=400 if form else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: Request, invite: str) -> HttpResponse:
    party = _party(invite)
    scene = lobbies.scene_of(party)
    if any(request.visit.visitor.owns(seat.player) for seat in scene.seated):
        return redirect(scene)
    lobbies.require_free_seat(scene)
    form = NameForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        player, name = request.visit.require_player(), form.cleaned_data["name"]
        request.visit.spend(limits.NEW_GAMES)
        scene = lobbies.join(party.pk, player, name)
        player.remember(name=name)
        return redirect(scene)
    context = {
        "names": [seat.name for seat in scene.seated if seat.name],
        "rules": words.rules_in_force(scene.rules),
        "name": _offered_name(request),
        "error": first_error(form) if form else "",
    }
    return render(request, "friends/join.html", context, status=400 if form else 200)


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: Request, invite: str) -> HttpResponse:
    image = BytesIO()
    link = request.build_absolute_uri(reverse("join", args=[_party(invite).invite]))
    segno.make(link).save(image, kind="svg", omitsize=True, dark="#1d2230", light="#fff")
    return HttpResponse(image.getvalue(), "image/svg+xml")


def _party(invite: str) -> Party:
    return Party.objects.filter(invite=invite).first() or Party.objects.get(former_invites=invite)


def _offered_name(request: Request) -> str:
    player = request.visit.player
    known = (player.name if player else "") or request.user.get_username()
    return request.POST.get("name", known)[: 2 * MAX_NAME]
