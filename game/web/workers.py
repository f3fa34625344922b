"""The threads that do all blocking work. There are few: more would only fight for the GIL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections, connection, reset_queries

# Moves and boards. SQLite takes one writer, and puts the others to sleep for longer and longer.
TABLES = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 2, "table")
PAGES = ThreadPoolExecutor(4, "page")  # all other requests, some of them slow
STREAMS = ThreadPoolExecutor(1, "stream")  # the parts of the admin's exports
THINKERS = ThreadPoolExecutor(1, "thinker")  # a second would take the core that moves need

TABLE_ROUTES = {"move"}  # by name: the requests that `TABLES` serves

T = TypeVar("T")
Args = TypeVarTuple("Args")


def submit(pool: ThreadPoolExecutor, work: Callable[[*Args], T], *args: *Args) -> Future[T]:
    def tidily() -> T:
        try:
            return work(*args)
        finally:
            reset_queries()
            close_old_connections()  # hands a pooled connection back, and drops a broken one

    return pool.submit(tidily)


async def run_in(pool: ThreadPoolExecutor, work: Callable[[*Args], T], *args: *Args) -> T:
    return await asyncio.wrap_future(submit(pool, work, *args))


def think(work: Callable[[*Args], T], *args: *Args) -> T:
    """Waits for the one thinking thread, so that polls and hints cannot take every core."""
    return THINKERS.submit(work, *args).result()
