"""Who is looking at a table, and how many sockets each player holds."""

import time
from collections.abc import Collection

from game.models import Game, Seat

from . import pacing, seating
from .shared import with_cache

MAX_SOCKETS = 20
SOCKET_LEASE = 30  # seconds; a process renews the leases of its sockets
POLL_LEASE = 12

_STARTED = time.time()


def arrive(game: Game, seat: Seat, lease: int) -> Game:
    """Notes a viewer. If nobody was there, or not since a restart, the clock starts afresh."""
    if not game.invite or game.is_over:
        return game
    seen = with_cache(lambda cache: cache.get_many([mark(other) for other in game.people]))
    renew([mark(seat)], lease)
    if max(seen.values(), default=0) < _STARTED and pacing.clock_is_running(game):
        return seating.restart_clock(game.pk)
    return game


def mark(seat: Seat) -> str:
    return f"here:{seat.pk}"


def claim_socket(who: str) -> str | None:
    """A lease on one of the player's sockets, or None if all are taken."""
    keys = (f"socket:{who}:{number}" for number in range(MAX_SOCKETS))
    return with_cache(lambda cache: next((k for k in keys if cache.add(k, 0, SOCKET_LEASE)), None))


def renew(keys: Collection[str], lease: int = SOCKET_LEASE) -> None:
    with_cache(lambda cache: cache.set_many(dict.fromkeys(keys, time.time()), lease))


def release(keys: Collection[str]) -> None:
    with_cache(lambda cache: cache.delete_many(keys))
