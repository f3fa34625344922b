"""What Python asks of the search, and where it finds the answers."""

from typing import Annotated

from .jit import Floats, Ints
from .rules import MAX_MOVES, MAX_SEATS

STACK_DEPTH = 8  # a lead of six cards, and one place on each side
MAX_GUESSES = 1024


class Job:
    """A question about the position at the foot of the stack, and its answers."""

    seat: int
    work: int  # for sampling, in units of about one solver node, so that a seed repeats exactly
    nodes: int  # for solving one move
    # How moves race each other on sampled deals: see `Plan` in ../plans.py.
    bouts: int
    leaf_nodes: int
    trace: Annotated[float, "f8"]
    prior_deals: Annotated[float, "f8"]
    first_margin: Annotated[float, "f8"]
    margin: Annotated[float, "f8"]
    trust: int
    guessing: int
    examined: int  # a move that must get as close a look as the best one, or -1
    listed: int
    spent: int
    seed: Annotated[Ints, "i8", 1]
    moves: Annotated[Ints, "i8", MAX_MOVES]
    values: Annotated[Floats, "f8", MAX_MOVES]  # the seat's chances after each move
    exact: Annotated[Floats, "f8", MAX_MOVES]  # its score by the solver, or UNSOLVED
    totals: Annotated[Floats, "f8", MAX_MOVES]
    behind: Annotated[Floats, "f8", MAX_MOVES]  # how far, once a move is out of the race; else 0
    hunches: Annotated[Floats, "f8", 64 * MAX_SEATS]  # log odds by seat and card: ../hunches.py
    # Scratch for sampling a deal.
    odds: Annotated[Floats, "f8", 64]
    cards: Annotated[Ints, "i8", 64]
    holders: Annotated[Ints, "i8", 64]
    keys: Annotated[Floats, "f8", 64]
    hands: Annotated[Ints, "i8", MAX_GUESSES]  # see inference.py
    weights: Annotated[Floats, "f8", MAX_GUESSES]
