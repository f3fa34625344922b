"""The kinds of game, and all that differs between them."""

from enum import StrEnum
from typing import NamedTuple


class Policy(NamedTuple):
    hints: bool
    scored: bool
    fresh_deal: bool  # otherwise it replays a deal that the player has seen
    social: bool  # people meet here: it has reactions and a tally, and a rematch needs a lobby


class Kind(StrEnum):
    BOTS = "bots"
    PRACTICE = "practice"  # played on from a moment of a finished game
    FRIENDS = "friends"

    @property
    def policy(self) -> Policy:
        return POLICIES[self]


POLICIES = {
    Kind.BOTS: Policy(hints=True, scored=True, fresh_deal=True, social=False),
    Kind.PRACTICE: Policy(hints=True, scored=False, fresh_deal=False, social=False),
    Kind.FRIENDS: Policy(hints=False, scored=True, fresh_deal=True, social=True),
}
