"""Puts a value on each move: by the solver if it can, else by the net and by sampled deals.

Effort is counted in units of work, about one solver node each, so that a seed repeats exactly.
"""

import math
from typing import Annotated

from .jit import Floats, Ints, count, entry, inline, jit
from .net import RELUCTANCE, Mind, Net, best_move, describe_after, evaluate, forget, sigmoid
from .playouts import net_chance, play_out, read_beliefs, redeal, rule_of_thumb
from .rules import (
    ATTACK,
    KIND,
    MAX_MOVES,
    TAKE,
    Position,
    attack_cards,
    cheapest,
    is_over,
    play,
    score,
    to_act,
)
from .solver import UNSOLVED, Solver, is_open, solve
from .tells import play_observed, recall

STACK_DEPTH = 400
EVALUATION_WORK = 16
ROUND_DEALS = 8  # between two looks at who is still in the race


class Job:
    """A question about the position at the foot of the stack, and its answers."""

    seat: int
    two_seats: int
    work: int  # for sampling
    nodes: int  # for solving one move
    examined: int  # a move that must get as close a look as the best one, or -1
    listed: int
    spent: int
    seed: Annotated[Ints, "i8", 1]
    moves: Annotated[Ints, "i8", MAX_MOVES]
    values: Annotated[Floats, "f8", MAX_MOVES]  # the seat's chances after each move
    exact: Annotated[Floats, "f8", MAX_MOVES]  # its score by the solver, or UNSOLVED
    totals: Annotated[Floats, "f8", MAX_MOVES]
    behind: Annotated[Floats, "f8", MAX_MOVES]  # how far, once a move is out of the race; else 0
    odds: Annotated[Floats, "f8", 64]
    cards: Annotated[Ints, "i8", 64]
    keys: Annotated[Floats, "f8", 64]
    tune: Annotated[Floats, "f8", 16]


@jit
def _prepare(job: Job, minds: list[Mind], solver: Solver, p: Position, history: Ints) -> None:
    for seat in range(2):
        forget(minds[seat])
        minds[seat].evaluations = 0
    for card in range(64):
        job.odds[card] = 0
    solver.salt += 1
    solver.nodes = solver.circled = job.spent = 0
    if job.two_seats:
        recall(p, history)


@inline
def _work_done(job: Job, minds: list[Mind], solver: Solver) -> int:
    evaluations = minds[0].evaluations + minds[1].evaluations
    return job.spent + solver.nodes + EVALUATION_WORK * evaluations


@jit
def _try(
    job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position], move: int
) -> float:
    """How the move turns out in the deal at place 1 of the stack."""
    at, seat = count(0) + 2, job.seat
    stack[at] = stack[at - 1]
    p = stack[at]
    if not job.two_seats:
        play(p, seat, move)
        result, moves = play_out(p, seat, minds[0].moves, job.seed)
        job.spent += moves
        return result
    play_observed(p, seat, move)
    bouts = 0
    while not is_over(p):
        if not p.table:
            bouts += 1
            if is_open(p):
                exact = solve(solver, stack, at, seat, at < 0, int(job.tune[0]))
                if exact != UNSOLVED:
                    return exact
                if job.tune[1] == 0:
                    return net_chance(net, minds[seat], stack, at, seat)
            elif bouts >= job.tune[2] and count(stack[0].in_stock) > job.tune[3]:
                return net_chance(net, minds[seat], stack, at, seat)
        mover = to_act(p)
        best = best_move(net, minds[mover], stack, at, mover)
        play_observed(p, mover, minds[mover].moves[best])
    return score(p, seat)


@jit
def _drop_stragglers(job: Job, deals: float, margin: float) -> int:
    """Sets the values from the totals. Returns how many moves are still in the race."""
    lead = 0.0
    for index in range(job.listed):
        if not job.behind[index]:
            lead = max(lead, job.totals[index] / deals)
    racing = 0
    for index in range(job.listed):
        gap = job.behind[index] or lead - job.totals[index] / deals
        job.values[index] = max(0.0, lead - gap)
        if gap > margin and index != job.examined:
            job.behind[index] = gap
        racing += not job.behind[index]
    return racing


