"""Two-seat self-play in which a *critic*, a wider net that sees both hands, rates the moves.

A game's result judges one move among much luck. The critic judges every move, all on the same
deal, so the net that plays learns how they differ. The critic itself exists only in training.
"""

import math
from typing import Annotated

from .features import DUEL_PLANES, FITTING, PLANES, UNSEEN, describe, rank_counts
from .jit import Floats, count, entry, inline, jit, uniform, variable
from .lanes import WIDTH
from .masks import TRUMPS
from .net import BLOCKS, Mind, Net, describe_after, evaluate, forget, sigmoid
from .rules import MAX_MOVES, Position, is_over, list_moves, make, score, to_act
from .selfplay import MAX_GAME_SAMPLES, PLAY_ON_SHARE, Course, Sample, add_by_lot, deal, record
from .sight import from_the_top, holding, one_of, reordered, suit_order
from .solver import UNSOLVED, Solver, is_open, solve
from .tells import NOT_ATTACKED, NOT_DEFENDED, play_observed

CRITIC_PLANES = DUEL_PLANES + 5
TRACE = 0.8  # the lambda of TD(lambda), for the critic
NOISE = 0.04  # on the log odds of each move, so that close ones are all tried
CLOSE = 0.25  # a move so far behind the best, in log odds, matters e times less
FAR_WEIGHT = 0.08  # what even the worst move matters
CONTRAST = 40  # how much more a wrong difference between moves counts than a common error
IDLE_SHARE = 0.2  # of forced moves and of waiting seats, those that are learnt from


class Critic(Net):
    second: Annotated[Floats, "f4", (2, 2 * BLOCKS, WIDTH, WIDTH)]
    second_bias: Annotated[Floats, "f4", (2, WIDTH)]
    value: Annotated[Floats, "f4", (2, WIDTH)]
    third: Annotated[Floats, "f4", (2, WIDTH, WIDTH)]
    belief: Annotated[Floats, "f4", (2 * BLOCKS, WIDTH, WIDTH)]
    first: Annotated[Floats, "f4", (CRITIC_PLANES * 64, 2 * BLOCKS, WIDTH)]


class CriticMind(Mind):
    first: Annotated[Floats, "f4", (2 * BLOCKS, WIDTH)]
    first_slopes: Annotated[Floats, "f4", (2 * BLOCKS, WIDTH)]
    second: Annotated[Floats, "f4", (2, WIDTH)]
    second_slopes: Annotated[Floats, "f4", (2, WIDTH)]


@jit
def reveal(stack: list[Position], seen: Sample, move: int, mind: Mind) -> None:
    """Describes the move for the critic: what the seat has `seen`, and then the other hand."""
    top, seat = variable(0), seen.seat
    stack[top + 1] = stack[top]
    p, planes, order = stack[top + 1], mind.planes, suit_order(stack[top], seat)
    make(p, seat, move)
    for plane in range(DUEL_PLANES):
        planes[plane] = seen.planes[plane]
    theirs = holding(p, 1 - seat)
    live = p.hands[0] | p.hands[1] | p.in_stock | (p.table if p.taking else p.unbeaten)
    told = p.tells[seat, NOT_DEFENDED] | p.tells[seat, NOT_ATTACKED] if planes[UNSEEN] else 0
    planes[DUEL_PLANES] = reordered(theirs, order) & planes[UNSEEN]
    planes[DUEL_PLANES + 1] = reordered(theirs, order) & planes[FITTING]
    planes[DUEL_PLANES + 2] = reordered(from_the_top(theirs, live), order)
    planes[DUEL_PLANES + 3] = rank_counts(theirs) | one_of(count(theirs & TRUMPS), 9) << 48
    planes[DUEL_PLANES + 4] = reordered(told & (p.hands[seat] | p.in_stock), order)


@inline
def _for(seat: int, value: float) -> float:
    """From seat 0's value to this seat's, or back."""
    return 1 - value if seat else value


@jit
def set_targets(steps: list[Sample], first: int, end: int, result: float) -> None:
    """`result` is seat 0's. Until now a step's target held the value of the net's own choice.

    Each step passes back that value, and the surprise that followed it. So noise costs nothing.
    """
    for index in range(end - 1, first - 1, -1):
        step = steps[index]
        chosen, step.target[0] = step.target[0], _for(step.seat, result)
        result = _for(step.seat, chosen + TRACE * (step.target[0] - step.estimate[0]))


