from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction

SUFFIX = ".jsonl.gz"


class Command(BaseCommand):
    help = "Write the whole database, as of one moment, to a file that either database can restore."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=f"a new file whose name ends in {SUFFIX}")

    def handle(self, *args: str, **options: Any) -> None:
        path: Path = options["file"]
        if not path.name.endswith(SUFFIX):
            raise CommandError(f"The file's name must end in {SUFFIX}.")
        try:
            path.touch(mode=0o600, exist_ok=False)  # it holds live games' cards
        except OSError as error:
            raise CommandError(f"Cannot create {path}: {error.strerror}.") from None
        try:
            dump(path)
        except BaseException:
            path.unlink()
            raise
        self.stdout.write(f"Wrote {path}.")


def dump(path: Path) -> None:
    connection.ensure_connection()
    vars(connection)["transaction_mode"] = None  # on SQLite, a reader must not hold up writers
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        call_command(
            "dumpdata",
            exclude=["contenttypes", "auth.permission"],  # `migrate` makes these
            natural_foreign=True,
            format="jsonl",
            output=str(path),
            verbosity=0,
        )
