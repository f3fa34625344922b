"""The board of a lobby."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.engine import Rules

from . import words
from .frames import Frame


class Waiting(NamedTuple):
    name: str
    losses: int


class LobbyView(NamedTuple):
    version: int
    viewer: int
    host: int
    people: Mapping[int, Waiting]  # by seat
    invite: str
    link: str
    level: str
    seats: int
    rules: Rules
    clock: int


def render_lobby(view: LobbyView, frame: Frame) -> SafeString:
    if view.viewer != view.host:
        prompt = _("%(name)s will start the game") % {"name": view.people[view.host].name}
    elif len(view.people) < view.seats:
        prompt = _("Bots will take the free seats")
    else:
        prompt = _("Every seat is taken")
    context = view._asdict() | {
        "prompt": prompt,
        "rules": words.rules_in_force(view.rules),
        "has_tally": any(person.losses for person in view.people.values()),
        "places": [(number, view.people.get(number)) for number in range(view.seats)],
    }
    return frame.render("table/lobby.html", context)
