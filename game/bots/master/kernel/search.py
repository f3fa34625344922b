"""Puts a value on each move: by the solver if it can, else by the net and by sampled deals."""

import math
from typing import NamedTuple

from .jit import Ints, count, entry, inline, jit, variable
from .job import Job
from .net import RELUCTANCE, Mind, Net, best_move, describe_after, evaluate, forget, sigmoid
from .playouts import net_chance, play_out, read_beliefs, redeal, rule_of_thumb
from .rules import (
    ATTACK,
    TAKE,
    Position,
    attack_cards,
    cheapest,
    is_over,
    play,
    score,
    to_act,
)
from .solver import NO_MOVE, UNSOLVED, Solver, is_open, solve
from .tells import play_observed, recall

EVALUATION_WORK = 16
LEAF_NODES = 300  # for the solver, where a sampled deal reaches the endgame
LATE_STOCK = 9
UNUSUAL = 0.1  # with no net, how much worse a move is presumed than the rule of thumb's


class Plan(NamedTuple):
    """How moves race each other on sampled deals."""

    work: float  # the share of the job's work
    bouts: int  # played by the net before it judges the position
    prior_deals: float  # what a move's first estimate counts for
    first_margin: float  # a move further behind the best does not start
    margin: float  # and it drops out when behind by this over the root of the deals


EARLY = Plan(work=0.3, bouts=3, prior_deals=20.0, first_margin=0.04, margin=0.3)
LATE = Plan(work=1.0, bouts=20, prior_deals=20.0, first_margin=0.1, margin=0.6)
CROWD = Plan(work=0.5, bouts=0, prior_deals=30.0, first_margin=1.0, margin=1.0)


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
    job: Job,
    net: Net,
    minds: list[Mind],
    solver: Solver,
    stack: list[Position],
    move: int,
    bouts: int,
) -> float:
    """How the move turns out in the deal at place 1 of the stack."""
    at, seat = variable(2), job.seat
    stack[at] = stack[at - 1]
    p = stack[at]
    if not job.two_seats:
        play(p, seat, move)
        result, moves = play_out(p, seat, minds[0].moves, job.seed)
        job.spent += moves
        return result
    play_observed(p, seat, move)
    while not is_over(p):
        if not p.table:
            bouts -= 1
            if is_open(p):
                exact = solve(solver, stack, at, seat, variable(NO_MOVE), variable(LEAF_NODES))
                if exact != UNSOLVED:
                    return exact
            if is_open(p) or not bouts:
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
    plan = CROWD if not job.two_seats else EARLY if count(stack[0].in_stock) > LATE_STOCK else LATE
    deals = plan.prior_deals
    for index in range(job.listed):
        job.totals[index], job.behind[index] = deals * job.values[index], 0.0
    racing = _drop_stragglers(job, deals, plan.first_margin)
    while racing > 1 and _work_done(job, minds, solver) < plan.work * job.work:
        stack[1] = stack[0]
        redeal(stack[1], job.seat, job.odds, job.cards, job.keys, job.seed)
        job.spent += EVALUATION_WORK
        luck = job.seed[0]
        for index in range(job.listed):
            if not job.behind[index]:
                job.seed[0], move = luck, job.moves[index]
                job.totals[index] += _try(job, net, minds, solver, stack, move, plan.bouts)
        deals += 1
        racing = _drop_stragglers(job, deals, plan.margin / math.sqrt(deals))


@jit
def _solve_moves(job: Job, solver: Solver, stack: list[Position]) -> None:
    """The likeliest move first. It stops at a quick win, unless a move is left to examine."""
    at = variable(1)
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
        job.exact[index] = solve(solver, stack, at, job.seat, move, nodes)
        if job.exact[index] == 1.0:
            return


@entry
def rate_moves(
    job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position], history: Ints
) -> None:
    root = variable(0)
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
            job.values[index] = 1 - 1 / count(p.playing) - (0 if usual else UNUSUAL)
    if is_open(p):
        _solve_moves(job, solver, stack)
        return
    if job.two_seats:
        describe_after(stack, root, seat, job.moves[best], minds[seat])
        evaluate(net, minds[seat])
        read_beliefs(net, minds[seat], p, seat, job.odds)
    _race(job, net, minds, solver, stack)


@entry
def rate_position(
    job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position], history: Ints
) -> float:
    """The seat's chances, whoever is to act."""
    root = variable(0)
    p, seat = stack[root], job.seat
    _prepare(job, minds, solver, p, history)
    if is_open(p):
        last = ATTACK if seat == p.attacker == p.opener else NO_MOVE
        exact = solve(solver, stack, root, seat, last, job.nodes)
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
    at, seat, listed = variable(1), job.seat, 0
    stack[at] = stack[0]
    play(stack[at], seat, move)
    score = solve(solver, stack, at, seat, variable(NO_MOVE), job.nodes)
    cards = attack_cards(stack[at], seat)
    while cards and score != UNSOLVED:
        extra = ATTACK | cheapest(cards)
        cards ^= 1 << (extra & 63)
        stack[at + 1] = stack[at]
        play(stack[at + 1], seat, extra)
        if solve(solver, stack, at + 1, seat, extra, job.nodes) > score:
            job.moves[listed] = extra
            listed, at = listed + 1, at + 1
            score = solve(solver, stack, at, seat, variable(NO_MOVE), job.nodes)
            cards = attack_cards(stack[at], seat)
    return listed
