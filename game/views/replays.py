"""A finished game, step by step, and its record."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.board import render_frame, words
from game.models import Review
from game.services import sharing
from game.visitors import visitor_of

from .access import own_finished_seat, replayed_seat
from .forms import whole_number


@require_safe
@never_cache
def replay(
    request: HttpRequest, game_id: UUID | None = None, token: str | None = None
) -> HttpResponse:
    seat = replayed_seat(request, game_id, token)
    game, own = seat.game, visitor_of(request).owns(seat.player)
    moves = list(game.history())
    length = min(whole_number(request.GET.get("at")) or 0, len(moves))
    all_hands = request.GET.get("hands") == "all"
    reviews = Review.objects.filter(seat=seat).values_list("verdict", flat=True)
    verdict = reviews.first() if own else None
    board = render_frame(game, seat, length, all_hands=all_hands, own=own, verdict=verdict)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(board)

    names = [words.seat_name(other, seat.number if own else None) for other in game.sitters]
    grades = {d["index"]: d["grade"] for d in verdict["decisions"]} if verdict else {}
    shared = reverse("shared_replay", args=[seat.share_token]) if seat.share_token else ""
    context = {
        "board": board,
        "id": game.pk,
        "own": own,
        "at": length,
        "all_hands": all_hands,
        "moves": [(names[mover], move, grades.get(i)) for i, (mover, move) in enumerate(moves)],
        "rules": words.rules_in_force(game.rules),
        "record_url": f"{shared}record.json" if token else reverse("record", args=[game.pk]),
        "link": request.build_absolute_uri(shared) if own and shared else "",
    }
    return render(request, "table/replay.html", context)


@require_safe
def record(
    request: HttpRequest, game_id: UUID | None = None, token: str | None = None
) -> HttpResponse:
    game = replayed_seat(request, game_id, token).game
    disposition = f'attachment; filename="durak-{game.pk.hex[:8]}.json"'
    return JsonResponse(game.record(), headers={"Content-Disposition": disposition})


@require_POST
def share(request: HttpRequest, game_id: UUID) -> HttpResponse:
    seat = own_finished_seat(request, game_id)
    if request.POST.get("share") == "off":
        sharing.unshare_replay(seat)
    else:
        sharing.share_replay(seat)
    return redirect(reverse("replay", args=[game_id], fragment="menu"))
