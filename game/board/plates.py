"""The name plate of each seat."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from game.engine import Card
from game.table import TableView

from . import prompts, words


class Plate(NamedTuple):
    k: int  # clockwise from the viewer, who is 0
    name: str
    level: str  # of the bot that plays here, if one does
    cards: int
    role: str
    awaited: bool
    side: str  # in teams: ours or theirs
    covered: bool  # out, and a partner is taking this seat's turn
    epaulettes: tuple[Card, ...]
    dealer: bool
    resigned: bool
    losses: int | None  # at this table, shown at the end of a friends' game
    seconds: int | None  # left on the clock
    reaction: str
    reaction_id: int


def markup(view: TableView, names: list[str]) -> SafeString:
    language = get_language()
    plates = (_plate(view, number, name) for number, name in enumerate(names))
    return mark_safe("".join(_markup(plate, language) for plate in plates))


@lru_cache(maxsize=4096)
def _markup(plate: Plate, language: str) -> str:
    labels = {
        "level_name": words.LEVELS.get(plate.level),
        "role_name": words.ROLES.get(plate.role),
        "reaction_text": words.SAID.get(plate.reaction),
    }
    return render_to_string("table/plate.html", plate._asdict() | labels)


def _plate(view: TableView, number: int, name: str) -> Plate:
    cards, seat = view.cards, view.seats[number]
    awaited = not view.over and cards.awaited == number
    role = "fool" * (number in view.losers) if view.over else prompts.role(cards, number)
    return Plate(
        k=(number - cards.seat) % cards.seats,
        name=name,
        level=seat.bot or seat.stand_in,
        cards=cards.counts[number],
        role=role or "resigned" * seat.resigned,
        awaited=awaited,
        resigned=seat.resigned,
        side=("ours" if cards.rules.allied(number, cards.seat) else "theirs") * cards.rules.teams,
        covered=not view.over and number not in cards.playing and number in prompts.places(cards),
        epaulettes=view.epaulettes if number == view.fool else (),
        dealer=number == view.dealer,
        losses=seat.losses if view.over and view.kind.policy.social else None,
        seconds=view.seconds if awaited else None,
        reaction=seat.reaction,
        reaction_id=seat.reaction_id,
    )
