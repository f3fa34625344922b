"""The name plate of each seat."""

from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from game.engine import SeatView
from game.models import Game, Seat
from game.services.pacing import clock_is_running

from . import prompts, words

REACTION_LASTS = timedelta(seconds=4)


class Plate(NamedTuple):
    k: int  # clockwise from the viewer, who is 0
    name: str
    level: str  # of the bot that plays here, if one does
    cards: int
    role: str
    awaited: bool
    dealer: bool
    losses: int | None  # at this table, shown at the end of a friends' game
    seconds: int | None  # left on the clock
    reaction: str
    reaction_id: int


def markup(game: Game, view: SeatView, names: list[str], *, over: bool) -> SafeString:
    language = get_language()
    plates = (_plate(game, view, seat, names[seat.number], over) for seat in game.sitters)
    return mark_safe("".join(_markup(plate, language) for plate in plates))


@lru_cache(maxsize=4096)
def _markup(plate: Plate, language: str) -> str:
    labels = {
        "level_name": words.LEVELS.get(plate.level),
        "role_name": words.ROLES.get(plate.role),
        "reaction_text": words.REACTIONS.get(plate.reaction),
    }
    return render_to_string("table/plate.html", plate._asdict() | labels)


def _plate(game: Game, view: SeatView, seat: Seat, name: str, over: bool) -> Plate:
    number, now = seat.number, timezone.now()
    awaited = not over and view.awaited == number
    seconds = None
    if awaited and game.due_at and game.clock and clock_is_running(game):
        seconds = max(0, round((game.due_at - now).total_seconds()))
    reacted = seat.reacted_at and now - seat.reacted_at < REACTION_LASTS
    return Plate(
        k=(number - view.seat) % view.seats,
        name=name,
        level=(game.bot_at(number) or "") if seat.is_bot or not game.is_over else "",
        cards=view.counts[number],
        role=("fool" if number == game.fool else "") if over else prompts.role(view, number),
        awaited=awaited,
        dealer=number == game.dealer,
        losses=game.tally[number] if over and game.invite else None,
        seconds=seconds,
        reaction=seat.reaction if reacted else "",
        reaction_id=int(seat.reacted_at.timestamp() * 1000) if reacted and seat.reacted_at else 0,
    )
