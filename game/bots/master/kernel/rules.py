"""The rules once more, on bit masks. Tests hold them to the engine move for move.

A card is 16 * suit + rank, with trumps as suit 0 and the two as rank 0. A set of cards, or of
seats, is a bit mask. A move is its kind + 64 * the card that it beats + the card played.
"""

from typing import Annotated

from .jit import Ints, count, inline, jit, lowest, variable

ATTACK, DEFEND, TRANSFER, TAKE, PASS = (kind << 12 for kind in range(5))
KIND = 7 << 12
TRUMPS = (1 << 13) - 1
EVERY_SUIT = 1 | 1 << 16 | 1 << 32 | 1 << 48
HAND_SIZE = 6
MAX_ATTACKS = 6
MAX_MOVES = 160  # six unbeaten cards with at most 25 answers each, transfers, and take
IDLE_BOUTS_TO_DRAW = 50


class Position:
    hands: Annotated[Ints, "i8", 6]
    known: Annotated[Ints, "i8", 6]  # cards that all saw go into each hand
    tells: Annotated[Ints, "i8", (2, 3)]  # see tells.py
    stock: Annotated[Ints, "i1", 56]  # drawn from the end; the face-up trump is first
    in_stock: int  # the same cards as a mask
    unbeaten: int
    table: int  # every card on it, beaten or not
    attacks: int
    limit: int
    taking: int
    playing: int
    passed: int
    opener: int
    attacker: int
    defender: int
    idle_bouts: int
    transfer: int
    neighbours_only: int


@inline
def beaters(card: int) -> int:
    higher = (TRUMPS << (card & 48)) & -(2 << card)
    return higher if card < 16 else higher | TRUMPS


@inline
def ranks_of(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & TRUMPS


@inline
def same_rank(cards: int) -> int:
    return ranks_of(cards) * EVERY_SUIT


@inline
def cheapest(cards: int) -> int:
    """Plain before trump, then by rank."""
    plain = cards & ~TRUMPS
    return int(lowest(plain & EVERY_SUIT << lowest(ranks_of(plain)) if plain else cards))


@inline
def next_seat(seats: int, after: int) -> int:
    later = seats & -(2 << after)
    return int(lowest(later if later else seats))


@inline
def is_over(p: Position) -> bool:
    return p.playing & (p.playing - 1) == 0 or p.idle_bouts >= IDLE_BOUTS_TO_DRAW


@inline
def score(p: Position, seat: int) -> float:
    """At the end: 0 for the fool, a half for a seat that draws, otherwise 1."""
    if count(p.playing) == 1:
        return 0.0 if p.playing >> seat & 1 else 1.0
    return 0.5 if not p.playing or p.playing >> seat & 1 else 1.0


@inline
def waiting_throwers(p: Position) -> int:
    seats = p.playing & ~(1 << p.defender)
    if p.neighbours_only:
        right = left = next_seat(seats, p.defender)
        for _ in range(count(seats) - 1):
            right = next_seat(seats, right)
        seats = 1 << left | 1 << right | 1 << p.attacker
    return seats & ~p.passed


@inline
def to_act(p: Position) -> int:
    if p.unbeaten and not p.taking:
        return p.defender
    if not p.passed >> p.attacker & 1:
        return p.attacker
    return next_seat(waiting_throwers(p), p.attacker)


@inline
def transfer_target(p: Position) -> int:
    """The defender itself when there is none."""
    seat = next_seat(p.playing, p.defender)
    while seat != p.defender and not (p.hands[seat] or p.in_stock):
        seat = next_seat(p.playing, seat)
    return seat


@inline
def attack_cards(p: Position, seat: int) -> int:
    if not p.table:
        return int(p.hands[seat])
    if p.attacks >= p.limit or count(p.hands[p.defender]) <= count(p.unbeaten):
        return 0
    return int(p.hands[seat] & same_rank(p.table))


@inline
def transfer_cards(p: Position) -> int:
    if not p.transfer or p.table != p.unbeaten or p.attacks >= p.limit:
        return 0
    target = transfer_target(p)
    if target == p.defender or count(p.hands[target]) <= p.attacks:
        return 0
    return int(p.hands[p.defender] & same_rank(p.table))


@inline
def _list(moves: Ints, listed: int, kind: int, cards: int) -> int:
    while cards:
        moves[listed] = kind | lowest(cards)
        listed += 1
        cards &= cards - 1
    return listed


@jit
def list_moves(p: Position, seat: int, moves: Ints) -> int:
    """Writes the moves of the seat to act, and returns their number."""
    listed = variable(0)
    if seat != p.defender:
        listed = _list(moves, listed, variable(ATTACK), attack_cards(p, seat))
        moves[listed] = PASS
        return int(listed + (p.table != 0))
    targets = p.unbeaten
    while targets:
        target = lowest(targets)
        listed = _list(moves, listed, DEFEND | target << 6, p.hands[seat] & beaters(target))
        targets &= targets - 1
    listed = _list(moves, listed, variable(TRANSFER), transfer_cards(p))
    moves[listed] = TAKE
    return int(listed + 1)


@jit
def make(p: Position, seat: int, move: int) -> bool:
    """The move up to the point where cards are drawn. Returns whether it ended the bout."""
    kind = move & KIND
    if kind == PASS:
        p.passed |= 1 << seat
        if waiting_throwers(p):
            return False
        if p.taking:
            p.hands[p.defender] |= p.table
            p.known[p.defender] |= p.table
        else:
            p.limit = MAX_ATTACKS
        p.table = p.unbeaten = p.attacks = 0
        return True
    if seat == p.defender:
        p.passed = 0
    if kind == TAKE:
        p.taking = 1
        return False
    card = 1 << (move & 63)
    p.hands[seat] &= ~card
    p.known[seat] &= ~card
    p.table |= card
    if kind == DEFEND:
        p.unbeaten &= ~(1 << (move >> 6 & 63))
        return False
    p.unbeaten |= card
    p.attacks += 1
    if kind == TRANSFER:
        p.defender = transfer_target(p)
        p.attacker = seat
    return False


@inline
def _draw(p: Position, seat: int) -> None:
    while p.in_stock and count(p.hands[seat]) < HAND_SIZE:
        card = 1 << p.stock[count(p.in_stock) - 1]
        p.hands[seat] |= card
        p.in_stock ^= card
        if not p.in_stock:
            p.known[seat] |= card
    if not p.hands[seat]:
        p.playing ^= 1 << seat


@jit
def start_next_bout(p: Position) -> None:
    stock_before, seats, seat = p.in_stock, p.playing, p.opener
    for _ in range(count(seats)):
        if seat != p.defender:
            _draw(p, seat)
        seat = next_seat(seats, seat)
    _draw(p, p.defender)
    p.idle_bouts = p.idle_bouts + 1 if p.taking and p.in_stock == stock_before else 0
    if p.playing:
        leads = not p.taking and p.hands[p.defender] != 0
        p.opener = p.attacker = p.defender if leads else next_seat(p.playing, p.defender)
        p.defender = next_seat(p.playing, p.attacker)
    p.taking = p.passed = 0


@inline
def play(p: Position, seat: int, move: int) -> None:
    if make(p, seat, move):
        start_next_bout(p)
