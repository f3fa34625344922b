from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from game.accounts import housekeeping


class Command(BaseCommand):
    help = "Clear abandoned games, old guests and expired sessions."

    def handle(self, *args: str, **options: Any) -> None:
        self.stdout.write(f"Abandoned games: {housekeeping.clear_abandoned_games()}")
        self.stdout.write(f"Old guests: {housekeeping.clear_old_guests()}")
        call_command("clearsessions")
