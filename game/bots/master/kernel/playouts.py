"""Guesses at the hidden cards, and plays a guess forward."""

import math

from .features import describe, reordered, suit_order
from .jit import Floats, Ints, count, jit, lowest, uniform
from .net import Mind, Net, believe, best_move, describe_after, evaluate, sigmoid
from .rules import (
    ATTACK,
    DEFEND,
    EVERY_SUIT,
    PASS,
    TAKE,
    TRANSFER,
    TRUMPS,
    Position,
    attack_cards,
    beaters,
    cheapest,
    is_over,
    list_moves,
    play,
    same_rank,
    score,
    to_act,
    transfer_cards,
)

_KINGS_AND_ACES = (3 << 11) * EVERY_SUIT
_WHIM = 0.04  # the share of random moves, so that no plan counts on how others will play


@jit
def read_beliefs(net: Net, mind: Mind, p: Position, seat: int, odds: Floats) -> None:
    """The log odds of each card being in the other hand, by the position last evaluated."""
    believe(net, mind)
    order = suit_order(p, seat)
    for card in range(64):
        odds[card] = mind.belief[lowest(reordered(1 << card, order)) & 63]


@jit
def redeal(p: Position, seat: int, odds: Floats, cards: Ints, keys: Floats, seed: Ints) -> None:
    """Deals anew all that the seat cannot see. Cards with higher odds go to hands more often."""
    face_up = p.in_stock & 1 << p.stock[0]
    hidden = p.in_stock ^ face_up
    for other in range(6):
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
    for other in range(6):
        if other != seat:
            wanted = count(p.hands[other] & ~p.known[other])
            p.hands[other] = p.known[other]
            for _ in range(wanted):
                total -= 1
                p.hands[other] |= 1 << cards[total]
    p.in_stock = face_up
    for size in range(total):
        place = 1 + int(uniform(seed) * (size + 1))
        p.stock[size + 1] = p.stock[place]
        p.stock[place] = cards[size]
        p.in_stock |= 1 << cards[size]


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
def rule_of_thumb(p: Position, seat: int) -> int:
    """A sound move at almost no cost, from the seat's own cards."""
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
    target = cheapest(p.unbeaten)
    cards = p.hands[seat] & beaters(target)
    if cards:
        safe = cards & same_rank(p.table) & ~TRUMPS
        return DEFEND | target << 6 | cheapest(safe if safe else cards)
    return TRANSFER | cheapest(transfers) if transfers else TAKE


@jit
def play_out(p: Position, seat: int, moves: Ints, seed: Ints) -> tuple[float, int]:
    """The seat's score if all go by the rule of thumb, and the number of moves that took."""
    played = 1
    while not is_over(p) and p.playing >> seat & 1:
        mover = to_act(p)
        luck = uniform(seed) / _WHIM
        if luck < 1:
            play(p, mover, moves[int(luck * list_moves(p, mover, moves))])
        else:
            play(p, mover, rule_of_thumb(p, mover))
        played += 1
    return score(p, seat) if is_over(p) else 1.0, played
