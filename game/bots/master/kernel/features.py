"""A two-seat position as one seat sees it, in planes of 64 bits: the net's input."""

from .jit import Ints, count, inline, jit, lowest, variable
from .rules import HAND_SIZE, TRUMPS, Position, beaters, ranks_of, same_rank
from .tells import NOT_ATTACKED, NOT_DEFENDED, STALE

PLANES = 17
UNSEEN = 2  # the plane of the cards that may be in the other hand or in the stock
_CARD_PLANES = 10


@inline
def unseen_by(p: Position, seat: int) -> int:
    """Nothing once the stock is down to its face-up card: the other hand is then all the rest."""
    face_down = p.in_stock & ~(1 << p.stock[0])
    return int(face_down | p.hands[1 - seat] & ~p.known[1 - seat]) if face_down else 0


@jit
def suit_order(p: Position, seat: int) -> int:
    """Plain suits are alike, so the net sees them sorted. Packs the new shift of each in a byte."""
    mine, unseen = p.hands[seat], unseen_by(p, seat)
    theirs = p.hands[1 - seat] & ~unseen
    a, b, c = (
        _suit_key(mine, theirs, unseen, variable(16)),
        _suit_key(mine, theirs, unseen, variable(32)),
        _suit_key(mine, theirs, unseen, variable(48)),
    )
    first, second, third = (b > a) + (c > a), (a >= b) + (c > b), (a >= c) + (b >= c)
    return (first + 1) << 4 | (second + 1) << 12 | (third + 1) << 20


@inline
def _suit_key(mine: int, theirs: int, unseen: int, shift: int) -> int:
    held = mine >> shift & TRUMPS
    return held << 26 | (theirs >> shift & TRUMPS) << 13 | unseen >> shift & TRUMPS


@inline
def reordered(cards: int, order: int) -> int:
    return (
        cards & TRUMPS
        | (cards >> 16 & TRUMPS) << (order & 63)
        | (cards >> 32 & TRUMPS) << (order >> 8 & 63)
        | (cards >> 48 & TRUMPS) << (order >> 16 & 63)
    )


@inline
def _rank_counts(cards: int) -> int:
    """The ranks held at least once, twice and three times, 16 bits each."""
    a, b, c, d = cards & TRUMPS, cards >> 16 & TRUMPS, cards >> 32 & TRUMPS, cards >> 48
    twice = a & b | c & d | (a | b) & (c | d)
    thrice = a & b & (c | d) | c & d & (a | b)
    return a | b | c | d | twice << 16 | thrice << 32


@inline
def _one_of(value: int, top: int) -> int:
    return 1 << (value if value < top else top)


@jit
def describe(p: Position, seat: int, order: int, planes: Ints) -> None:
    """Works between `make` and `start_next_bout` too, so a pass is judged before the draw."""
    unseen = unseen_by(p, seat)
    mine, theirs, shown = p.hands[seat], p.hands[1 - seat] & ~unseen, p.known[seat]
    attacking = seat == p.attacker
    my_count, their_count = count(mine), count(p.hands[1 - seat])
    taken = p.table if p.taking else 0
    unbeaten = p.unbeaten & ~taken
    table_ranks = same_rank(p.table)
    my_options, their_options = table_ranks, table_ranks
    if attacking:
        their_options = beaters(lowest(unbeaten)) if unbeaten else 0
        if p.transfer and p.table == unbeaten:
            their_options |= table_ranks
    elif unbeaten:
        my_options = beaters(lowest(unbeaten))
    planes[8], planes[9] = mine & my_options, (theirs | unseen) & their_options
    room = min(p.limit - p.attacks, count(p.hands[p.defender]) - count(p.unbeaten))
    if attacking:
        theirs, their_count = theirs | taken, their_count + count(taken)
    else:
        mine, shown, my_count = mine | taken, shown | taken, my_count + count(taken)

    planes[0], planes[1], planes[UNSEEN], planes[3] = mine, theirs, unseen, unbeaten
    planes[4] = shown if unseen else 0
    planes[5] = unseen & p.tells[1 - seat, NOT_DEFENDED]
    planes[6] = unseen & p.tells[1 - seat, NOT_ATTACKED]
    planes[7] = unseen & p.tells[1 - seat, STALE]
    for plane in range(_CARD_PLANES):
        planes[plane] = reordered(planes[plane], order)
    beaten = p.table & ~taken & ~unbeaten
    planes[10] = _rank_counts(mine) | ranks_of(p.table) << 48
    planes[11] = _rank_counts(theirs) | (_rank_counts(theirs | unseen) >> 16 & TRUMPS) << 48
    planes[12] = reordered(beaten, order)

    # The draw, were the bout to end now.
    stock = count(p.in_stock)
    my_need, their_need = max(0, HAND_SIZE - my_count), max(0, HAND_SIZE - their_count)
    my_draw = min(my_need, stock if attacking else max(0, stock - their_need))
    their_draw = min(their_need, stock - my_draw)
    left = stock - my_draw - their_draw
    last_card = 1 if left else 0
    if stock and not left:
        last_card = 2 if my_draw and not (attacking and their_draw) else 3

    stage = 0 if not p.table else 1 if p.taking else 2 if unbeaten else 3
    beaten_off = not p.table and p.passed != 0 and not p.taking
    phase = 2 * stage + (attacking != beaten_off)
    planes[13] = (
        _one_of(my_count + my_draw, 17)
        | _one_of(their_count + their_draw, 17) << 18
        | 1 << 36 + my_draw
        | 1 << 43 + their_draw
        | (1 << 50 + p.stock[0] if stock else 0)
    )
    planes[14] = (
        _one_of(left, 25)
        | 1 << 26 + last_card
        | _one_of(count(mine & TRUMPS), 7) << 30
        | _one_of(count(theirs & TRUMPS), 5) << 38
        | _one_of(count(unseen & TRUMPS), 7) << 44
        | (1 << 52 + max(0, room) if p.table else 0)
        | (1 << 59 + attacking if count(unbeaten) > 1 else 0)
    )
    planes[15] = _one_of(left + (stock > 0), 7) << 8 * phase
    lead = max(-7, min(7, my_count + my_draw - their_count - their_draw))
    planes[16] = (
        1 << 8 * p.transfer + phase
        | 1 << 16 + 15 * (left > 0) + lead + 7
        | _one_of(count(p.hands[1 - seat] & unseen), 6) << 46
        | _one_of(p.attacks, 6) << 53
    )
