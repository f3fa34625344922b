"""Guesses at the other hand in a two-seat game, each weighted by how well it explains its moves.

A hand is as likely as the net would have been to play this bout and the last one as that seat did.
What went before is left to the net's beliefs.
"""

import math

from .features import describe
from .jit import Ints, count, inline, jit, lowest, uniform, variable
from .job import MAX_GUESSES, Job
from .net import Mind, Net, best_move, describe_after, evaluate
from .playouts import read_beliefs
from .rules import DEFEND, HAND_SIZE, KIND, TAKE, Position, give_roles, to_act
from .sight import suit_order, unseen_by
from .tells import play_observed

DOUBT = 0.35  # a move so far behind the net's best, in log odds, is made e times less often
WHIM = 0.05  # the share of moves that are put down to no reason at all
GUESS_WORK = 4000  # one guess for so much of the job's work; making it takes about a seventh
FEWEST_GUESSES = 48  # fewer would say less than the net's beliefs do
SWAPS = 30  # between two guesses
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly between 0 and 1
_WORK, _LAST_BOUT, _THIS_BOUT = 2, 4, 5  # places on the stack


@inline
def _hidden(p: Position, seat: int) -> int:
    return int(p.hands[seat] & ~p.known[seat])


@inline
def _card(line: int) -> int:
    """The card that a line of the history lays or shows, as a mask."""
    return 1 << (line >> 1 & 63) if line >> 1 < TAKE else 0


@jit
def _give(p: Position, seat: int, cards: int) -> bool:
    """Swaps hidden cards about until the seat holds these. Returns whether it can."""
    while cards & ~p.hands[seat]:
        card, spare = lowest(cards & ~p.hands[seat]), _hidden(p, seat) & ~cards
        if not spare or not (_hidden(p, 1 - seat) | p.in_stock ^ 1 << p.stock[0]) >> card & 1:
            return False
        pair = 1 << card | 1 << lowest(spare)
        p.hands[seat] ^= pair
        if p.in_stock >> card & 1:
            p.in_stock ^= pair
            for place in range(count(p.in_stock)):
                p.stock[place] = lowest(spare) if p.stock[place] == card else p.stock[place]
        else:
            p.hands[1 - seat] ^= pair
    return True


@jit
def _deal_anew(p: Position, history: Ints) -> None:
    """Puts every card that is live or was played back into some first deal."""
    cards = p.hands[0] | p.hands[1] | p.in_stock
    for line in history:
        cards |= _card(line)
    cards ^= 1 << p.stock[0]
    p.in_stock = 1 << p.stock[0]
    p.table = p.unbeaten = p.attacks = p.taking = p.shown = p.passed = p.idle_bouts = 0
    for seat in range(2):
        p.hands[seat] = p.known[seat] = p.tells[seat, 0] = p.tells[seat, 1] = p.tells[seat, 2] = 0
    for dealt in range(count(cards)):
        if dealt < 2 * HAND_SIZE:
            p.hands[dealt & 1] |= 1 << lowest(cards)
        else:
            p.stock[count(p.in_stock)] = lowest(cards)
            p.in_stock |= 1 << lowest(cards)
        cards &= cards - 1
    give_roles(p, history[0] & 1)


@jit
def _retrace(stack: list[Position], history: Ints) -> tuple[int, int]:
    """Finds the starts of the last bout and of this one: their positions, and where in `history`.

    Both are -1 if the history does not lead from a deal to this position.
    """
    stack[_WORK] = stack[0]
    now, p, last, this = stack[0], stack[_WORK], 0, 0
    _deal_anew(p, history)
    stack[_LAST_BOUT] = stack[_THIS_BOUT] = stack[_WORK]
    for index, line in enumerate(history):
        seat, move = line & 1, line >> 1
        beats_nothing = move & KIND == DEFEND and not p.unbeaten >> (move >> 6 & 63) & 1
        if count(p.in_stock) < 2 or beats_nothing or not _give(p, seat, _card(line)):
            return -1, -1
        play_observed(p, seat, move)
        if not p.table:
            stack[_LAST_BOUT] = stack[_THIS_BOUT]
            stack[_THIS_BOUT] = stack[_WORK]
            last, this = this, index + 1
    same = p.table == now.table and count(p.in_stock) == count(now.in_stock)
    for seat in range(2):
        same &= p.known[seat] == now.known[seat] and count(p.hands[seat]) == count(now.hands[seat])
    return (last, this) if same else (-1, -1)


@jit
def _laid(start: Position, lines: Ints, seat: int) -> int:
    """The hidden cards that the seat has laid or shown in a bout."""
    cards = 0
    for line in lines:
        cards |= _card(line) if line & 1 == seat else 0
    return int(cards & ~start.known[seat])


