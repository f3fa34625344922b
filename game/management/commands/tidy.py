from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from game.services import housekeeping


class Command(BaseCommand):
    help = "Clear abandoned games, old guests, unused commitments and expired sessions."

    def handle(self, *args: str, **options: Any) -> None:
        self.stdout.write(f"Abandoned games: {housekeeping.clear_abandoned_games()}")
        self.stdout.write(f"Old guests: {housekeeping.clear_old_guests()}")
        self.stdout.write(f"Unused commitments: {housekeeping.clear_pledges()}")
        call_command("clearsessions")
