from dataclasses import dataclass
from typing import Self

from .errors import Malformed, quoted

HAND_SIZE = 6
DECKS = (24, 36, 52)
MAX_SEATS = 6
SWITCHES = ("transfer", "first_bout_five", "neighbours_only")


@dataclass(frozen=True, slots=True)
class Rules:
    deck: int = 36
    transfer: bool = False
    first_bout_five: bool = False
    neighbours_only: bool = False

    def __post_init__(self) -> None:
        if type(self.deck) is not int or self.deck not in DECKS:
            raise Malformed(f"deck must be 24, 36 or 52, not {quoted(self.deck)}")
        for switch in SWITCHES:
            if not isinstance(value := getattr(self, switch), bool):
                raise Malformed(f"{switch} must be true or false, not {quoted(value)}")

    @classmethod
    def parse(cls, data: object) -> Self:
        """Rules from JSON: those left out take their defaults, and unknown keys are ignored."""
        if not isinstance(data, dict):
            raise Malformed("rules must be an object")
        return cls(**{name: data[name] for name in ("deck", *SWITCHES) if name in data})

    @property
    def max_seats(self) -> int:
        return min(MAX_SEATS, self.deck // HAND_SIZE)

    def check_seats(self, seats: int) -> None:
        if not 2 <= seats <= self.max_seats:
            raise Malformed(f"{self.deck} cards seat 2 to {self.max_seats}, not {seats}")
