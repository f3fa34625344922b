"""Makes Master's weights from self-play alone, starting from random numbers."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from game.core.bots.master.kernel.features import DUEL_PLANES
from game.core.bots.master.kernel.jit import records
from game.core.bots.master.kernel.learning import adam_step, add_gradients
from game.core.bots.master.kernel.net import Mind, Net
from game.core.bots.master.kernel.rules import Position
from game.core.bots.master.kernel.selfplay import Course, Sample, self_play
from game.core.bots.master.kernel.solver import Solver
from game.core.bots.master.weights import blank_net, crowd_path, save_net
from game.core.engine.rules import MAX_SEATS

from .critic_lesson import CriticLesson

ROUND_GAMES = 250  # played with one set of weights, half at each of two tables
BATCHES_A_TABLE = 4
WARM_UP_GAMES = 20_000
REPORT_GAMES = 50_000


class Lesson(NamedTuple):
    name: str
    games: int  # in a run of the default length
    crowded: bool  # whether it teaches the net for three seats and more
    nodes: int  # for the solver, whose results then stand in for the endgames
    rate: float  # at the start; it falls to 0
    exploration: float  # the share of random moves at the start; it falls to 0.5%
    judged: bool = False  # whether a critic teaches it


LESSONS = (
    Lesson("two seats", 9_000_000, False, 0, 1.5e-3, 0.03),
    Lesson("larger tables", 4_600_000, True, 4000, 1e-3, 0.02),
    Lesson("two seats, solved endgames", 1_100_000, False, 5000, 4e-4, 0.015),
    Lesson("two seats, with a critic", 3_000_000, False, 3000, 2e-3, 0.015, judged=True),
    Lesson("two seats, with a new critic", 3_000_000, False, 3000, 1.4e-3, 0.015, judged=True),
)


class BadCheckpoint(Exception):
    pass


class Table:
    """One thread's games."""

    def __init__(self) -> None:
        self.course, self.solver = records(Course, 1)[0], records(Solver, 1)[0]
        self.minds, self.stack = records(Mind, MAX_SEATS), records(Position, 3)

    def play(self, net: Net, lesson: Lesson, games: int, left: float, seed: int) -> list[Sample]:
        course, samples = self.course, records(Sample, 250 * games + 1000)
        course.games, course.crowded, course.nodes = games, lesson.crowded, lesson.nodes
        course.exploration = 0.005 + (lesson.exploration - 0.005) * left
        course.seed[0] = seed
        return samples[: self_play(course, net, self.minds, self.solver, self.stack, samples)]


