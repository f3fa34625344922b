"""From a seat's view to the kernel's bit masks."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from game.engine import Card, Kind, Move, Rules, SeatView, full_deck, rank_of, suit_of
from game.engine.moves import parse_seat_move

from .kernel import rules
from .kernel.jit import Ints

_KINDS = {
    Kind.ATTACK: rules.ATTACK,
    Kind.DEFEND: rules.DEFEND,
    Kind.TRANSFER: rules.TRANSFER,
    Kind.TAKE: rules.TAKE,
    Kind.PASS: rules.PASS,
}
KNOWN_SWITCHES = {"transfer", "first_bout_five", "neighbours_only", "throw_in_turn"}
_REMEMBERED_MOVES = 120  # older moves tell nothing about a hand


class UnknownRule(Exception):
    pass


def knows(rules: Rules) -> bool:
    return KNOWN_SWITCHES.issuperset(rules.switched_on)


@cache
def card_numbers(trump_suit: str) -> dict[Card, int]:
    suits = sorted("SHDC", key=lambda suit: suit != trump_suit)
    return {card: 16 * suits.index(suit_of(card)) + rank_of(card) - 2 for card in full_deck(52)}


def encode_move(move: Move, trump_suit: str) -> int:
    numbers = card_numbers(trump_suit)
    return _KINDS[move.kind] | numbers.get(move.target, 0) << 6 | numbers.get(move.card, 0)


def encode_history(view: SeatView) -> Ints:
    suit = view.trump_suit
    lines = view.history[-_REMEMBERED_MOVES:] if view.seats == 2 else ()
    return np.array([_encode_line(line, suit) for line in lines], np.int64)


@cache
def _encode_line(line: str, trump_suit: str) -> int:
    seat, move = parse_seat_move(line)
    return 2 * encode_move(move, trump_suit) + seat


def encode_view(view: SeatView, idle_bouts: int, p: rules.Position) -> None:
    """Puts the unseen cards in the hidden places in the deck's order, for the kernel to redeal."""
    if not knows(view.rules):
        raise UnknownRule(f"the kernel cannot play by {view.rules}")
    numbers = card_numbers(view.trump_suit)

    def mask(cards: Iterable[Card]) -> int:
        return sum(1 << numbers[card] for card in cards)

    hands = [view.hand if seat == view.seat else known for seat, known in enumerate(view.known)]
    face_up = [view.trump] if view.stock else []
    seen = set(face_up).union(view.table_cards, view.discard, *hands)
    unseen = [card for card in full_deck(view.rules.deck) if card not in seen]
    for seat, count in enumerate(view.counts):
        hidden = count - len(hands[seat])
        hands[seat], unseen = (*hands[seat], *unseen[:hidden]), unseen[hidden:]
    stock = face_up + unseen
    if len(stock) != view.stock or tuple(map(len, hands)) != view.counts:
        raise ValueError("the view's cards do not add up")  # the kernel checks no bounds

    seats = view.playing  # renumbered from 0, so that the last two of a crowd are a two-seat game
    empty = [0] * (6 - len(seats))
    p.hands[:] = [mask(hands[seat]) for seat in seats] + empty
    p.known[:] = [mask(view.known[seat]) for seat in seats] + empty
    p.tells[:] = 0
    p.stock[0] = numbers[view.trump]
    p.stock[: len(stock)] = [numbers[card] for card in stock]
    p.in_stock, p.unbeaten, p.table = mask(stock), mask(view.unbeaten), mask(view.table_cards)
    p.attacks, p.limit, p.taking = len(view.table), view.limit, view.taking
    p.playing = (1 << len(seats)) - 1
    p.passed = sum(1 << seats.index(seat) for seat in view.passed)
    p.opener, p.attacker, p.defender = map(seats.index, (view.opener, view.attacker, view.defender))
    p.idle_bouts = idle_bouts
    p.transfer, p.neighbours_only = view.rules.transfer, view.rules.neighbours_only
