"""The kernel under Numba. `wasm_backend.py` has the same names."""

import threading
from functools import cache

import numpy as np

from .kernel import rules
from .kernel.experience import Experience
from .kernel.jit import Ints, records
from .kernel.job import STACK_DEPTH, Job
from .kernel.net import Mind, Net
from .kernel.search import complete_lead, rate_moves, rate_position
from .kernel.solver import UNSOLVED, Solver
from .weights import SHIPPED, crowd_path, load_net

__all__ = [
    "UNSOLVED",
    "Ints",
    "Job",
    "Net",
    "complete_lead",
    "rate_moves",
    "rate_position",
    "rules",
]

Position = rules.Position


class Desk(threading.local):
    """A thread's scratch memory, about three megabytes."""

    def __init__(self) -> None:
        self.job = records(Job, 1)[0]
        self.solver = records(Solver, 1)[0]
        self.known = records(Experience, 1)[0]
        self.minds = records(Mind, rules.MAX_SEATS)
        self.stack = records(Position, STACK_DEPTH)


@cache
def net(*, crowd: bool) -> Net:
    return load_net(crowd_path(SHIPPED) if crowd else SHIPPED)


def ints(numbers: list[int]) -> Ints:
    return np.array(numbers, np.int64)
