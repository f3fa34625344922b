"""The review of a finished game, and playing on from one of its moments."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.board import coaching
from game.play import deals
from game.web import errors, limits
from game.web.fields import whole_number
from game.web.visits import Request

from . import reviews
from .access import own_finished_seat

CHART_WIDTH, CHART_HEIGHT = 600, 200


@require_safe
@never_cache
def review(request: Request, game_id: UUID) -> HttpResponse:
    seat = own_finished_seat(request, game_id)
    made = reviews.request_review(seat, request.visit.visitor.key)
    context = {
        "id": game_id,
        "progress": made.progress,
        "many": seat.game.seat_count > 2,
        "teams": seat.game.rules.teams,
    }
    if made.verdict:
        context |= _findings(made.verdict, seat.game.state.history)
    template = "study/findings.html" if request.htmx else "study/review.html"
    return render(request, template, context)


@require_POST
def play_on(request: Request, game_id: UUID) -> HttpResponse:
    seat = own_finished_seat(request, game_id)
    length = whole_number(request.POST.get("at"))
    own_moves = {i for i, (mover, _) in enumerate(seat.game.moves()) if mover == seat.number}
    if length is None or length not in own_moves:
        return errors.bad_request(request)
    request.visit.spend(limits.NEW_GAMES)
    return redirect(deals.play_on(seat, length))


def _findings(verdict: dict[str, Any], history: Sequence[str]) -> dict[str, Any]:
    chances = verdict["chances"]
    step = CHART_WIDTH / max(1, len(chances) - 1)
    points = [(f"{i * step:.1f}", f"{(1 - c) * CHART_HEIGHT:.1f}") for i, c in enumerate(chances)]
    decisions = {
        d["index"]: {
            "index": d["index"],
            "point": points[d["index"]],
            "advice": coaching.judge(d, history),
        }
        for d in verdict["decisions"]
    }
    counts = Counter(d["grade"] for d in verdict["decisions"])
    return {
        "ready": True,
        "accuracy": None if verdict["accuracy"] is None else round(verdict["accuracy"]),
        "line": " ".join(",".join(point) for point in points),
        "counts": [(grade, counts[grade]) for grade in coaching.GRADES],
        "decisions": list(decisions.values()),
        "moments": [decisions[index] for index in verdict["moments"]],
    }
