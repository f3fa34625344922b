from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.lab.coachbench import calibration, grading
from game.lab.parallel import cores
from game.lab.players import BotFailure


class Command(BaseCommand):
    help = "Measure whether the coach's chances, accuracy and grades are honest."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--games", type=int, default=2000, help="for the chances (default: 2000)")
        add("--reviews", type=int, default=60, help="games reviewed a level (default: 60)")
        add("--seed", type=int, default=0, help="picks the deals (default: 0)")
        add("--jobs", type=int, default=cores(), help="processes (default: one a core)")

    def handle(self, *args: str, games: int, reviews: int, jobs: int, **options: Any) -> None:
        if games < 0 or reviews < 0 or not 1 <= jobs <= 1024:
            raise CommandError("--games and --reviews cannot be negative; --jobs is from 1 to 1024")
        try:
            for measure, count in ((calibration, games), (grading, reviews)):
                if count:
                    for line in measure(count, options["seed"], jobs):
                        self.stdout.write(line)
        except BotFailure as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError("the benchmark was stopped", returncode=130) from None
