"""Who is looking at a table, and how many sockets each player holds."""

import time
from collections.abc import Collection

from game.models import Game, Visitor
from game.play import store
from game.table import pacing
from game.table.commands import RestartClock
from game.web.cache import with_cache

from .scenes import Scene

MAX_SOCKETS = 20
SOCKET_LEASE = 30  # seconds; a process renews the leases of its sockets
POLL_LEASE = 12

STARTED = time.time()


def arrive(scene: Scene, visitor: Visitor, lease: int) -> Scene:
    """Notes a viewer. If nobody was there, or not since a restart, the clock starts afresh."""
    seat = scene.seat_of(visitor)
    if not scene.clock:
        return scene
    marks = [mark(scene, other.player_id) for other in scene.seated if other.player_id]
    seen = with_cache(lambda cache: cache.get_many(marks))
    renew([mark(scene, seat.player_id)], lease)
    unwatched = max(seen.values(), default=0) < STARTED
    if unwatched and isinstance(scene, Game) and pacing.clock_is_running(scene.table):
        return store.act(scene.pk, visitor, lambda _: RestartClock())
    return scene


def mark(scene: Scene, player_id: int | None) -> str:
    return f"here:{scene.pk.hex}:{player_id}"


def claim_socket(who: str) -> str | None:
    """A lease on one of the player's sockets, or None if all are taken."""
    keys = (f"socket:{who}:{number}" for number in range(MAX_SOCKETS))
    return with_cache(lambda cache: next((k for k in keys if cache.add(k, 0, SOCKET_LEASE)), None))


def renew(keys: Collection[str], lease: int = SOCKET_LEASE) -> None:
    with_cache(lambda cache: cache.set_many(dict.fromkeys(keys, time.time()), lease))


def release(keys: Collection[str]) -> None:
    with_cache(lambda cache: cache.delete_many(keys))
