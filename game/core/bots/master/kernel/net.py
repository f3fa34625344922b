"""The value net: sparse bits, 256 units, 64 units, 64 more, and the odds of not losing.

A second head on the first layer gives the odds that each unseen card is in a hand, not the stock.
There are two nets of this shape: one for two seats, and one for more, whose third layer is empty.
The functions take their sizes from the records, so they serve the wider net of critic.py too.
"""

import math
from typing import Annotated

import numpy as np

from .features import PLANES, describe
from .jit import Floats, Ints, inline, jit, lowest, variable
from .lanes import WIDTH, add_scaled, dot, load, positive, rectified, store
from .rules import MAX_MOVES, TAKE, Position, list_moves, make
from .sight import suit_order

BLOCKS = 4  # of WIDTH units, in the first layer
# Off the log odds of a take, for a net that learnt without a critic. Putting things off costs it
# nothing, so without this it learns to stall: its games run twice as long, and it plays worse.
RELUCTANCE = 0.08


class Net:
    second: Annotated[Floats, "f4", (1, BLOCKS, WIDTH, WIDTH)]
    second_bias: Annotated[Floats, "f4", (1, WIDTH)]
    value: Annotated[Floats, "f4", (1, WIDTH)]
    third: Annotated[Floats, "f4", (1, WIDTH, WIDTH)]
    third_bias: Annotated[Floats, "f4", WIDTH]
    third_value: Annotated[Floats, "f4", WIDTH]  # the two layers' values are added
    belief: Annotated[Floats, "f4", (BLOCKS, WIDTH, WIDTH)]
    belief_bias: Annotated[Floats, "f4", WIDTH]
    first: Annotated[Floats, "f4", (PLANES * 64, BLOCKS, WIDTH)]


class Mind:
    """One seat's running evaluation. Positions in a row differ little: only changes are summed."""

    first: Annotated[Floats, "f4", (BLOCKS, WIDTH)]
    first_slopes: Annotated[Floats, "f4", (BLOCKS, WIDTH)]  # for training
    second: Annotated[Floats, "f4", (1, WIDTH)]
    second_slopes: Annotated[Floats, "f4", (1, WIDTH)]
    third: Annotated[Floats, "f4", WIDTH]
    belief: Annotated[Floats, "f4", WIDTH]
    odds: Annotated[Floats, "f4", MAX_MOVES]  # log odds of each of `moves`
    moves: Annotated[Ints, "i8", MAX_MOVES]
    planes: Annotated[Ints, "i8", PLANES]
    summed: Annotated[Ints, "i8", PLANES]  # the planes that `first` stands for
    rows: Annotated[Ints, "u2", PLANES * 64]  # the inputs that changed
    signs: Annotated[Floats, "f4", PLANES * 64]  # 1 for each that came on, else -1
    changes: int
    listed: int
    evaluations: int
    reluctance: Annotated[float, "f8"]  # with this, it ends on a whole cache line


@inline
def sigmoid(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@jit
def forget(mind: Mind) -> None:
    """Drops the running sums, and with them any rounding that earlier positions left."""
    for plane in range(PLANES):
        mind.summed[plane] = 0
    for block in range(len(mind.first)):
        for unit in range(WIDTH):
            mind.first[block, unit] = mind.first_slopes[block, unit] = 0


@inline
def _layer(below: Floats, weights: Floats, bias: Floats, out: Floats) -> None:
    total = load(bias)
    for block in range(len(below)):
        active = positive(load(below[block]))
        while active:
            unit = np.uint64(lowest(active))
            total = add_scaled(total, load(weights[block, unit]), below[block, unit])
            active &= active - 1
    store(out, total)


@jit
def evaluate(net: Net, mind: Mind) -> float:
    """The log odds of winning from `mind.planes`."""
    changes = np.uint64(0)
    for plane in range(PLANES):
        bits = mind.planes[plane]
        changed = bits ^ mind.summed[plane]
        mind.summed[plane] = bits
        while changed:
            bit = lowest(changed)
            mind.rows[changes] = 64 * plane + bit
            mind.signs[changes] = 2 * (bits >> bit & 1) - 1
            changes += np.uint64(1)
            changed &= changed - 1
    for block in range(len(mind.first)):  # one at a time: two would not fit in AVX2's registers
        total = load(mind.first[block])
        for change in range(changes):
            row = load(net.first[mind.rows[change], block])
            total = add_scaled(total, row, mind.signs[change])
        store(mind.first[block], total)
    odds = 0.0
    for block in range(len(mind.second)):
        _layer(mind.first, net.second[block], net.second_bias[block], mind.second[block])
        odds += dot(rectified(load(mind.second[block])), load(net.value[block]))
    _layer(mind.second, net.third, net.third_bias, mind.third)
    mind.changes = int(changes)
    mind.evaluations += 1
    return odds + float(dot(rectified(load(mind.third)), load(net.third_value)))


@jit
def believe(net: Net, mind: Mind) -> None:
    """Fills `mind.belief` for the position last evaluated, in its order of suits."""
    _layer(mind.first, net.belief, net.belief_bias, mind.belief)


@jit
def describe_after(stack: list[Position], at: int, seat: int, move: int, mind: Mind) -> None:
    """Uses the next place on the stack."""
    stack[at + 1] = stack[at]
    make(stack[at + 1], seat, move)
    describe(stack[at + 1], seat, suit_order(stack[at], seat), mind.planes)


@jit
def best_move(net: Net, mind: Mind, stack: list[Position], at: int, seat: int) -> int:
    """The index of the best of `mind.moves`. Their odds are filled in only if there is a choice."""
    mind.listed = list_moves(stack[at], seat, mind.moves)
    best = variable(0)
    if mind.listed > 1:
        for index in range(mind.listed):
            describe_after(stack, at, seat, mind.moves[index], mind)
            mind.odds[index] = evaluate(net, mind)
            reluctance = mind.reluctance if mind.moves[index] == TAKE else 0.0
            if mind.odds[index] - reluctance > mind.odds[best]:  # a take is listed last
                best = index
    return int(best)
