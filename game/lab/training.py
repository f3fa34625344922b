"""Makes Master's weights from self-play alone, starting from random numbers."""

import time
from collections.abc import Callable
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from game.bots.master.kernel.jit import records
from game.bots.master.kernel.learning import Sample, adam_step, add_gradients, self_play
from game.bots.master.kernel.net import Mind
from game.bots.master.kernel.rules import Position
from game.bots.master.weights import blank_net, save_net

ROUND_GAMES = 250  # played with one set of weights
BATCH = 1024
BATCHES_A_ROUND = 12  # about half the samples: those of one game say much the same
PEAK_RATE = 1.5e-3
WARM_UP_GAMES = 20_000
REPORT_GAMES = 250_000


class BadCheckpoint(Exception):
    pass


class Trainer:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.played = 0
        self.net, self.weights = blank_net()
        self.slopes, self.slope_row = blank_net()
        self.mean, self.square = np.zeros((2, len(self.weights)), np.float32)
        self.minds = records(Mind, 2)
        self.stack = records(Position, 3)
        self.samples = records(Sample, 300 * ROUND_GAMES)
        rng = np.random.default_rng(seed)
        for layer, spread in (
            (self.net.first, 0.05),
            (self.net.second, 0.08),
            (self.net.value, 0.1),
        ):
            layer[:] = rng.normal(0, spread, layer.shape)

    def play_round(self, total_games: int) -> float:
        """Plays and learns; returns the value's mean squared error."""
        # Seeded by the round, so that a resumed run is the same as an unbroken one.
        rng = np.random.default_rng([self.seed, self.played])
        left = 1 - self.played / total_games
        exploration = 0.005 + 0.025 * left
        seed = rng.integers(2**63, size=1)
        games = min(ROUND_GAMES, total_games - self.played)
        found = self_play(self.net, self.minds, self.stack, self.samples, games, exploration, seed)
        self.played += games
        rate = PEAK_RATE * min(left, self.played / WARM_UP_GAMES)
        errors = []
        for batch in np.array_split(
            rng.permutation(found)[: BATCH * BATCHES_A_ROUND], BATCHES_A_ROUND
        ):
            errors.append(add_gradients(self.net, self.slopes, self.minds[0], self.samples, batch))
            adam_step(self.weights, self.slope_row, self.mean, self.square, rate)
        return float(np.mean(errors))

    def save(self, path: Path) -> None:
        partial = path.with_name(f"{path.name}.partial")
        with partial.open("wb") as file:
            state = np.stack([self.weights, self.mean, self.square])
            np.savez(file, state=state, played=self.played, seed=self.seed)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        try:
            with path.open("rb") as file, np.load(file) as saved:
                self.weights[:], self.mean[:], self.square[:] = saved["state"]
                self.played, self.seed = int(saved["played"]), int(saved["seed"])
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise BadCheckpoint(f"{path} is not a checkpoint of this net") from error


def train(games: int, seed: int, out: Path, checkpoint: Path, say: Callable[[str], None]) -> None:
    """Carries on from the checkpoint if there is one."""
    trainer = Trainer(seed)
    if checkpoint.exists():
        trainer.resume(checkpoint)
        say(f"Resuming {checkpoint} after {trainer.played:,} games")
    trainer.save(checkpoint)
    save_net(trainer.weights, out)
    while trainer.played < games:
        started, before = time.perf_counter(), trainer.played
        errors = []
        while trainer.played < min(games, before + REPORT_GAMES):
            errors.append(trainer.play_round(games))
        trainer.save(checkpoint)
        save_net(trainer.weights, out)
        speed = (trainer.played - before) / (time.perf_counter() - started)
        say(
            f"{trainer.played:,} of {games:,} games, {speed:,.0f} a second, "
            f"error {np.mean(errors):.5f}, {(games - trainer.played) / speed / 60:.0f} min left"
        )
