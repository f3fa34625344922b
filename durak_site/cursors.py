"""Closes the cursor of a `BEGIN` that failed, which Django leaves to the garbage collector.

The collector runs on any thread, and to clear a cursor it waits for that cursor's connection. If
its own thread holds SQLite's write lock, and that connection is waiting for the lock, every table
stands still until the wait times out, which leaves one more such cursor.
"""

from collections.abc import Callable
from typing import Any

from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper


def watch(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """A receiver of `connection_created`."""
    if connection.vendor == "sqlite" and _close_failed not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _close_failed)  # a passing wrapper pops the last


def _close_failed(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    try:
        return execute(sql, params, many, context)
    except Error:
        if sql.startswith("BEGIN"):
            context["cursor"].close()
        raise