@jit
def _race(job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position]) -> None:
    """Tries the moves on the same sampled deals. The values so far count as some deals."""
    deals = job.tune[4] if job.two_seats else job.tune[9]
    for index in range(job.listed):
        job.totals[index], job.behind[index] = deals * job.values[index], 0.0
    racing = _drop_stragglers(job, deals, job.tune[5] if job.two_seats else 1.0)
    while racing > 1 and _work_done(job, minds, solver) < job.work:
        stack[1] = stack[0]
        redeal(stack[1], job.seat, job.odds, job.cards, job.keys, job.seed)
        job.spent += EVALUATION_WORK
        luck = job.seed[0]
        for index in range(job.listed):
            if not job.behind[index]:
                job.seed[0] = luck
                job.totals[index] += _try(job, net, minds, solver, stack, job.moves[index])
        deals += 1
        racing = _drop_stragglers(
            job, deals, (job.tune[6] if job.two_seats else job.tune[10]) / math.sqrt(deals)
        )


@jit
def _solve_moves(job: Job, solver: Solver, stack: list[Position]) -> None:
    """The likeliest move first. It stops at a quick win, unless a move is left to examine."""
    at = count(0) + 1
    for index in range(job.listed):
        job.totals[index] = 2.0 if index == job.examined else job.values[index]
    for _ in range(job.listed):
        index = 0
        for other in range(job.listed):
            if job.totals[other] > job.totals[index]:
                index = other
        job.totals[index] = -1.0
        move = job.moves[index]
        stack[at] = stack[0]
        play(stack[at], job.seat, move)
        nodes = min(job.nodes, 3 * job.nodes - solver.nodes)
        job.exact[index] = solve(solver, stack, at, job.seat, move & KIND == ATTACK, nodes)
        if job.exact[index] == 1.0:
            return


@entry
def rate_moves(
    job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position], history: Ints
) -> None:
    root = count(0)
    p, seat = stack[root], job.seat
    _prepare(job, minds, solver, p, history)
    best = root
    for index in range(job.listed):
        job.exact[index] = UNSOLVED
        if job.two_seats:
            describe_after(stack, root, seat, job.moves[index], minds[seat])
            reluctance = RELUCTANCE if job.moves[index] == TAKE else 0.0
            job.values[index] = sigmoid(evaluate(net, minds[seat]) - reluctance)
            best = index if job.values[index] > job.values[best] else best
        else:
            usual = job.moves[index] == rule_of_thumb(p, seat)
            job.values[index] = 1 - 1 / count(p.playing) - (0 if usual else job.tune[11])
    if job.two_seats and not is_open(p):
        describe_after(stack, root, seat, job.moves[best], minds[seat])
        evaluate(net, minds[seat])
        if job.tune[7]:
            read_beliefs(net, minds[seat], p, seat, job.odds)
    if is_open(p):
        _solve_moves(job, solver, stack)
    else:
        _race(job, net, minds, solver, stack)


@entry
def rate_position(
    job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position], history: Ints
) -> float:
    """The seat's chances, whoever is to act."""
    root = count(0)
    p, seat = stack[root], job.seat
    _prepare(job, minds, solver, p, history)
    if is_open(p):
        exact = solve(solver, stack, root, seat, seat == p.attacker == p.opener, job.nodes)
        if exact != UNSOLVED:
            return exact
    if job.two_seats:
        return net_chance(net, minds[seat], stack, root, seat)
    total = deals = 0.0
    while job.spent <= job.work:
        stack[1] = stack[0]
        redeal(stack[1], seat, job.odds, job.cards, job.keys, job.seed)
        result, moves = play_out(stack[1], seat, minds[0].moves, job.seed)
        total, deals = total + result, deals + 1
        job.spent += moves + EVALUATION_WORK
    return total / deals


@entry
def complete_lead(job: Job, solver: Solver, stack: list[Position], move: int) -> int:
    """Lists the attacks that a solved lead needs laid with it, to rule out a transfer."""
    at, seat, listed = count(0) + 1, job.seat, 0
    stack[at] = stack[0]
    play(stack[at], seat, move)
    score = solve(solver, stack, at, seat, at < 0, job.nodes)
    cards = attack_cards(stack[at], seat)
    while cards and score != UNSOLVED:
        extra = ATTACK | cheapest(cards)
        cards ^= 1 << (extra & 63)
        stack[at + 1] = stack[at]
        play(stack[at + 1], seat, extra)
        if solve(solver, stack, at + 1, seat, at > 0, job.nodes) > score:
            job.moves[listed] = extra
            listed, at = listed + 1, at + 1
            score = solve(solver, stack, at, seat, at < 0, job.nodes)
            cards = attack_cards(stack[at], seat)
    return listed
