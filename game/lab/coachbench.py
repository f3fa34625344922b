"""Measures whether reviews are honest: their chances, their accuracy figure and their grades."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from random import Random
from statistics import fmean
from time import thread_time

from game.bots import LEVELS, warm_up
from game.coach.reviews import Review, chances, review
from game.engine import Move, Rules, State, deal
from game.engine.moves import parse_seat_move

from .arena import with_margin
from .parallel import in_parallel
from .players import Player, play_game

Forecast = tuple[float, float]  # the chances shown, and the score that came


def calibration(games: int, seed: int, processes: int) -> Iterator[str]:
    """Master against itself: every point of both seats' charts but the last, by tenths."""
    warm_up()
    forecasts: list[Forecast] = []
    for found in in_parallel(partial(_forecasts, seed), games, processes):
        forecasts += found
    yield f"Chances in {games} games of Master against itself"
    yield f"{'tenth':>9} {'positions':>10} {'shown':>7} {'scored':>7} {'gap':>6}"
    for tenth, (positions, shown, scored) in by_tenths(forecasts).items():
        span, gap = f"{10 * tenth}-{10 * tenth + 10}%", 100 * (scored - shown)
        yield f"{span:>9} {positions:>10} {shown:>7.1%} {scored:>7.1%} {gap:>+6.1f}"


def by_tenths(forecasts: Sequence[Forecast]) -> dict[int, tuple[int, float, float]]:
    """For each tenth that has any: the number of forecasts, their mean, and the mean score."""
    tenths: dict[int, list[Forecast]] = {}
    for forecast in forecasts:
        tenths.setdefault(min(9, int(10 * forecast[0])), []).append(forecast)
    return {
        tenth: (len(found), fmean(f[0] for f in found), fmean(f[1] for f in found))
        for tenth, found in sorted(tenths.items())
    }


def grading(games: int, seed: int, processes: int) -> Iterator[str]:
    """Each level plays the same deals against Experienced, and its games are reviewed."""
    warm_up()
    reviews: dict[str, list[tuple[Review, float]]] = {level: [] for level in LEVELS}
    for found in in_parallel(partial(_reviews, seed), games, processes):
        for level, timed in zip(LEVELS, found, strict=True):
            reviews[level].append(timed)
    yield f"Reviews of {games} games of each level against Experienced"
    for level, timed_reviews in reviews.items():
        accuracies = [r.accuracy for r, _ in timed_reviews if r.accuracy is not None]
        grades = [decision.grade for r, _ in timed_reviews for decision in r.decisions]
        errors = grades.count("mistake") + grades.count("blunder")
        seconds = [seconds for _, seconds in timed_reviews]
        yield (
            f"{level}: accuracy {with_margin(accuracies, '.1f')}; {errors} mistakes or blunders "
            f"in {len(grades)} decisions ({errors / len(grades):.2%}); "
            f"{fmean(seconds):.2f} s a review, at most {max(seconds):.2f} s"
        )


def _forecasts(seed: int, numbers: range) -> Generator[list[Forecast], None, None]:
    for number in numbers:
        start, moves = _game(("master", "master"), f"chances {seed} {number}")
        charts = [chances(start, moves, seat) for seat in (0, 1)]
        yield [(shown, chart[-1]) for chart in charts for shown in chart[:-1]]


def _reviews(seed: int, numbers: range) -> Generator[list[tuple[Review, float]], None, None]:
    for number in numbers:
        found = []
        for level in LEVELS:
            start, moves = _game((level, "experienced"), f"reviews {seed} {number}")
            started = thread_time()
            found.append((review(start, moves, 0, lambda _: None), thread_time() - started))
        yield found


def _game(levels: Sequence[str], secret: str) -> tuple[State, list[tuple[int, Move]]]:
    start = deal(Rules(), len(levels), secret)
    end = play_game(start, [Player(level) for level in levels], Random(secret))
    return start, [parse_seat_move(line) for line in end.history]
