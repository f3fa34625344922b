"""The kinds of game, and all that differs between them."""

from enum import StrEnum
from typing import NamedTuple


class Policy(NamedTuple):
    hints: bool
    scored: bool
    social: bool  # people meet here: it has reactions and a tally, and a rematch needs a lobby


class Kind(StrEnum):
    BOTS = "bots"
    PRACTICE = "practice"  # played on from a moment of a finished game
    FRIENDS = "friends"

    @property
    def policy(self) -> Policy:
        return POLICIES[self]


POLICIES = {
    Kind.BOTS: Policy(hints=True, scored=True, social=False),
    Kind.PRACTICE: Policy(hints=True, scored=False, social=False),
    Kind.FRIENDS: Policy(hints=False, scored=True, social=True),
}
