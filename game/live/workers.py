"""The threads that do all blocking work. There are few: more would only fight for the GIL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections, reset_queries

REQUESTS = ThreadPoolExecutor(4, "request")
TABLES = ThreadPoolExecutor(2, "table")
THINKERS = ThreadPoolExecutor(2, "thinker")

T = TypeVar("T")
Args = TypeVarTuple("Args")


async def run_in(pool: ThreadPoolExecutor, work: Callable[[*Args], T], *args: *Args) -> T:
    def tidily() -> T:
        try:
            return work(*args)
        finally:
            reset_queries()
            close_old_connections()  # hands a pooled connection back, and drops a broken one

    return await asyncio.get_running_loop().run_in_executor(pool, tidily)
