from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.serializers.base import DeserializationError

from game.models import Game, Player, User


class Command(BaseCommand):
    help = "Load a file made by `backup` into an empty database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, **options: Any) -> None:
        path: Path = options["file"].resolve()
        if not path.is_file():
            raise CommandError(f"There is no file {path}.")
        call_command("migrate", interactive=False, verbosity=0)
        if any(model.objects.exists() for model in (Game, Player, User)):
            raise CommandError("This database is in use. Restore into an empty one.")
        try:
            call_command("loaddata", path, stdout=self.stdout)
        except (DeserializationError, OSError, EOFError, UnicodeError):
            raise CommandError(f"{path} is not a whole backup. Nothing was loaded.") from None
