"""Exact play for two seats once nothing is hidden: the stock holds at most its face-up card.

It plays on bare masks, since copying a `Position` for each node would be most of its time. A
test holds it to plain minimax on the engine.
"""

from typing import Annotated

from .jit import Ints, count, inline, jit, lowest, mix, variable
from .masks import beaten_by, beaters, cheapest, ranks_of, same_rank
from .rules import HAND_SIZE, IDLE_BOUTS_TO_DRAW, MAX_ATTACKS, Position, is_over, score, side

UNSOLVED = -1.0
SLOW_WIN = 1e-4  # taken off a win for each longer run of takes that it needs
_MEMO_BITS = 18
# The steps of a bout. In ADD the attacker may lay more cards at once, to rule out a transfer.
ATTACK, ADD, ANSWER, GIVE, END = range(5)
LOST, DRAWN, WON = -1, 0, 1


class Solver:
    memo: Annotated[Ints, "i8", 1 << _MEMO_BITS]  # a hash, the takes left, and the answer
    salt: int  # a new one empties the memo
    nodes: int
    give_up_at: int
    draw_at: int  # so many takes in a row count as a draw
    circled: int  # whether any line ran into `draw_at`
    transfer: int
    show_trump: int
    no_draws: int
    # These change from bout to bout, and are put back on the way out.
    stock: int
    limit: int
    takes_left: int


@inline
def is_open(p: Position) -> bool:
    return bool(count(p.playing) == 2 and count(p.in_stock) <= 1)


@inline
def _runs_out(s: Solver, mine: int, theirs: int) -> bool:
    """Whether the attacker wins by leading cards that must be taken, and then one last rank."""
    last = mine & (beaten_by(theirs) | (same_rank(theirs) if s.transfer else 0))
    safe = mine ^ last
    if s.stock or count(ranks_of(last)) > 1 or count(mine) > s.takes_left:
        return False
    comes_back = s.transfer and count(ranks_of(safe)) < count(safe)
    return bool(not comes_back and count(theirs | safe) > count(last))


