"""Self-play, and the gradient steps that learn from it."""

import math
from typing import Annotated

import numpy as np

from .features import PLANES, UNSEEN, describe, reordered, suit_order
from .jit import Floats, Ints, entry, inline, jit, lowest, uniform, variable
from .lanes import WIDTH, add_scaled, dot, load, positive, rectified, store
from .net import BLOCKS, Mind, Net, believe, best_move, describe_after, evaluate, forget, sigmoid
from .rules import (
    ATTACK,
    HAND_SIZE,
    PASS,
    TRUMPS,
    Position,
    attack_cards,
    cheapest,
    is_over,
    score,
    to_act,
)
from .tells import play_observed

TRACE = 0.65  # the lambda of TD(lambda)
PAIR_CHANCE = 0.08  # people lead several cards at once, so the net has to meet that
BELIEF_WEIGHT = 0.03
MAX_GAME_SAMPLES = 1000


class Sample:
    planes: Annotated[Ints, "i8", PLANES]
    their_hand: int
    seat: int
    estimate: Annotated[Floats, "f4", 1]
    target: Annotated[Floats, "f4", 1]


@jit
def _deal(p: Position, cards: Ints, seed: Ints) -> None:
    """Mostly the usual game, with enough of each option to play it well."""
    lot = uniform(seed)
    size = 24 if lot < 0.04 else 52 if lot < 0.07 else 36
    p.transfer = uniform(seed) < 0.27
    p.limit = 5 if uniform(seed) < 0.1 else 6
    for index in range(size):
        other = int(uniform(seed) * (index + 1))
        cards[index] = cards[other]
        cards[other] = 16 * (index % 4) + 12 - index // 4
    trump_suit = cards[0] & 48
    for index in range(size):
        card = cards[index] ^ trump_suit
        if index < size - 2 * HAND_SIZE:
            p.stock[index] = card
            p.in_stock |= 1 << card
        else:
            p.hands[index & 1] |= 1 << card
    p.playing = 3
    p.opener = p.attacker = lowest(p.hands[1] & TRUMPS) < lowest(p.hands[0] & TRUMPS)
    p.defender = 1 - p.attacker


@jit
def _record(sample: Sample, p: Position, seat: int, mind: Mind, odds: float) -> None:
    for plane in range(PLANES):
        sample.planes[plane] = mind.planes[plane]
    sample.their_hand = reordered(p.hands[1 - seat], suit_order(p, seat))
    sample.seat = seat
    sample.estimate[0] = sigmoid(odds)


@jit
def _set_targets(samples: list[Sample], first: int, end: int, p: Position) -> None:
    """Random moves count too: if only the other seat's did, both seats would love a long game."""
    for seat in range(2):
        target = score(p, seat) if is_over(p) else 0.5
        for index in range(end - 1, first - 1, -1):
            sample = samples[index]
            if sample.seat == seat:
                sample.target[0] = target
                target = TRACE * target + (1 - TRACE) * sample.estimate[0]


@entry
def self_play(
    net: Net,
    minds: list[Mind],
    stack: list[Position],
    samples: list[Sample],
    games: int,
    exploration: float,
    seed: Ints,
) -> int:
    """Returns the number of samples written. The last place on the stack must be blank."""
    end = top = variable(0)
    p = stack[top]
    for _ in range(games):
        first = end
        stack[top] = stack[-1]
        _deal(p, minds[0].moves, seed)
        forget(minds[0])
        forget(minds[1])
        while not is_over(p) and end < min(first + MAX_GAME_SAMPLES, len(samples)) - 3:
            seat = to_act(p)
            mind = minds[seat]
            chosen = best_move(net, mind, stack, top, seat)
            if uniform(seed) < exploration:
                chosen = int(uniform(seed) * mind.listed)
            move = mind.moves[chosen]
            describe_after(stack, top, seat, move, mind)
            odds = mind.odds[chosen] if mind.listed > 1 else evaluate(net, mind)
            _record(samples[end], p, seat, mind, odds)
            end += 1
            play_observed(p, seat, move)

            extra = attack_cards(p, seat) & ~TRUMPS if seat != to_act(p) == p.defender else 0
            paired = p.table != 0 and extra != 0 and uniform(seed) < PAIR_CHANCE
            if paired:
                play_observed(p, seat, ATTACK | cheapest(extra))
            # The seat that waits learns its chances too: the coach charts them after every move.
            waiting = 1 - to_act(p)
            if not is_over(p) and (paired or waiting != seat or move == PASS):
                mind = minds[waiting]
                describe(p, waiting, suit_order(p, waiting), mind.planes)
                _record(samples[end], p, waiting, mind, evaluate(net, mind))
                end += 1
        _set_targets(samples, first, end, p)
    return int(end)


@inline
def _add(row: Floats, lanes: object, scale: float) -> None:
    store(row, add_scaled(load(row), lanes, scale))


@jit
def _back_through(weights: Floats, slopes: Floats, out: Floats, mind: Mind) -> None:
    """Takes a head's slopes `out` into its layer's `slopes`, and on to the first layer's units."""
    lanes = load(out)
    for block in range(BLOCKS):
        active = positive(load(mind.first[block]))
        while active:
            on = np.uint64(lowest(active))
            _add(slopes[block, on], lanes, mind.first[block, on])
            mind.first_slopes[block, on] += dot(load(weights[block, on]), lanes)
            active &= active - 1


@entry
def add_gradients(net: Net, slopes: Net, mind: Mind, samples: list[Sample], batch: Ints) -> float:
    """Cross-entropy on both heads. Returns the mean squared error of the value."""
    squares = 0.0
    for index in batch:
        sample = samples[index]
        forget(mind)
        for plane in range(PLANES):
            mind.planes[plane] = sample.planes[plane]
        error = sigmoid(evaluate(net, mind)) - sample.target[0]
        squares += error * error
        _add(slopes.value, rectified(load(mind.second)), error)
        for unit in range(WIDTH):
            mind.second[unit] = net.value[unit] * np.float32(error) * (mind.second[unit] > 0)
        _add(slopes.second_bias, load(mind.second), 1.0)
        _back_through(net.second, slopes.second, mind.second, mind)

        unseen = sample.planes[UNSEEN]
        if unseen:
            believe(net, mind)
            for card in range(WIDTH):
                if unseen >> card & 1:
                    held = sample.their_hand >> card & 1
                    mind.belief[card] = BELIEF_WEIGHT * (sigmoid(mind.belief[card]) - held)
                else:
                    mind.belief[card] = 0
            _add(slopes.belief_bias, load(mind.belief), 1.0)
            _back_through(net.belief, slopes.belief, mind.belief, mind)

        for block in range(BLOCKS):
            first = load(mind.first_slopes[block])
            for change in range(mind.changes):  # from a blank mind, these are all the inputs on
                _add(slopes.first[mind.rows[change], block], first, 1.0)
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
