"""What a command brought about, for whoever keeps the table and the scores."""

from dataclasses import dataclass

from game.engine import Move

from .value import Outcome


@dataclass(frozen=True)
class Moved:
    seat: int
    move: Move


@dataclass(frozen=True)
class Settled:
    """Comes once for each seat."""

    seat: int
    outcome: Outcome
    scored: bool


@dataclass(frozen=True)
class Ended:
    pass


@dataclass(frozen=True)
class Dropped:
    """The only person left before anybody had moved, so there is nothing to keep."""


Event = Moved | Settled | Ended | Dropped
