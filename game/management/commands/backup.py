import gzip
import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

SUFFIX = ".jsonl.gz"


class Command(BaseCommand):
    help = "Write the whole database, as of one moment, to a file that either database can restore."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=f"a new file whose name ends in {SUFFIX}")

    def handle(self, *args: str, **options: Any) -> None:
        path: Path = options["file"]
        if not path.name.endswith(SUFFIX):
            raise CommandError(f"The file's name must end in {SUFFIX}.")
        migration = current_migration()
        try:
            path.touch(mode=0o600, exist_ok=False)  # it holds live games' cards
        except OSError as error:
            raise CommandError(f"Cannot create {path}: {error.strerror}.") from None
        try:
            dump(path, migration)
        except BaseException:
            path.unlink()
            raise
        self.stdout.write(f"Wrote {path}.")


def current_migration() -> str:
    loader = MigrationLoader(connection)
    [latest] = loader.graph.leaf_nodes("game")
    if latest not in loader.applied_migrations:
        raise CommandError(
            "This database is not migrated to this release. "
            "Back it up with the release that last served it, or run `durak migrate` first."
        )
    return str(latest[1])


def dump(path: Path, migration: str) -> None:
    with gzip.open(path, "wt", encoding="utf-8") as file, connection.cursor() as cursor:
        file.write(json.dumps({"migration": migration}) + "\n")
        # Not `atomic`, which on SQLite takes the write lock and would hold up the games.
        postgres = connection.vendor == "postgresql"
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if postgres else "BEGIN")
        try:
            call_command(
                "dumpdata",
                exclude=["contenttypes", "auth.permission"],  # `migrate` makes these
                natural_foreign=True,
                format="jsonl",
                stdout=file,
            )
        finally:
            connection.rollback()
