"""Puts a value on each move: by the solver if it can, else by the net and by sampled deals."""

import math

from .experience import Experience, remember
from .inference import guess_hands, pick_hand
from .jit import Ints, entry, inline, jit, variable
from .job import Job
from .masks import cheapest
from .net import RELUCTANCE, Mind, Net, describe_after, evaluate, forget, sigmoid
from .playouts import heed_hunches, net_chance, play_out, read_beliefs, redeal
from .rules import ATTACK, KIND, TAKE, Position, attack_cards, play
from .solver import UNSOLVED, Solver, is_open, solve
from .tells import play_observed, recall

EVALUATION_WORK = 32
LEAST_DOUBT = 0.2


@jit
def _prepare(job: Job, minds: list[Mind], solver: Solver, p: Position, history: Ints) -> None:
    for mind in minds:
        forget(mind)
        mind.evaluations, mind.reluctance = 0, RELUCTANCE * (p.seats > 2)
    solver.salt += 1
    solver.nodes = solver.circled = job.spent = 0
    recall(p, history)


@inline
def _work_done(job: Job, minds: list[Mind], solver: Solver) -> int:
    evaluations = 0
    for mind in minds:
        evaluations += mind.evaluations
    return job.spent + solver.nodes + EVALUATION_WORK * evaluations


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
        if job.exact[index] == UNSOLVED:
            job.values[index] = max(0.0, lead - gap)
        if gap > margin and index != job.examined:
            job.behind[index] = gap
        racing += not job.behind[index]
    return racing


@jit
def _race(
    job: Job,
    net: Net,
    minds: list[Mind],
    solver: Solver,
    experience: Experience,
    stack: list[Position],
    history: Ints,
    chance: float,
) -> None:
    """Tries the moves on the same sampled deals. The values so far count as some deals."""
    # In a game that is all but decided, moves differ less, and there is less to find.
    doubt = max(LEAST_DOUBT, 2 * math.sqrt(chance * (1 - chance)))
    at, deals = variable(2), job.prior_deals
    for index in range(job.listed):
        job.totals[index] = deals * job.values[index]
        job.behind[index] = job.exact[index] != UNSOLVED  # what is proven has no need to race
    racing = _drop_stragglers(job, deals, doubt * job.first_margin)
    job.work = int(doubt * job.work)
    guesses = guess_hands(job, net, minds, stack, history) if racing > 1 else 0
    experience.salt += 1
    while racing > 1 and _work_done(job, minds, solver) < job.work:
        stack[1] = stack[0]
        if guesses:
            pick_hand(job, guesses, deals)
        redeal(stack[1], job.seat, job.odds, job.cards, job.keys, job.seed)
        if stack[1].seats > 2:
            heed_hunches(stack[1], job)
        job.spent += EVALUATION_WORK
        for index in range(job.listed):
            if not job.behind[index]:
                stack[at] = stack[1]
                play_observed(stack[at], job.seat, job.moves[index])
                value = play_out(job, net, minds, solver, experience, stack, at)
                remember(experience, job.seat, value)
                job.totals[index] += value
        deals += 1
        racing = _drop_stragglers(job, deals, doubt * job.margin / math.sqrt(deals))


@jit
def _solve_moves(job: Job, solver: Solver, stack: list[Position]) -> bool:
    """The examined move first, then the likeliest, up to a quick win. Returns whether one wins."""
    at, wins = variable(1), False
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
        job.exact[index] = solve(
            solver, stack[at], job.seat, variable(move & KIND == ATTACK), nodes
        )
        wins |= job.exact[index] > 0.5
        if job.exact[index] == 1.0:
            break
    return wins


@entry
def rate_moves(
    job: Job,
    net: Net,
    minds: list[Mind],
    solver: Solver,
    stack: list[Position],
    history: Ints,
    experience: Experience,
) -> None:
    root = variable(0)
    p, seat = stack[root], job.seat
    _prepare(job, minds, solver, p, history)
    best = root
    for index in range(job.listed):
        job.exact[index] = UNSOLVED
        describe_after(stack, root, seat, job.moves[index], minds[seat])
        reluctance = minds[seat].reluctance if job.moves[index] == TAKE else 0.0
        job.values[index] = sigmoid(evaluate(net, minds[seat]) - reluctance)
        best = index if job.values[index] > job.values[best] else best
    if is_open(p):
        if _solve_moves(job, solver, stack):
            return
        job.spent -= solver.nodes  # the race has its own work
    else:
        describe_after(stack, root, seat, job.moves[best], minds[seat])
        evaluate(net, minds[seat])
        read_beliefs(net, minds[seat], p, seat, job.odds)
    _race(job, net, minds, solver, experience, stack, history, job.values[best])


@entry
def rate_position(
    job: Job, net: Net, minds: list[Mind], solver: Solver, stack: list[Position], history: Ints
) -> float:
    """The seat's chances, whoever is to act."""
    root = variable(0)
    p, seat = stack[root], job.seat
    _prepare(job, minds, solver, p, history)
    if is_open(p):
        exact = solve(solver, p, seat, variable(seat == p.attacker == p.opener), job.nodes)
        if exact != UNSOLVED:
            return exact
    return net_chance(net, minds[seat], stack, root, seat)


@entry
def complete_lead(job: Job, solver: Solver, stack: list[Position], move: int) -> int:
    """Lists the attacks that a solved lead needs laid with it, to rule out a transfer."""
    at, seat, listed = variable(1), job.seat, 0
    stack[at] = stack[0]
    play(stack[at], seat, move)
    score = solve(solver, stack[at], seat, variable(0), job.nodes)
    cards = attack_cards(stack[at], seat)
    while cards and score != UNSOLVED:
        extra = ATTACK | cheapest(cards)
        cards ^= 1 << (extra & 63)
        stack[at + 1] = stack[at]
        play(stack[at + 1], seat, extra)
        if solve(solver, stack[at + 1], seat, variable(1), job.nodes) > score:
            job.moves[listed] = extra
            listed, at = listed + 1, at + 1
            score = solve(solver, stack[at], seat, variable(0), job.nodes)
            cards = attack_cards(stack[at], seat)
    return listed
