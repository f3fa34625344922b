"""Every bot by name."""

from collections.abc import Callable
from random import Random

from game.engine import Move, SeatView

from . import simple

Bot = Callable[[SeatView, Random], tuple[Move, ...]]

_LEVELS: dict[str, Bot] = {
    "pushover": simple.pushover,
    "novice": simple.novice,
    "experienced": simple.experienced,
}
BOTS: dict[str, Bot] = {**_LEVELS, "random": simple.at_random, "greedy": simple.greedy}
LEVELS = tuple(_LEVELS)  # weakest first


def choose(level: str, view: SeatView, rng: Random) -> tuple[Move, ...]:
    """For the seat to act: one legal move, or several attacks legal one after another."""
    return view.legal if len(view.legal) == 1 else BOTS[level](view, rng)


def is_ready(level: str) -> bool:
    """Whether `choose` would answer without compiling."""
    return True


def warm_up() -> None:
    """Blocks until every level is ready."""
