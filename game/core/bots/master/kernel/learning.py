"""The gradient steps that learn from self-play."""

import math

import numpy as np

from .features import PLANES, UNSEEN
from .jit import Floats, Ints, entry, inline, jit, lowest
from .lanes import WIDTH, add_scaled, dot, load, positive, rectified, store
from .net import Mind, Net, believe, evaluate, forget, sigmoid
from .selfplay import Sample

BELIEF_EVERY = 4  # the second head learns from one sample in so many
BELIEF_WEIGHT = 0.08


@inline
def _add(row: Floats, lanes: object, scale: float) -> None:
    store(row, add_scaled(load(row), lanes, scale))


@jit
def _back_through(
    weights: Floats, slopes: Floats, out: Floats, below: Floats, below_slopes: Floats
) -> None:
    """Takes a layer's slopes `out` into those of its weights, and on to the units below it."""
    lanes = load(out)
    for block in range(len(below)):
        active = positive(load(below[block]))
        while active:
            on = np.uint64(lowest(active))
            _add(slopes[block, on], lanes, below[block, on])
            below_slopes[block, on] += dot(load(weights[block, on]), lanes)
            active &= active - 1


@inline
def _back_from_value(
    weights: Floats, slopes: Floats, units: Floats, unit_slopes: Floats, error: float
) -> None:
    _add(slopes, rectified(load(units)), error)
    for unit in range(WIDTH):
        unit_slopes[unit] = weights[unit] * np.float32(error) * (units[unit] > 0)


@jit
def _back_to_first(net: Net, slopes: Net, mind: Mind, error: float) -> None:
    second, owed = mind.second, mind.second_slopes
    for block in range(len(second)):
        _back_from_value(net.value[block], slopes.value[block], second[block], owed[block], error)
    _back_from_value(net.third_value, slopes.third_value, mind.third, mind.third, error)
    _add(slopes.third_bias, load(mind.third), 1.0)
    _back_through(net.third, slopes.third, mind.third, second, owed)
    for block in range(len(second)):
        _add(slopes.second_bias[block], load(owed[block]), 1.0)
        _back_through(
            net.second[block], slopes.second[block], owed[block], mind.first, mind.first_slopes
        )


@jit
def _settle(slopes: Net, mind: Mind) -> None:
    """An input is owed the slopes of the samples while it was on: the total now, less the total
    when it came on. So only inputs that change cost anything, here as in `evaluate`.
    """
    for block in range(len(mind.first)):
        total = load(mind.first_slopes[block])
        for change in range(mind.changes):
            _add(slopes.first[mind.rows[change], block], total, -mind.signs[change])


@entry
def add_gradients(
    net: Net, slopes: Net, mind: Mind, samples: list[Sample], batch: Ints, guessing: bool
) -> float:
    """Cross-entropy, on the beliefs too if `guessing`. Returns the value's mean squared error."""
    squares = 0.0
    forget(mind)
    for index in batch:
        sample = samples[index]
        for plane in range(PLANES):
            mind.planes[plane] = sample.planes[plane]
        error = sigmoid(evaluate(net, mind)) - sample.target[0]
        _settle(slopes, mind)
        squares += error * error
        _back_to_first(net, slopes, mind, error)

        unseen = sample.planes[UNSEEN]
        if guessing and unseen and index % BELIEF_EVERY == 0:
            believe(net, mind)
            for card in range(WIDTH):
                if unseen >> card & 1:
                    held = sample.in_hands >> card & 1
                    mind.belief[card] = BELIEF_WEIGHT * (sigmoid(mind.belief[card]) - held)
                else:
                    mind.belief[card] = 0
            _add(slopes.belief_bias, load(mind.belief), 1.0)
            _back_through(net.belief, slopes.belief, mind.belief, mind.first, mind.first_slopes)
    for plane in range(PLANES):
        mind.planes[plane] = 0
    evaluate(net, mind)
    _settle(slopes, mind)
    return squares / len(batch)


@entry
def adam_step(weights: Floats, slopes: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """Clears the slopes as well."""
    step, decay = np.float32(rate), np.float32(1 - 0.01 * rate)
    for index in range(len(weights)):
        slope = slopes[index]
        slopes[index] = 0
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.002) * (slope * slope - square[index])
        spread = math.sqrt(square[index]) + np.float32(1e-3)
        weights[index] = decay * weights[index] - step * mean[index] / spread
