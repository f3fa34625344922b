"""Blocking and reporting somebody, from a game or from their public page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.models import Game, NotSeated, Player, Report, load_scene
from game.ratings.views import public_player
from game.web import errors, limits
from game.web.fields import whole_number
from game.web.visits import Request

MAX_BLOCKS = 500


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def people(request: Request, game_id: UUID) -> HttpResponse:
    scene = load_scene(game_id)
    own = scene.seat_of(request.visit.visitor)
    if not scene.policy.public or not own.player:
        raise NotSeated
    others = {seat.number: seat for seat in scene.seated if seat.player and seat != own}
    if request.method == "POST":
        seat = others.get(whole_number(request.POST.get("seat")) or 0)
        if not seat or not seat.player:
            return errors.bad_request(request)
        game = scene if isinstance(scene, Game) else None
        return _act(request, seat.player, seat.name, game) or redirect("people", game_id)
    blocked = set(own.player.blocks.values_list("other", flat=True))
    context = {
        "id": game_id,
        "started": isinstance(scene, Game),
        "people": [(seat, seat.player_id in blocked) for seat in others.values()],
    }
    return render(request, "pairing/people.html", context)


@require_POST
def about_player(request: Request, name: str) -> HttpResponse:
    other = public_player(request, name)
    assert other.user
    if other.user_id == request.user.pk:
        return errors.bad_request(request)
    name = other.user.username
    other = Player.objects.get_or_create(user=other.user)[0]
    return _act(request, other, name, None) or redirect("profile", name)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def blocked(request: Request) -> HttpResponse:
    player = request.visit.player
    if request.method != "POST":
        blocks = player.blocks.order_by("-pk") if player else ()
        return render(request, "pairing/blocked.html", {"blocks": blocks})
    if player:
        request.visit.spend(limits.BLOCKS)
        player.blocks.filter(pk=whole_number(request.POST.get("unblock")) or 0).delete()
    return redirect("blocked")


def _act(request: Request, other: Player, name: str, game: Game | None) -> HttpResponse | None:
    """Does what the form asks, or answers why not."""
    deed = request.POST.get("do", "").strip().lower()
    if deed not in ("block", "unblock", Report.About.NAME, *([Report.About.GAME] if game else [])):
        return errors.bad_request(request)
    player = request.visit.require_player()
    request.visit.spend(limits.REPORTS if deed in Report.About.values else limits.BLOCKS)
    if deed == "unblock":
        player.blocks.filter(other=other).delete()
    elif deed != "block":
        report = {"player": other, "name": name, "about": deed, "game": game}
        if not player.reports.filter(**report).exists():
            player.reports.create(**report)
        messages.success(request, _("Thank you. The site's staff will look at it."))
    elif player.blocks.count() < MAX_BLOCKS:
        player.blocks.get_or_create(other=other, defaults={"name": name})
        messages.success(request, _("You will not be paired with them again."))
    else:
        return errors.refused(request, _("Your list of blocked players is full."))
    return None