@jit
def _worth(
    s: Solver, mine: int, theirs: int, table: int, unbeaten: int, step: int, spent: int, need: int
) -> int:
    """The attacker's result, sure only as to whether it reaches `need`, unless it is not DRAWN.

    `spent` has the cards that need no second try: a trump that was shown, and in GIVE, where the
    order makes no difference, those already considered. Means nothing once given up.
    """
    s.nodes += 1
    if s.nodes > s.give_up_at:
        return DRAWN
    none, attack, answer, end = variable(0), variable(ATTACK), variable(ANSWER), variable(END)

    if step == END:
        before = s.stock, s.limit, s.takes_left
        if unbeaten:
            theirs, s.takes_left = theirs | table, s.takes_left - 1
        else:
            s.limit, s.takes_left = MAX_ATTACKS, s.draw_at
        if s.stock and min(count(mine), count(theirs)) < HAND_SIZE:
            drawn = s.stock if count(mine) < HAND_SIZE else 0
            mine, theirs = mine | drawn, theirs | s.stock ^ drawn
            s.stock, s.takes_left = 0, s.draw_at
        if not mine or not theirs:
            best = LOST if mine else WON if theirs or s.no_draws else DRAWN
        elif s.takes_left <= 0:
            best, s.circled = DRAWN, 1
        elif unbeaten:
            best = _worth(s, mine, theirs, none, none, attack, none, need)
        else:
            best = -_worth(s, theirs, mine, none, none, attack, none, 1 - need)
        s.stock, s.limit, s.takes_left = before
        return best

    attacks = count(table) + count(unbeaten) >> 1
    transfers = shows = none
    if s.transfer and table == unbeaten and step in (ADD, ANSWER):
        if attacks < min(s.limit, count(mine)):
            transfers = theirs & same_rank(table)
        if s.show_trump and attacks <= count(mine):
            shows = theirs & ranks_of(table) & ~spent

    if step == ANSWER or (step == ADD and not transfers | shows):
        best = WON
        while transfers and best >= need:
            card = 1 << cheapest(transfers)
            transfers ^= card
            laid = table | card
            best = min(best, -_worth(s, theirs ^ card, mine, laid, laid, answer, spent, 1 - need))
        if shows and best >= need:
            best = min(best, -_worth(s, theirs, mine, table, table, answer, shows, 1 - need))
        target = lowest(unbeaten)  # the order of defences makes no difference
        cards, left = theirs & beaters(target), unbeaten ^ 1 << target
        harmless = ~same_rank(mine) | same_rank(table)
        while cards and best >= need:
            card = 1 << cheapest(cards & harmless or cards)
            cards ^= card
            then = answer if left else attack
            best = min(best, _worth(s, mine, theirs ^ card, table | card, left, then, none, need))
        if best >= need:
            best = min(best, _worth(s, mine, theirs, table, unbeaten, variable(GIVE), none, need))
        return best

    best, cards, key, slot = LOST, mine, none, none
    takes = s.takes_left * s.transfer
    if not table:
        if _runs_out(s, mine, theirs):
            return WON
        key = mix(mix(s.draw_at << 56 | s.limit << 13, mine), s.stock)
        key = mix(mix(key, key >> 32), theirs)
        slot = key >> 40 & (1 << _MEMO_BITS) - 1
        key = (key ^ s.salt << 8) & ~255  # not the slot, or earlier questions would sway this one
        if s.memo[slot] & ~255 == key:
            # A win holds with more takes left, and the lack of one with fewer.
            found, then = s.memo[slot] & 3, s.memo[slot] >> 2 & 63
            if found >= 2 and takes >= then:
                return WON if found == 3 else LOST
            if found == need and takes <= then:
                return DRAWN
    elif attacks < s.limit and count(theirs) > count(unbeaten):
        cards &= same_rank(table) & ~(spent if step == GIVE else 0)
    else:
        cards = none

    if step == ADD:
        best = _worth(s, mine, theirs, table, unbeaten, answer, spent, need)
    then = variable(GIVE) if step == GIVE else variable(ADD)
    while cards and best < need:
        card = 1 << cheapest(cards)
        cards ^= card
        spent |= card if step == GIVE else 0
        laid = table | card
        best = max(best, _worth(s, mine ^ card, theirs, laid, unbeaten | card, then, spent, need))
    if table and step != ADD and best < need:
        best = max(best, _worth(s, mine, theirs, table, unbeaten, end, none, need))
    if not table and s.nodes <= s.give_up_at:
        s.memo[slot] = key | takes << 2 | (need if best == DRAWN else 3 if best == WON else 2)
    return best


@jit
def solve(s: Solver, p: Position, seat: int, just_led: int, nodes: int) -> float:
    """The score of the seat's side with best play, or UNSOLVED if `nodes` are too few.

    If it has `just_led`, the attacker can still lay more cards with that one.
    """
    if is_over(p):
        return score(p, seat)
    s.give_up_at = s.nodes + nodes
    s.transfer, s.show_trump, s.no_draws = p.transfer, p.show_trump, p.no_draws
    s.stock, s.limit = p.in_stock, p.limit
    mine, theirs = p.hands[p.attacker], p.hands[p.defender]
    step = GIVE if p.taking else ATTACK if not p.unbeaten else ADD if just_led else ANSWER
    spent = ranks_of(p.table) if p.shown and step in (ADD, ANSWER) else 0
    attacking = side(p, seat) >> p.attacker & 1
    # Transfers let a game circle. Short horizons come first: they are quick, and do not dawdle.
    for horizon, draw_at in enumerate((8, 20, IDLE_BOUTS_TO_DRAW)):
        if draw_at < IDLE_BOUTS_TO_DRAW and (not p.transfer or draw_at <= p.idle_bouts):
            continue
        s.draw_at, s.takes_left = draw_at, draw_at - p.idle_bouts
        for need in range(WON, LOST, -1):
            worth = _worth(s, mine, theirs, p.table, p.unbeaten, step, spent, need)
            if s.nodes > s.give_up_at:
                return UNSOLVED
            if worth != DRAWN:
                wins = (worth == WON) == attacking
                return 1.0 - SLOW_WIN * horizon * p.transfer if wins else 0.0
        if not s.circled:
            break
    return 0.5