class Trainer:
    def __init__(self, seed: int) -> None:
        self.seed, self.played = seed, 0
        duel, crowd = blank_net(Net), blank_net(Net)
        self.nets, self.weights = [duel[0], crowd[0]], [duel[1], crowd[1]]
        self.slopes, self.slope_row = blank_net(Net)
        self.mean, self.square = np.zeros((2, len(self.slope_row)), np.float32)
        self.tables, self.mind = (Table(), Table()), records(Mind, 1)[0]
        self.judged = CriticLesson(*duel)
        rng, net = np.random.default_rng(seed), self.nets[0]
        first = net.first[: 64 * DUEL_PLANES]
        for layer, spread in ((first, 0.05), (net.second, 0.08), (net.value, 0.1)):
            layer[:] = rng.normal(0, spread, layer.shape)

    def study(self, lesson: Lesson, done: int, games: int) -> float:
        """The lesson's next games. Returns the value's mean squared error.

        A round is played with a copy of the weights while the round before is learnt from. The
        result does not depend on the threads' timing, nor on a break between two calls.
        """
        study = self._study_judged if lesson.judged else self._study_alone
        error = study(lesson, done, games, Random(f"{self.seed} {self.played}"))
        self.played += games
        return error

    def _study_judged(self, lesson: Lesson, done: int, games: int, rng: Random) -> float:
        if not done:
            self.judged.begin(self.seed)
        numbers = range(done, done + games)
        return self.judged.study(
            lesson.rate, lesson.exploration, lesson.nodes, lesson.games, numbers, rng
        )

    def _study_alone(self, lesson: Lesson, done: int, games: int, rng: Random) -> float:
        if not done:
            self.mean[:] = self.square[:] = 0
            if lesson.crowded:  # most of what two seats teach holds at any table
                self.weights[1][:] = self.weights[0]
        player, copy = blank_net(Net)
        errors: list[float] = []
        found: list[list[Sample]] = []
        with ThreadPoolExecutor(2) as threads:
            for first in range(done, done + games + ROUND_GAMES, ROUND_GAMES):
                copy[:] = self.weights[lesson.crowded]
                left, size = 1 - first / lesson.games, min(ROUND_GAMES, done + games - first)
                playing = [
                    threads.submit(table.play, player, lesson, share, left, rng.getrandbits(63))
                    for table, share in zip(self.tables, ((size + 1) // 2, size // 2), strict=True)
                    if share > 0
                ]
                rate = lesson.rate * min(left + ROUND_GAMES / lesson.games, first / WARM_UP_GAMES)
                errors += [
                    error for samples in found for error in self.learn(lesson, samples, rate)
                ]
                found = [future.result() for future in playing]
        return float(np.mean(errors))

    def learn(self, lesson: Lesson, samples: list[Sample], rate: float) -> list[float]:
        net, weights, errors = self.nets[lesson.crowded], self.weights[lesson.crowded], []
        # Seat by seat, since one seat's views in a row differ little, and only changes cost.
        seats = np.asarray(samples)["seat"]
        for batch in np.array_split(np.arange(len(samples)), BATCHES_A_TABLE):
            if len(batch):
                ordered = batch[np.argsort(seats[batch], kind="stable")]
                errors.append(add_gradients(net, self.slopes, self.mind, samples, ordered, True))
                adam_step(weights, self.slope_row, self.mean, self.square, rate)
        return errors

    def save(self, path: Path) -> None:
        partial = path.with_name(f"{path.name}.partial")
        with partial.open("wb") as file:
            state = np.stack([*self.weights, self.mean, self.square])
            np.savez(file, state=state, played=self.played, seed=self.seed, **self.judged.state())
        partial.replace(path)

    def resume(self, path: Path) -> None:
        try:
            with path.open("rb") as file, np.load(file) as saved:
                rows = *self.weights, self.mean, self.square
                for row, numbers in zip(rows, saved["state"], strict=True):
                    row[:] = numbers
                for name, row in self.judged.state().items():
                    row[:] = saved[name]
                self.played, self.seed = int(saved["played"]), int(saved["seed"])
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise BadCheckpoint(f"{path} is not a checkpoint of these nets") from error


def train(
    games: int | None, seed: int, out: Path, checkpoint: Path, say: Callable[[str], None]
) -> None:
    """The lessons share `games` in their usual proportions. Resumes if there is a checkpoint.

    Only finished nets are written to `out`, which may be the one that Master plays with.
    """
    trainer = Trainer(seed)
    if checkpoint.exists():
        trainer.resume(checkpoint)
        say(f"Resuming {checkpoint} after {trainer.played:,} games")
    trainer.save(checkpoint)
    usual, passed, end = sum(lesson.games for lesson in LESSONS), 0, 0
    games = games or usual
    for lesson in LESSONS:
        passed += lesson.games
        start, end = end, games * passed // usual
        lesson = lesson._replace(games=end - start)
        while trainer.played < end:
            started, step = time.perf_counter(), min(REPORT_GAMES, end - trainer.played)
            error = trainer.study(lesson, trainer.played - start, step)
            trainer.save(checkpoint)
            speed = step / (time.perf_counter() - started)
            say(
                f"{trainer.played:,} of {games:,} games ({lesson.name}), {speed:,.0f} a second, "
                f"error {error:.5f}, {(games - trainer.played) / speed / 60:.0f} min left"
            )
    save_net(trainer.weights[0], out)
    save_net(trainer.weights[1], crowd_path(out))
