"""The last lessons of training: the two-seat net learns from a critic that sees both hands."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, cast

import numpy as np

from game.core.bots.master.kernel.critic import CRITIC_PLANES, Critic, CriticMind, judged_play
from game.core.bots.master.kernel.features import DUEL_PLANES
from game.core.bots.master.kernel.jit import Floats, records
from game.core.bots.master.kernel.lanes import WIDTH
from game.core.bots.master.kernel.learning import add_gradients
from game.core.bots.master.kernel.net import Mind, Net
from game.core.bots.master.kernel.rules import Position
from game.core.bots.master.kernel.selfplay import Course, Sample
from game.core.bots.master.kernel.solver import Solver
from game.core.bots.master.weights import blank_net

from .soap import Soap

TABLES, TABLE_GAMES = 5, 125
ROUND_GAMES = TABLES * TABLE_GAMES  # for each step
WARM_UP_GAMES = 50_000
CRITIC_RATE = 0.7  # of the net's
DEAD = 0.003  # a unit that is on in a smaller share of positions starts again


def layers(net: Any) -> list[Floats]:
    """The net's weights as matrices that share its memory, with a row for each input."""
    planes = CRITIC_PLANES if len(net.first) == 64 * CRITIC_PLANES else DUEL_PLANES
    small = net.second_bias, net.value, net.third_bias, net.third_value, net.belief_bias
    blocks = *net.second, net.third, net.belief, *small
    return [net.first[: 64 * planes].reshape(64 * planes, -1)] + [
        block.reshape(-1, WIDTH) for block in blocks
    ]


class JudgedTable:
    """One thread's games, and the slopes that they give."""

    def __init__(self) -> None:
        self.course, self.solver = records(Course, 1)[0], records(Solver, 1)[0]
        self.minds, self.judges = records(Mind, 2), records(CriticMind, 2)
        self.stack = records(Position, 3)
        self.samples, self.steps = (records(Sample, 400 * TABLE_GAMES) for _ in range(2))

    def play(self, net: Net, critic: Critic, games: int, seed: int) -> list[list[Sample]]:
        self.course.games, self.course.seed[0] = games, seed
        found = self.samples, self.steps
        ends = judged_play(
            self.course, net, critic, self.minds, self.judges, self.solver, self.stack, *found
        )
        return [samples[:end] for samples, end in zip(found, ends, strict=True)]

    def slopes(self, net: Net, critic: Critic, games: int, seed: int) -> tuple[list[Floats], float]:
        """For the layers of the net and then of the critic; and the critic's squared error."""
        found: list[Floats] = []
        for learner, layout, mind, samples in zip(
            (net, critic),
            (Net, Critic),
            (self.minds[0], self.judges[0]),
            self.play(net, critic, games, seed),
            strict=True,
        ):
            slopes = blank_net(layout)[0]
            by_seat = np.argsort(np.asarray(samples)["seat"], kind="stable")
            error = add_gradients(learner, slopes, mind, samples, by_seat, layout is Net)
            found += layers(slopes)
        return found, error


