"""A position as one seat sees it, in planes of 64 bits: the net's input.

"They" are the next opponent clockwise. With more than two seats, crowd.py adds the others.
"""

from .crowd import CROWD_PLANES, describe_crowd
from .jit import Ints, count, inline, jit, lowest
from .masks import TRUMPS, beaters, next_seat, ranks_of, same_rank
from .rules import Position, side
from .sight import (
    coming_draw,
    from_the_top,
    holding,
    one_of,
    other_hands,
    reordered,
    size_of,
    staying,
    unseen_by,
)
from .tells import NOT_ATTACKED, NOT_DEFENDED, STALE

DUEL_PLANES = 19
PLANES = DUEL_PLANES + CROWD_PLANES
UNSEEN = 2  # the plane of the cards that may be in another hand or in the stock
FITTING = 9  # the plane of the cards that the other side may hold and could lay on this table
_CARD_PLANES = 10


@inline
def rank_counts(cards: int) -> int:
    """The ranks held at least once, twice and three times, 16 bits each."""
    a, b, c, d = cards & TRUMPS, cards >> 16 & TRUMPS, cards >> 32 & TRUMPS, cards >> 48
    twice = a & b | c & d | (a | b) & (c | d)
    thrice = a & b & (c | d) | c & d & (a | b)
    return a | b | c | d | twice << 16 | thrice << 32


@jit
def describe(p: Position, seat: int, order: int, planes: Ints) -> None:
    """Works between `make` and `start_next_bout` too, so a pass is judged before the draw."""
    sizes, left, last_drawer = coming_draw(p)
    rivals = p.playing & ~side(p, seat)
    they = next_seat(rivals & staying(sizes) or rivals, seat)
    unseen, others = unseen_by(p, seat), other_hands(p, seat)
    mine, theirs = holding(p, seat), holding(p, they) & ~unseen
    attacking = seat != p.defender
    taken = p.table if p.taking else 0
    unbeaten = p.unbeaten & ~taken
    answers = beaters(lowest(unbeaten)) if unbeaten else 0
    table_ranks = same_rank(p.table)
    if attacking:
        transfers = table_ranks if p.transfer and not p.barred and p.table == unbeaten else 0
        planes[8] = p.hands[seat] & table_ranks
        planes[FITTING] = (p.hands[p.defender] | unseen) & (answers | transfers)
    else:
        planes[8] = p.hands[seat] & (answers if unbeaten else table_ranks)
        planes[FITTING] = (others | unseen) & table_ranks

    planes[0], planes[1], planes[UNSEEN], planes[3] = mine, theirs, unseen, unbeaten
    planes[4] = p.known[seat] | mine & taken if unseen else 0
    planes[5] = unseen & p.tells[they & 1, NOT_DEFENDED]
    planes[6] = unseen & p.tells[they & 1, NOT_ATTACKED]
    planes[7] = unseen & p.tells[they & 1, STALE]
    for plane in range(_CARD_PLANES):
        planes[plane] = reordered(planes[plane], order)
    planes[10] = rank_counts(mine) | ranks_of(p.table) << 48
    planes[11] = rank_counts(theirs) | (rank_counts(theirs | unseen) >> 16 & TRUMPS) << 48
    planes[12] = reordered(p.table & ~taken & ~unbeaten, order)

    stock, my_size, their_size = count(p.in_stock), size_of(sizes, seat), size_of(sizes, they)
    last_card = 1 if left else 0 if not stock else 2 if last_drawer == seat else 3
    room = min(p.limit - p.attacks, count(p.hands[p.defender]) - count(p.unbeaten))
    stage = 0 if not p.table else 1 if p.taking else 2 if unbeaten else 3
    beaten_off = not p.table and p.passed != 0 and not p.taking
    phase = 2 * stage + (attacking != beaten_off)
    planes[13] = (
        one_of(my_size, 17)
        | one_of(their_size, 17) << 18
        | 1 << 36 + my_size - count(mine)
        | 1 << 43 + their_size - count(holding(p, they))
        | (1 << 50 + p.stock[0] if stock else 0)
    )
    planes[14] = (
        one_of(left, 25)
        | 1 << 26 + last_card
        | one_of(count(mine & TRUMPS), 7) << 30
        | one_of(count(theirs & TRUMPS), 5) << 38
        | one_of(count(unseen & TRUMPS), 7) << 44
        | (1 << 52 + max(0, room) if p.table else 0)
        | (1 << 59 + attacking if count(unbeaten) > 1 else 0)
    )
    planes[15] = one_of(left + (stock > 0), 7) << 8 * phase
    lead = max(-7, min(7, my_size - their_size))
    planes[16] = (
        1 << 8 * p.transfer + phase
        | 1 << 16 + 15 * (left > 0) + lead + 7
        | one_of(count(p.hands[they] & unseen), 6) << 46
        | one_of(p.attacks, 6) << 53
        | (p.transfer * (p.show_trump | p.shown << 1 | p.barred << 2) | p.no_draws << 3) << 60
    )
    live = mine | others | p.in_stock | taken | unbeaten
    planes[17] = reordered(from_the_top(mine, live), order)
    planes[18] = reordered(from_the_top(theirs, live), order)
    if p.seats > 2:
        describe_crowd(p, seat, they, order, unseen, sizes, stage, planes[DUEL_PLANES:])
    else:
        for plane in range(DUEL_PLANES, PLANES):
            planes[plane] = 0
