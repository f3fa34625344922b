"""Two-seat playouts that learn as they go: a Monte Carlo tree search over what each seat sees.

Near the end of the stock the net misses much that the solver sees a move or two later. So each
seat keeps count of what became of its moves in earlier playouts, and turns to those that did well.
"""

import math
from typing import Annotated

from .features import DUEL_PLANES
from .jit import Floats, Ints, jit, mix
from .job import Job
from .net import Mind, Net, describe_after, evaluate, sigmoid
from .rules import Position, list_moves

CURIOSITY = 0.4  # how many standard errors a move is given the benefit of
LOOKUP_WORK = 8
_SLOTS, _LONGEST_PATH = 1 << 16, 62


class Experience:
    keys: Annotated[Ints, "i8", _SLOTS]  # a hash of a seat's view just after a move
    values: Annotated[Floats, "f4", (_SLOTS, 2)]  # its mean score from there, and of how many
    path: Annotated[Ints, "i8", _LONGEST_PATH]  # this playout's moves, each 2 * slot + seat
    length: int
    salt: int  # a new one empties it


@jit
def promising_move(
    job: Job,
    net: Net,
    mind: Mind,
    experience: Experience,
    stack: list[Position],
    at: int,
    seat: int,
) -> int:
    """As `best_move`, where the net's value counts for `job.trust` playouts."""
    listed = list_moves(stack[at], seat, mind.moves)
    if listed == 1:
        return 0
    best, best_slot, top = 0, 0, -1.0
    for index in range(listed):
        describe_after(stack, at, seat, mind.moves[index], mind)
        key = seat
        for plane in range(DUEL_PLANES):
            key = mix(key, mind.planes[plane])
        slot = key >> 40 & _SLOTS - 1  # before the salt, or earlier questions would sway this one
        if experience.keys[slot] == key ^ experience.salt:
            job.spent += LOOKUP_WORK
        else:
            experience.keys[slot] = key ^ experience.salt
            experience.values[slot, 0], experience.values[slot, 1] = (
                sigmoid(evaluate(net, mind)),
                job.trust,
            )
        mean, playouts = experience.values[slot, 0], experience.values[slot, 1]
        hope = mean + CURIOSITY * math.sqrt((mean * (1 - mean) + 0.02) / playouts)
        if hope > top:
            best, best_slot, top = index, slot, hope
    if experience.length < _LONGEST_PATH:
        experience.path[experience.length] = 2 * best_slot + seat
        experience.length += 1
    return best


@jit
def remember(experience: Experience, seat: int, value: float) -> None:
    """Ends a playout, which was worth `value` to the seat."""
    for step in range(experience.length):
        slot, mover = experience.path[step] >> 1, experience.path[step] & 1
        experience.values[slot, 1] += 1
        surprise = (value if mover == seat else 1 - value) - experience.values[slot, 0]
        experience.values[slot, 0] += surprise / experience.values[slot, 1]
    experience.length = 0
