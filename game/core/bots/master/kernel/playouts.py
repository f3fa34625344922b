"""Guesses at the hidden cards, and plays a guess forward."""

import math

from .experience import Experience, promising_move
from .features import describe
from .jit import Floats, Ints, count, inline, jit, lowest, uniform, variable
from .job import Job
from .masks import first_seat
from .net import Mind, Net, believe, best_move, describe_after, evaluate, sigmoid
from .rules import MAX_SEATS, Position, is_settled, score, side, to_act
from .sight import reordered, suit_order
from .solver import UNSOLVED, Solver, is_open, solve
from .tells import play_observed

STOCK = -1  # as the holder of a card
SWAPS_A_CARD = 8


@jit
def read_beliefs(net: Net, mind: Mind, p: Position, seat: int, odds: Floats) -> None:
    """The log odds of each card being in another hand, by the position last evaluated."""
    believe(net, mind)
    order = suit_order(p, seat)
    for card in range(64):
        odds[card] = mind.belief[lowest(reordered(1 << card, order)) & 63]


@inline
def _pick(cards: Ints, first: int, end: int, seed: Ints) -> int:
    """Takes one of `cards[first:end]` by lot. The rest are then those before `end - 1`."""
    place = first + int(uniform(seed) * (end - first))
    card, cards[place] = cards[place], cards[end - 1]
    return int(card)


@jit
def redeal(p: Position, seat: int, odds: Floats, cards: Ints, keys: Floats, seed: Ints) -> None:
    """Deals anew all that the seat cannot see. Cards with higher odds go to hands more often."""
    face_up = p.in_stock & 1 << p.stock[0]
    hidden = p.in_stock ^ face_up
    face_down = count(hidden)
    for other in range(MAX_SEATS):
        if other != seat:
            hidden |= p.hands[other] & ~p.known[other]
    total = count(hidden)
    for size in range(total):
        card = lowest(hidden)
        hidden &= hidden - 1
        luck = uniform(seed)
        key, place = odds[card] + math.log(luck / (1 - luck)), size
        while place and keys[place - 1] > key:
            cards[place], keys[place] = cards[place - 1], keys[place - 1]
            place -= 1
        cards[place], keys[place] = card, key
    for other in range(MAX_SEATS):
        if other != seat:
            wanted = count(p.hands[other] & ~p.known[other])
            p.hands[other] = p.known[other]
            for _ in range(wanted):
                p.hands[other] |= 1 << _pick(cards, face_down, total, seed)
                total -= 1
    p.in_stock = face_up
    for left in range(face_down, 0, -1):
        p.stock[left] = _pick(cards, variable(0), left, seed)
        p.in_stock |= 1 << p.stock[left]


@inline
def _fit(job: Job, holder: int, card: int) -> float:
    return 0.0 if holder == STOCK else float(job.odds[card] + job.hunches[64 * holder + card])


@jit
def heed_hunches(p: Position, job: Job) -> None:
    """Swaps hidden cards about, by Metropolis's rule, until the deal is as likely as it looks."""
    cards, holders, total = job.cards, job.holders, 0
    for other in range(MAX_SEATS):
        hidden = p.hands[other] & ~p.known[other] if other != job.seat else 0
        p.hands[other] ^= hidden
        while hidden:
            cards[total], holders[total] = lowest(hidden), other
            total, hidden = total + 1, hidden & hidden - 1
    held = total
    for place in range(1, count(p.in_stock)):
        cards[total], holders[total] = p.stock[place], STOCK
        p.in_stock ^= 1 << cards[total]
        total += 1
    for swap in range(SWAPS_A_CARD * held):
        a, b = swap % held, int(uniform(job.seed) * total)
        gain = _fit(job, holders[a], cards[b]) + _fit(job, holders[b], cards[a])
        gain -= _fit(job, holders[a], cards[a]) + _fit(job, holders[b], cards[b])
        if gain >= 0 or uniform(job.seed) < math.exp(gain):
            cards[a], cards[b] = cards[b], cards[a]
    for place in range(held):
        p.hands[holders[place]] |= 1 << cards[place]
    for place in range(held, total):
        p.stock[1 + place - held] = cards[place]
        p.in_stock |= 1 << cards[place]


@jit
def net_chance(net: Net, mind: Mind, stack: list[Position], at: int, seat: int) -> float:
    p = stack[at]
    if to_act(p) == seat:
        best = best_move(net, mind, stack, at, seat)
        if mind.listed > 1:
            return sigmoid(mind.odds[best])
        describe_after(stack, at, seat, mind.moves[0], mind)
    else:
        describe(p, seat, suit_order(p, seat), mind.planes)
    return sigmoid(evaluate(net, mind))


@jit
def play_out(
    job: Job,
    net: Net,
    minds: list[Mind],
    solver: Solver,
    experience: Experience,
    stack: list[Position],
    at: int,
) -> float:
    """The chances of the job's seat, as each seat plays on from its own view.

    A later estimate knows more and an earlier one holds less luck, so it blends them.
    """
    p, seat, bouts = stack[at], job.seat, job.bouts
    total, weight = 0.0, 1.0
    while not is_settled(p, seat):
        if not p.table:
            bouts -= 1
            if is_open(p):
                exact = solve(solver, p, seat, variable(0), job.leaf_nodes)
                if exact != UNSOLVED:
                    return total + weight * exact
            opened = is_open(p) and not is_open(stack[0])
            share = 1.0 if opened or not bouts else 1 - job.trace
            if share:
                ally = first_seat(p.playing & side(p, seat), seat)
                total += share * weight * net_chance(net, minds[ally], stack, at, ally)
                weight *= 1 - share
            if not weight:
                return total
        mover = to_act(p)
        if job.trust:
            best = promising_move(job, net, minds[mover], experience, stack, at, mover)
        else:
            best = best_move(net, minds[mover], stack, at, mover)
        play_observed(p, mover, minds[mover].moves[best])
    return total + weight * score(p, seat)
