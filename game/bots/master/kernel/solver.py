"""Exact play for two seats once nothing is hidden: the stock holds at most its face-up card."""

from typing import Annotated

import numpy as np

from .jit import Ints, count, inline, jit, lowest, variable
from .rules import (
    ATTACK,
    DEFEND,
    IDLE_BOUTS_TO_DRAW,
    KIND,
    PASS,
    TAKE,
    TRANSFER,
    Position,
    attack_cards,
    beaters,
    cheapest,
    is_over,
    play,
    to_act,
    transfer_cards,
)

UNSOLVED = -1.0
SLOW_WIN = 1e-4  # taken off a win for each longer run of takes that it needs
_MEMO_BITS = 16
NO_MOVE = -1


class Solver:
    memo: Annotated[Ints, "i8", 1 << _MEMO_BITS]  # a hash, with the answer in its lowest bit
    salt: int  # a new one empties the memo
    nodes: int
    give_up_at: int
    winner: int  # the question is whether this seat can force a win
    draw_at: int  # so many takes in a row count as a draw
    circled: int  # whether any line ran into `draw_at`


@inline
def is_open(p: Position) -> bool:
    return bool(count(p.playing) == 2 and count(p.in_stock) <= 1)


@inline
def _mix(key: int, bits: int) -> int:
    mixed = np.uint64(key ^ bits) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(mixed ^ mixed >> np.uint64(29)))


@inline
def _key(s: Solver, p: Position) -> int:
    key = _mix(_mix(1, s.draw_at << 48), p.hands[p.attacker])
    key = _mix(_mix(key, key >> 32), p.hands[p.defender])
    rest = (p.idle_bouts * p.transfer * 8 + p.limit) * 2 + (s.winner == p.attacker)
    return _mix(_mix(key, rest << 13), p.in_stock) & ~1


@jit
def _wins(s: Solver, stack: list[Position], at: int, last: int) -> bool:
    """Whether `s.winner` can force a win after the move `last`. Means nothing once given up."""
    p = stack[at]
    s.nodes += 1
    if at + 1 == len(stack):
        s.nodes = max(s.nodes, s.give_up_at + 1)
    if s.nodes > s.give_up_at:
        return False
    key = slot = variable(0)
    if not p.table:
        if is_over(p) or p.idle_bouts >= s.draw_at:
            s.circled |= count(p.playing) == 2
            return bool(count(p.playing) == 1 and not p.playing >> s.winner & 1)
        key = _key(s, p)
        slot = key >> 40 & (1 << _MEMO_BITS) - 1
        key ^= s.salt << 1  # not the slot, or earlier questions would sway the work on this one
        if s.memo[slot] & ~1 == key:
            return bool(s.memo[slot] & 1)

    seat = to_act(p)
    kind, transfers, give_up = ATTACK, variable(0), PASS if p.table else NO_MOVE
    if seat == p.defender:
        transfers = transfer_cards(p)
    # Cards may be led together, which matters only if the defender could transfer.
    adding = transfers != 0 and last != NO_MOVE and last & KIND == ATTACK
    if adding:
        seat, transfers, give_up = p.attacker, 0, NO_MOVE
    if seat == p.defender:
        target = lowest(p.unbeaten)  # the order of defences makes no difference
        kind, cards, give_up = DEFEND | target << 6, p.hands[seat] & beaters(target), TAKE
    else:
        cards = attack_cards(p, seat)
        if p.taking and last != NO_MOVE and last & KIND == ATTACK:
            cards &= -(1 << (last & 63))  # nor does the order of cards given to a taker

    wanted = seat == s.winner
    found = adding and _wins(s, stack, at, variable(NO_MOVE)) == wanted
    while not found and (transfers or cards or give_up != NO_MOVE):
        if transfers:
            move = TRANSFER | cheapest(transfers)
            transfers ^= 1 << (move & 63)
        elif cards:
            move = kind | cheapest(cards)
            cards ^= 1 << (move & 63)
        else:
            move, give_up = give_up, NO_MOVE
        stack[at + 1] = stack[at]
        play(stack[at + 1], seat, move)
        found = _wins(s, stack, at + 1, move) == wanted
    if not p.table and s.nodes <= s.give_up_at:
        s.memo[slot] = key | (found == wanted)
    return found == wanted


@jit
def solve(s: Solver, stack: list[Position], at: int, seat: int, last: int, nodes: int) -> float:
    """The seat's score with best play, or UNSOLVED if `nodes` are too few.

    If the `last` move was a lead, the attacker can still lay more cards with it.
    """
    p = stack[at]
    s.give_up_at = s.nodes + nodes
    last = variable(NO_MOVE) if p.taking else last
    # Transfers let a game circle. Short horizons come first: they are quick, and do not dawdle.
    for horizon, draw_at in enumerate((8, 20, IDLE_BOUTS_TO_DRAW)):
        if draw_at < IDLE_BOUTS_TO_DRAW and (not p.transfer or draw_at <= p.idle_bouts):
            continue
        s.draw_at = draw_at
        for winner in (seat, 1 - seat):
            s.winner = winner
            wins = _wins(s, stack, at, last)
            if s.nodes > s.give_up_at:
                return UNSOLVED
            if wins:
                return 1.0 - SLOW_WIN * horizon * p.transfer if winner == seat else 0.0
        if not s.circled:
            break
    return 0.5
