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


class Asked(NamedTuple):
    """Somebody from the last game who has not accepted the rematch."""

    name: str
    declined: bool


class LobbyView(NamedTuple):
    version: int
    viewer: int
    host: int
    host_gone: bool
    people: Mapping[int, Waiting]  # by seat
    asked: Mapping[int, Asked]
    invite: str
    link: str
    level: str
    seats: int
    rules: Rules
    clock: int


def render_lobby(view: LobbyView, frame: Frame) -> SafeString:
    host = {"name": view.people[view.host].name}
    if view.viewer != view.host:
        waiting = _("%(name)s will start the game")
        prompt = (_("%(name)s is away. You can start.") if view.host_gone else waiting) % host
    elif len(view.people) < view.seats:
        prompt = _("Bots will take the free seats")
    else:
        prompt = _("Every seat is taken")
    context = view._asdict() | {
        "prompt": prompt,
        "in_charge": view.viewer == view.host or view.host_gone,
        "rules": [*words.rules_in_force(view.rules), words.clock_name(view.clock)],
        "has_tally": any(person.losses for person in view.people.values()),
        "places": [(n, view.people.get(n), view.asked.get(n)) for n in range(view.seats)],
    }
    return frame.render("table/lobby.html", context)
