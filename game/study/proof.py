"""The page that explains the provable deal, and checks a finished game's."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.board import words
from game.engine.record import BadRecord, replay
from game.models import Game, load_scene
from game.web.visits import Request


@require_safe
def proof(request: Request, game_id: UUID) -> HttpResponse:
    game = load_scene(game_id)
    seat = game.seat_of(request.visit.visitor)
    context: dict[str, Any] = {"id": game.pk, "commitment": game.commitment}
    if isinstance(game, Game) and game.is_over:
        record = game.record()
        names = words.seat_names(game.table.occupants, seat.number)
        context |= {
            "record": record,
            "holds": _holds(record),
            "pledged": game.deal.pledged,
            "hands": list(zip(names, record["hands"], strict=True)),
        }
    return render(request, "study/fair.html", context)


def _holds(record: dict[str, Any]) -> bool:
    try:
        replay(record)
    except BadRecord:
        return False
    return True