class CriticLesson:
    def __init__(self, net: Net, weights: Floats) -> None:
        self.net, self.weights = net, weights
        self.critic, self.critic_weights = blank_net(Critic)
        self.optimizers = [Soap(layer) for each in (net, self.critic) for layer in layers(each)]
        self.tables = [JudgedTable() for _ in range(TABLES)]

    def state(self) -> dict[str, Any]:
        """What a checkpoint needs beside the net. It is restored in place."""
        return {"critic": self.critic_weights} | {
            f"{name} {number}": numbers
            for number, optimizer in enumerate(self.optimizers)
            for name, numbers in optimizer.state.items()
        }

    def begin(self, seed: int) -> None:
        """The critic starts with the net's opinions, and each with new units for its idle ones."""
        net, critic, rng = self.net, self.critic, np.random.default_rng(seed)
        for numbers in self.state().values():
            numbers[:] = 0
        blocks = net.first.shape[1]
        critic.first[:, :blocks] = net.first[: len(critic.first)]
        critic.second[0, :blocks] = net.second[0]
        critic.second_bias[0], critic.value[0] = net.second_bias[0], net.value[0]
        critic.third[0], critic.third_bias[:] = net.third[0], net.third_bias
        critic.third_value[:] = net.third_value
        played = [
            table.play(net, critic, TABLE_GAMES, int(rng.integers(1 << 62)))[1]
            for table in self.tables
        ]
        planes = np.concatenate([np.asarray(steps)["planes"] for steps in played])
        bits = np.unpackbits(planes.view(np.uint8), axis=1, bitorder="little").astype(np.float32)
        for each in (net, critic):
            _revive(each, bits, rng)

    def study(
        self, rate: float, exploration: float, nodes: int, length: int, games: range, rng: Random
    ) -> float:
        """`games` are numbered within the lesson's `length`. Returns the critic's squared error.

        A round is played with copies of the weights while the round before is learnt from.
        """
        (net, weights), (critic, critic_weights) = blank_net(Net), blank_net(Critic)
        for table in self.tables:
            table.course.exploration, table.course.nodes = exploration, nodes
        errors: list[float] = []
        with ThreadPoolExecutor(2) as threads:
            learning = threads.submit(lambda: None)
            weights[:], critic_weights[:] = self.weights, self.critic_weights
            for first in games[::ROUND_GAMES]:
                shares = np.array_split(range(first, games.stop)[:ROUND_GAMES], TABLES)
                playing = [
                    threads.submit(table.slopes, net, critic, len(share), rng.getrandbits(63))
                    for table, share in zip(self.tables, shares, strict=True)
                    if len(share)
                ]
                found = [future.result() for future in playing]
                errors += [error for _, error in found]
                learning.result()
                weights[:], critic_weights[:] = self.weights, self.critic_weights
                share = min(1 - first / length, (first + ROUND_GAMES) / WARM_UP_GAMES)
                slopes, number = [slopes for slopes, _ in found], first // ROUND_GAMES + 1
                learning = threads.submit(self._step, slopes, share * rate, number)
            learning.result()
        return float(np.mean(errors))

    def _step(self, slopes: list[list[Floats]], rate: float, number: int) -> None:
        own = len(layers(self.net))
        for index, (optimizer, *found) in enumerate(zip(self.optimizers, *slopes, strict=True)):
            total = cast(Floats, sum(found))
            optimizer.step(total, rate * (1 if index < own else CRITIC_RATE), number)


def _revive(net: Any, bits: Floats, rng: np.random.Generator) -> None:
    """Gives each dead unit random inputs and no say, so the net's values stay as they were."""

    def revived(inputs: Floats, weights: Floats, bias: Any, *outputs: Floats) -> Floats:
        dead = np.flatnonzero(np.mean(inputs @ weights + bias > 0, axis=0) < DEAD)
        usual, new = inputs.mean(axis=0), rng.normal(size=(len(weights), len(dead)))
        new *= 0.5 / np.std(inputs @ new, axis=0)
        excess = (bias + np.zeros(weights.shape[1]))[dead] + usual @ new + 0.3
        new -= np.outer(usual, excess) / (usual @ usual)  # on in about a quarter of the positions
        weights[:, dead] = new * inputs.T.any(axis=1, keepdims=True)
        for output in outputs:
            output[dead] = 0
        return cast(Floats, np.maximum(inputs @ weights + bias, 0))

    first, *others = layers(net)
    *seconds, third, belief = others[: len(net.second) + 2]
    units = revived(bits[:, : len(first)], first, 0, *seconds, belief)
    parts = zip(seconds, net.second_bias, net.value, net.third, strict=True)
    units = np.hstack([revived(units, *part) for part in parts])
    revived(units, third, net.third_bias, net.third_value)
