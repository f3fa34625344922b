import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from durak_site.handler import PooledHandler


def test_a_begin_that_is_locked_out_leaves_no_cursor_to_the_collector(tmp_path, django_db_blocker):
    PooledHandler()
    file, cursors = tmp_path / "locked.sqlite3", []
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}

    def note(execute, sql, params, many, context):
        cursors.append(context["cursor"].cursor)
        return execute(sql, params, many, context)

    with (
        django_db_blocker.unblock(),
        closing(sqlite3.connect(file)) as holder,
        closing(ConnectionHandler({"default": settings})["default"]) as waiter,
    ):
        holder.execute("BEGIN IMMEDIATE")
        with waiter.execute_wrapper(note), pytest.raises(OperationalError, match="locked"):
            waiter.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            cursors[0].fetchone()
