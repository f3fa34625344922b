"""One sync of SQLite's log for many moves.

A commit that waits for the disk would keep every other table waiting too. So the tables' thread
commits without waiting, and the answers wait instead, together, until the log is on disk.
"""

import asyncio
import os
from contextlib import suppress

from django.db import connection

from game.web.workers import TABLES, Pool, run_in

DISK = Pool(1, "disk")


class Syncer:
    def __init__(self) -> None:
        self._log = f"{connection.settings_dict['NAME']}-wal"
        self._needed = connection.vendor == "sqlite"
        self._asked = self._done = 0
        self._turn = asyncio.Lock()

    async def on_disk(self) -> None:
        """Returns when all that was committed before the call is on disk. Raises `OSError`."""
        self._asked = mine = self._asked + 1
        async with self._turn:
            if self._needed and self._done < mine:
                if not self._done:
                    TABLES.start(_stop_waiting_for_disk)
                covered = self._asked
                await run_in(DISK, self._sync)
                self._done = covered

    def _sync(self) -> None:
        # SQLite keeps its locks on other files, so closing this one releases none.
        # With no log, everything is in the database itself.
        with suppress(FileNotFoundError), open(self._log, "r+b", buffering=0) as log:
            os.fsync(log.fileno())


def _stop_waiting_for_disk() -> None:
    """A connection that is opened anew waits again, which is slower but as safe."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=NORMAL")
