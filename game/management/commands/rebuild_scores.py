from typing import Any

from django.core.management.base import BaseCommand

from game.scores import counting


class Command(BaseCommand):
    help = "Works out every score, streak, rating and daily figure afresh from the games."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Scores rebuilt. Players: {counting.rebuild_all()}.")
