"""The page that explains the provable deal, and checks a finished game's."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.board import words
from game.engine.record import BadRecord, replay

from .access import own_seat


@require_safe
def proof(request: HttpRequest, game_id: UUID) -> HttpResponse:
    seat = own_seat(request, game_id)
    game = seat.game
    context: dict[str, Any] = {"id": game.pk, "commitment": game.commitment}
    if game.is_over:
        record = game.record()
        names = [words.seat_name(other, seat.number) for other in game.sitters]
        context |= {
            "record": record,
            "holds": _holds(record),
            "pledged": game.pledged,
            "hands": list(zip(names, record["hands"], strict=True)),
        }
    return render(request, "fair.html", context)


def _holds(record: dict[str, Any]) -> bool:
    try:
        replay(record)
    except BadRecord:
        return False
    return True
