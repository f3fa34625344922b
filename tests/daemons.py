"""Throwaway PostgreSQL and Redis servers on loopback.

`python -m tests.daemons COMMAND...` runs a command with DATABASE_URL set to such a PostgreSQL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.server import free_port


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name) or shutil.which(name, path="/usr/sbin")


def wait_for_port(port, process):
    while process.poll() is None:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionError:
            time.sleep(0.05)
    raise RuntimeError(f"{process.args[0]} did not start")


class Postgres:
    def __init__(self, *, durable=False):
        """Only a benchmark needs its commits to reach the disk, and its tables analysed.

        Autovacuum cannot see a test's uncommitted rows. It would tell the planner that full tables
        are empty, and a join of three then takes minutes.
        """
        self.options = "" if durable else " -c fsync=off -c autovacuum=off"

    def __enter__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="durak-postgres-")
        self.url = f"postgres://durak@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=durak", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}{self.options}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def execute(self, *statements):
        options = "-c default_transaction_read_only=off"
        with psycopg.connect(self.url, autocommit=True, options=options) as connection:
            for statement in statements:
                connection.execute(statement)

    def work(self):
        """What it has done so far. Its CPU time is read as Linux keeps it."""
        ask = """
            SELECT xact_commit, pg_snapshot_xmax(pg_current_snapshot())::text::int,
              tup_inserted + tup_updated + tup_deleted, tup_returned + tup_fetched,
              (SELECT wal_bytes / 1000 FROM pg_stat_wal), (SELECT sum(length) FROM game_game)
            FROM pg_stat_database WHERE datname = current_database()
        """
        names = "transactions, that write, rows written, rows read, KB of log, moves".split(", ")  # noqa: SIM905
        with psycopg.connect(self.url) as connection:
            work = dict(zip(names, map(float, connection.execute(ask).fetchone()), strict=True))
        parent = Path(self.folder, "postmaster.pid").read_text().split()[0]
        family = [parent, *Path(f"/proc/{parent}/task/{parent}/children").read_text().split()]
        ticks = 0
        for pid in family:
            with suppress(OSError):
                ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:17]))
        return work | {"ms of its CPU": 1000 * ticks / os.sysconf("SC_CLK_TCK")}

    def new_database(self, name):
        self.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def _run(self, name, *arguments):
        command = [program(name), "-D", self.folder, *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis:
    def __enter__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()
        return self

    def start(self):
        command = [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for_port(self.port, self.process)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __exit__(self, *error):
        self.stop()


if __name__ == "__main__":
    with Postgres() as postgres:
        code = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url})
    sys.exit(code)
