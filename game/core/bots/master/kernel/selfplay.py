"""Games of a net against itself, and what its estimates should have been."""

from typing import Annotated

from .features import PLANES, describe
from .jit import Floats, Ints, count, entry, jit, lowest, uniform, variable
from .masks import EVERY_SUIT, TRUMPS, beaters, cheapest, first_seat, same_rank
from .net import RELUCTANCE, Mind, Net, best_move, describe_after, evaluate, forget, sigmoid
from .rules import (
    ATTACK,
    DEFEND,
    HAND_SIZE,
    PASS,
    TAKE,
    TRANSFER,
    Position,
    attack_cards,
    give_roles,
    is_over,
    is_settled,
    list_moves,
    score,
    side,
    to_act,
    transfer_cards,
)
from .sight import other_hands, reordered, suit_order
from .solver import UNSOLVED, Solver, is_open, solve
from .tells import play_observed

TRACE = 0.65  # the lambda of TD(lambda)
PAIR_CHANCE = 0.08  # people lead several cards at once, so the net has to meet that
IDLE_SHARE = 0.4  # of the positions in which a seat has no choice, those that it learns from
PLAY_ON_SHARE = 0.3  # of solved endgames, those that are played all the same
MIXED_SHARE = 0.3  # of larger tables, those where some seats follow the rule of thumb
MAX_GAME_SAMPLES = 1000
_KINGS_AND_ACES = (3 << 11) * EVERY_SUIT


class Sample:
    planes: Annotated[Ints, "i8", PLANES]
    in_hands: int
    seat: int
    estimate: Annotated[Floats, "f4", 1]
    target: Annotated[Floats, "f4", 1]


class Course:
    """What to play."""

    games: int
    crowded: int
    nodes: int  # for the solver, at each bout with nothing hidden
    exploration: Annotated[float, "f8"]
    seed: Annotated[Ints, "i8", 1]


@jit
def deal(p: Position, crowded: int, cards: Ints, seed: Ints) -> None:
    """Mostly the usual game, with enough of each option to play it well."""
    p.seats, lot = 2, uniform(seed)
    if crowded:
        p.teams = lot < 0.36
        p.seats = 4 if 0.08 < lot < 0.55 else 3 if lot > 0.76 else 5 if lot > 0.7 else 6
        p.neighbours_only = uniform(seed) < 0.12
    lot = uniform(seed)
    size = 24 if lot < 0.05 and p.seats <= 4 else 52 if lot > 0.95 else 36
    p.transfer = uniform(seed) < (0.3 if crowded else 0.45)
    p.show_trump, p.barred = uniform(seed) < 0.2, uniform(seed) < 0.15
    p.no_draws = uniform(seed) < 0.15
    p.limit = 5 if uniform(seed) < 0.1 else 6
    for index in range(size):
        other = int(uniform(seed) * (index + 1))
        cards[index] = cards[other]
        cards[other] = 16 * (index % 4) + 12 - index // 4
    trump_suit, leader, low = cards[0] & 48, 0, 16
    for index in range(size):
        card, seat = cards[index] ^ trump_suit, index % p.seats
        if index < size - p.seats * HAND_SIZE:
            p.stock[index] = card
            p.in_stock |= 1 << card
        else:
            p.hands[seat] |= 1 << card
            p.known[seat] |= (index == 0) << card
            leader, low = (seat, card) if card < low else (leader, low)
    p.playing = (1 << p.seats) - 1
    give_roles(p, leader if uniform(seed) < 0.8 else int(uniform(seed) * p.seats))


@jit
def _rule_of_thumb(p: Position, seat: int) -> int:
    """A plain player. With nobody but itself to meet, a net could learn habits that suit both."""
    if seat != p.defender:
        cards = attack_cards(p, seat)
        if p.table and p.in_stock:
            cards &= ~(TRUMPS | _KINGS_AND_ACES) if count(p.in_stock) > 4 else ~TRUMPS
        elif p.taking and count(p.hands[seat]) > 2:
            cards &= ~TRUMPS
        return ATTACK | cheapest(cards) if cards else PASS
    transfers = transfer_cards(p)
    if transfers & ~TRUMPS:
        return TRANSFER | cheapest(transfers)
    target = lowest(p.unbeaten)
    cards = p.hands[seat] & beaters(target)
    if cards:
        safe = cards & same_rank(p.table) & ~TRUMPS
        return int(DEFEND | target << 6 | cheapest(safe if safe else cards))
    return TRANSFER | cheapest(transfers) if transfers else TAKE


