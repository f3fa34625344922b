"""SOAP (Vyas and others, 2024): Adam along the principal axes of each layer's gradients.

The net's inputs are bits that mostly go together. With plain Adam it learns less from a game, and
half of its second layer dies.
"""

from typing import Any

import numpy as np

from game.core.bots.master.kernel.jit import Floats

MOMENTUM, MEMORY, WEIGHT_DECAY = 0.8, 0.98, 0.05
AXES_EVERY = 100  # steps, since finding them is slow
_TINY = 1e-10  # what is smaller is dropped, before it gets so small that arithmetic crawls


class Soap:
    """Trains one matrix in place. `state` is all that a checkpoint needs."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        rows, columns = weights.shape
        shapes = dict.fromkeys(("mean", "square"), weights.shape)
        shapes |= dict.fromkeys(("rows", "row_axes"), (rows, rows))
        shapes |= dict.fromkeys(("columns", "column_axes"), (columns, columns))
        self.state: dict[str, Any] = {
            name: np.zeros(shape, np.float32) for name, shape in shapes.items()
        }

    def step(self, slopes: Floats, rate: float, number: int) -> None:
        """`number` counts the steps from 1."""
        state, early = self.state, number < AXES_EVERY
        for side, along in (("row", slopes), ("column", slopes.T)):
            if early or number % 4 == 0:
                state[f"{side}s"] = _flushed(MEMORY * state[f"{side}s"] + along @ along.T)
            if number % AXES_EVERY == 0 or (early and number.bit_count() == 1):
                state[f"{side}_axes"] = _flushed(np.linalg.eigh(state[f"{side}s"])[1])
        left, right = state["row_axes"], state["column_axes"]
        turned = left.T @ slopes @ right
        state["mean"] = _flushed(MOMENTUM * state["mean"] + (1 - MOMENTUM) * slopes)
        state["square"] = MEMORY * state["square"] + (1 - MEMORY) * turned**2 + _TINY
        spread = np.sqrt(state["square"] / (1 - MEMORY**number)) + 1e-3
        self.weights *= 1 - WEIGHT_DECAY * rate
        self.weights -= rate * (left @ (left.T @ state["mean"] @ right / spread) @ right.T)


def _flushed(numbers: Floats) -> Floats:
    return np.where(np.abs(numbers) < _TINY, np.float32(0), numbers)