@jit
def _likelihood(
    net: Net, mind: Mind, stack: list[Position], start: int, lines: Ints, seat: int, hidden: int
) -> float:
    """Of the seat's moves in a bout, had it begun the bout with these hidden cards."""
    at, likelihood = variable(_WORK), 1.0
    stack[at] = stack[start]
    p = stack[at]
    _give(p, seat, hidden)
    for line in lines:
        mover, move = line & 1, line >> 1
        _give(p, mover, _card(line))
        if mover == seat == to_act(p):
            best, made, total = best_move(net, mind, stack, at, seat), 0.0, 0.0
            for index in range(mind.listed):
                weight = math.exp((mind.odds[index] - mind.odds[best]) / DOUBT)
                made, total = weight if mind.moves[index] == move else made, total + weight
            likelihood *= (1 - WHIM) * made / total + WHIM / mind.listed
        play_observed(p, mover, move)
    return likelihood


@inline
def _first(cards: int, number: int) -> int:
    rest = cards
    for _ in range(number):
        rest &= rest - 1
    return cards ^ rest


@inline
def _swapped(cards: int, pair: int) -> int:
    return cards ^ pair if count(cards & pair) == 1 else cards


@jit
def _read_old_beliefs(job: Job, net: Net, mind: Mind, stack: list[Position], lines: Ints) -> None:
    """As they were when the last bout began. Which of its cards it drew since matters little."""
    at, seat = variable(_WORK), job.seat
    stack[at] = stack[_LAST_BOUT]
    p, cards = stack[at], _laid(stack[at], lines, seat)
    later = stack[0].hands[seat] & unseen_by(p, 1 - seat) & ~cards & ~_laid(p, lines, 1 - seat)
    _give(p, seat, cards | _first(later, count(_hidden(p, seat)) - count(cards)))
    if to_act(p) == seat and len(lines):
        describe_after(stack, at, seat, lines[0] >> 1, mind)
    else:
        describe(p, seat, suit_order(p, seat), mind.planes)
    evaluate(net, mind)
    read_beliefs(net, mind, p, seat, job.odds)


@inline
def _file(job: Job, filed: int, hand: int, weight: float) -> None:
    """Adds a guess. They are kept in order, so that like hands lie together."""
    while filed and job.hands[filed - 1] > hand:
        job.hands[filed], job.weights[filed] = job.hands[filed - 1], job.weights[filed - 1]
        filed -= 1
    job.hands[filed], job.weights[filed] = hand, weight


@jit
def guess_hands(job: Job, net: Net, minds: list[Mind], stack: list[Position], history: Ints) -> int:
    """Fills `job.hands` and `job.weights`, a running total. Returns their number, or 0."""
    guesses, other = min(MAX_GUESSES, job.work // GUESS_WORK), 1 - job.seat
    if not job.guessing or guesses < FEWEST_GUESSES or not len(history):
        return 0
    last, this = _retrace(stack, history)
    if last < 0:
        return 0
    before, since = history[last:this], history[this:]
    _read_old_beliefs(job, net, minds[job.seat], stack, before)
    gone, laid = _laid(stack[_LAST_BOUT], before, other), _laid(stack[_THIS_BOUT], since, other)
    cards = unseen_by(stack[0], job.seat) | laid
    # Its hidden cards when this bout began, and those of them that it kept from the last one.
    held = laid | _first(cards ^ laid, count(_hidden(stack[0], other)))
    kept = _first(held, count(_hidden(stack[_LAST_BOUT], other)) - count(gone))
    number, mind = count(cards), minds[other]
    for place in range(number):
        job.cards[place] = lowest(cards)
        cards &= cards - 1
    for guess in range(guesses):
        for _ in range(SWAPS):  # by Metropolis's rule, so that `kept` follows the old beliefs
            a = job.cards[int(uniform(job.seed) * number)]
            b = job.cards[int(uniform(job.seed) * number)]
            pair = 1 << a ^ 1 << b
            gain = ((kept >> a & 1) - (kept >> b & 1)) * (job.odds[b] - job.odds[a])
            if not laid & ~_swapped(held, pair) and uniform(job.seed) < math.exp(gain):
                held, kept = _swapped(held, pair), _swapped(kept, pair)
        weight = _likelihood(net, mind, stack, variable(_LAST_BOUT), before, other, gone | kept)
        weight *= _likelihood(net, mind, stack, variable(_THIS_BOUT), since, other, held)
        _file(job, guess, held ^ laid, weight)
    for guess in range(1, guesses):
        job.weights[guess] += job.weights[guess - 1]
    return int(guesses)


@jit
def pick_hand(job: Job, guesses: int, deal: float) -> None:
    """Sets `job.odds` so that `redeal` deals one guess.

    As `deal` counts up, each hand gets its share of the deals far sooner than it would by lot.
    """
    turns = deal * _GOLDEN
    lot, guess = (turns - int(turns)) * job.weights[guesses - 1], 0
    while job.weights[guess] < lot:
        guess += 1
    for card in range(64):
        job.odds[card] = 100.0 if job.hands[guess] >> card & 1 else -100.0