@jit
def add_by_lot(p: Position, seat: int, seed: Ints) -> bool:
    """Now and then lays a second attack with the one just made. Returns whether it did."""
    adding = p.table != 0 and seat == p.attacker and to_act(p) == p.defender
    extra = attack_cards(p, seat) & ~TRUMPS if adding else 0
    if not extra or uniform(seed) >= PAIR_CHANCE:
        return False
    play_observed(p, seat, ATTACK | cheapest(extra))
    return True


@jit
def record(sample: Sample, p: Position, seat: int, mind: Mind, odds: float) -> None:
    for plane in range(PLANES):
        sample.planes[plane] = mind.planes[plane]
    sample.in_hands = reordered(other_hands(p, seat), suit_order(p, seat))
    sample.seat = seat
    sample.estimate[0] = sigmoid(odds)


@jit
def _set_targets(samples: list[Sample], first: int, end: int, p: Position, exact: float) -> None:
    """Random moves count too: if only the others' did, every seat would love a long game.

    `exact` is the attacker's score, for a game that is not over.
    """
    for seat in range(p.seats):
        allies = side(p, seat)
        target = exact if allies >> p.attacker & 1 else 1 - exact
        target = score(p, seat) if is_settled(p, seat) else target
        for index in range(end - 1, first - 1, -1):
            sample = samples[index]
            if sample.seat == seat:
                sample.target[0] = target
                allies = 1 << seat  # a partner's estimate will do only once this seat is out
            if allies >> sample.seat & 1:
                target = TRACE * target + (1 - TRACE) * sample.estimate[0]


@entry
def self_play(
    course: Course,
    net: Net,
    minds: list[Mind],
    solver: Solver,
    stack: list[Position],
    samples: list[Sample],
) -> int:
    """Returns the number of samples written. The last place on the stack must be blank."""
    end = top = variable(0)
    p, seed = stack[top], course.seed
    for _ in range(course.games):
        first, full = end, min(end + MAX_GAME_SAMPLES, len(samples)) - 2
        stack[top] = stack[-1]
        deal(p, course.crowded, minds[0].moves, seed)
        plain = int(64 * uniform(seed)) if course.crowded and uniform(seed) < MIXED_SHARE else 0
        for seat in range(p.seats):
            forget(minds[seat])
            minds[seat].reluctance = RELUCTANCE
        solver.salt += 1
        solver.circled, played_on = 0, uniform(seed) < PLAY_ON_SHARE
        while not is_over(p) and end < full:
            if not p.table and is_open(p):
                exact = solve(solver, p, p.attacker, top, course.nodes)
                if exact != UNSOLVED:
                    _set_targets(samples, first, end, p, exact)
                    first = end
                    if not played_on:
                        break
            seat = to_act(p)
            mind, learns = minds[seat], not plain >> seat & 1
            chosen = best_move(net, mind, stack, top, seat) if learns else -1
            if uniform(seed) < course.exploration:
                chosen = int(uniform(seed) * list_moves(p, seat, mind.moves))
            move = mind.moves[chosen] if chosen >= 0 else _rule_of_thumb(p, seat)
            if learns and (mind.listed > 1 or uniform(seed) < IDLE_SHARE):
                describe_after(stack, top, seat, move, mind)
                odds = mind.odds[chosen] if mind.listed > 1 else evaluate(net, mind)
                record(samples[end], p, seat, mind, odds)
                end += 1
            play_observed(p, seat, move)
            if is_over(p):
                break

            add_by_lot(p, seat, seed)
            # A seat that waits learns its chances too, for the search and for the coach's chart.
            waiting = p.playing & ~plain & ~(1 << to_act(p))
            if waiting and (not p.table or uniform(seed) < IDLE_SHARE):
                seat = first_seat(waiting, int(uniform(seed) * p.seats))
                describe(p, seat, suit_order(p, seat), minds[seat].planes)
                record(samples[end], p, seat, minds[seat], evaluate(net, minds[seat]))
                end += 1
        _set_targets(samples, first, end, p, 0.5)
    return int(end)