@jit
def _choose(course: Course, mind: Mind) -> tuple[int, int]:
    """The net's best move, and the one to make."""
    best, made, top = 0, 0, -math.inf
    for index in range(mind.listed):
        best = index if mind.odds[index] > mind.odds[best] else best
        noisy = mind.odds[index] - NOISE * math.log(-math.log(uniform(course.seed)))
        if noisy > top:
            made, top = index, noisy
    if uniform(course.seed) < course.exploration:
        made = int(uniform(course.seed) * mind.listed)
    return best, made


@jit
def _contrast(moves: list[Sample], weights: Floats, share: float) -> None:
    """Moves each target so that its error is the slope of a loss that stresses differences.

    What the hidden cards do to all the moves alike is noise to a net that cannot see them.
    """
    total = common = 0.0
    for index, move in enumerate(moves):
        total += weights[index]
        common += weights[index] * (move.estimate[0] - move.target[0])
    for index, move in enumerate(moves):
        chance, error = move.estimate[0], move.estimate[0] - move.target[0]
        error += CONTRAST * (error - common / total) * chance * (1 - chance)
        move.target[0] = chance - share * weights[index] / total * error


@jit
def _turn(
    course: Course,
    net: Net,
    critic: Critic,
    mind: Mind,
    judge: CriticMind,
    stack: list[Position],
    samples: list[Sample],
    step: Sample,
) -> tuple[int, int]:
    """Fills the critic's step and the net's first samples. Returns a move, and their number."""
    top = variable(0)
    p, seat, kept = stack[top], to_act(stack[top]), 0
    for index in range(mind.listed):
        describe_after(stack, top, seat, mind.moves[index], mind)
        mind.odds[index] = evaluate(net, mind)
        record(samples[index], p, seat, mind, mind.odds[index])
    best, made = _choose(course, mind)
    for index in range(mind.listed):
        weight = math.exp((mind.odds[index] - mind.odds[best]) / CLOSE) + FAR_WEIGHT
        if index != made and weight < 0.5 * uniform(course.seed):  # poor moves go by lot, for speed
            continue
        reveal(stack, samples[index], mind.moves[index], judge)
        value = sigmoid(evaluate(critic, judge))
        samples[kept] = samples[index]
        samples[kept].target[0], judge.odds[kept] = value, max(0.5, weight)
        kept += 1
        if index == best:
            step.target[0] = value
        if index == made:
            for plane in range(PLANES):
                step.planes[plane] = judge.planes[plane]
            step.seat, step.estimate[0] = seat, value
    _contrast(samples[:kept], judge.odds, 0.5 if is_open(p) else 1.0)  # the solver plays most ends
    return mind.moves[made], kept


@entry
def judged_play(
    course: Course,
    net: Net,
    critic: Critic,
    minds: list[Mind],
    judges: list[CriticMind],
    solver: Solver,
    stack: list[Position],
    samples: list[Sample],
    steps: list[Sample],
) -> tuple[int, int]:
    """Returns the numbers of samples, for the net, and of steps, for the critic.

    The last place on the stack must be blank.
    """
    end = made = top = variable(0)
    p, seed = stack[top], course.seed
    for _ in range(course.games):
        first, full = made, min(end + MAX_GAME_SAMPLES, len(samples) - MAX_MOVES)
        stack[top] = stack[-1]
        deal(p, top, minds[0].moves, seed)
        for seat in range(2):
            forget(minds[seat])
            forget(judges[seat])
        solver.salt += 1
        solver.circled, played_on = 0, uniform(seed) < PLAY_ON_SHARE
        while not is_over(p) and end < full:
            if not p.table and is_open(p):
                exact = solve(solver, p, top, top, course.nodes)
                if exact != UNSOLVED:
                    set_targets(steps, first, made, exact)
                    first = made
                    if not played_on:
                        break
            seat = to_act(p)
            mind, step = minds[seat], steps[made]
            mind.listed = list_moves(p, seat, mind.moves)
            if mind.listed == 1 and uniform(seed) > IDLE_SHARE:
                play_observed(p, seat, mind.moves[0])
                continue
            move, kept = _turn(course, net, critic, mind, judges[seat], stack, samples[end:], step)
            end, made = end + kept, made + 1
            # The waiting seat cannot tell whether the move is forced, so both kinds count alike.
            if mind.listed == 1 or uniform(seed) < IDLE_SHARE:
                describe(p, 1 - seat, suit_order(p, 1 - seat), mind.planes)
                record(samples[end], p, 1 - seat, mind, 0.0)
                samples[end].target[0] = 1 - step.target[0]
                end += 1
            play_observed(p, seat, move)
            if add_by_lot(p, seat, seed):  # what follows says nothing of the one card alone
                set_targets(steps, first, made, _for(seat, step.estimate[0]))
                first = made
        set_targets(steps, first, made, score(p, top) if is_over(p) else 0.5)
    return int(end), int(made)
