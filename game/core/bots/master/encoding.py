"""From a seat's view to the kernel's bit masks."""

from collections.abc import Iterable
from functools import cache
from math import log

from game.core.engine import Card, Kind, Move, SeatView, full_deck, rank_of, suit_of
from game.core.engine.moves import parse_seat_move

from .backend import backend
from .hunches import hunches

_KINDS = {
    Kind.ATTACK: backend.rules.ATTACK,
    Kind.DEFEND: backend.rules.DEFEND,
    Kind.TRANSFER: backend.rules.TRANSFER,
    Kind.SHOW: backend.rules.SHOW,
    Kind.TAKE: backend.rules.TAKE,
    Kind.PASS: backend.rules.PASS,
}
# A switch that is added to the engine alone must stop Master, not mislead it.
KNOWN_SWITCHES = {
    *("transfer", "first_bout_five", "neighbours_only", "first_bout_no_transfer"),
    *("show_trump", "throw_in_turn", "no_draws", "teams"),
}
_REMEMBERED_MOVES = 400  # more than nearly any game makes while it has a stock


def kernel_seats(view: SeatView) -> tuple[int, ...]:
    """The seats in the kernel's order. The last two of any table play a two-seat game."""
    return view.playing if len(view.playing) == 2 else tuple(range(view.seats))


@cache
def card_numbers(trump_suit: str) -> dict[Card, int]:
    suits = sorted("SHDC", key=lambda suit: suit != trump_suit)
    return {card: 16 * suits.index(suit_of(card)) + rank_of(card) - 2 for card in full_deck(52)}


def encode_move(move: Move, trump_suit: str) -> int:
    numbers = card_numbers(trump_suit)
    return _KINDS[move.kind] | numbers.get(move.target, 0) << 6 | numbers.get(move.card, 0)


def encode_history(view: SeatView) -> backend.Ints:
    suit = view.trump_suit
    lines = view.history[-_REMEMBERED_MOVES:] if view.seats == 2 else ()
    return backend.ints([_encode_line(line, suit) for line in lines])


@cache
def _encode_line(line: str, trump_suit: str) -> int:
    seat, move = parse_seat_move(line)
    return 2 * encode_move(move, trump_suit) + seat


def encode_hunches(view: SeatView) -> list[float]:
    numbers, odds = card_numbers(view.trump_suit), [0.0] * 64 * backend.rules.MAX_SEATS
    for seat, doubts in enumerate(hunches(view)):
        for card, hunch in doubts.items():
            odds[64 * seat + numbers[card]] = log(hunch)
    return odds


def encode_view(view: SeatView, idle_bouts: int, p: backend.Position) -> None:
    """Puts the unseen cards in the hidden places in the deck's order, for the kernel to redeal."""
    view.rules.require_known(KNOWN_SWITCHES, "the kernel")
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

    seats = kernel_seats(view)
    empty = [0] * (6 - len(seats))
    p.hands[:] = [mask(hands[seat]) for seat in seats] + empty
    p.known[:] = [mask(view.known[seat]) for seat in seats] + empty
    p.tells[:] = 0
    p.stock[0] = numbers[view.trump]
    p.stock[: len(stock)] = [numbers[card] for card in stock]
    p.in_stock, p.unbeaten, p.table = mask(stock), mask(view.unbeaten), mask(view.table_cards)
    p.attacks, p.limit, p.taking = len(view.table), view.limit, view.taking
    p.shown, p.barred = bool(view.shown), view.rules.first_bout_no_transfer and view.first_bout
    p.seats, p.playing = len(seats), sum(1 << seats.index(seat) for seat in view.playing)
    p.passed = sum(1 << seats.index(seat) for seat in view.passed)
    p.opener, p.attacker, p.defender = map(seats.index, (view.opener, view.attacker, view.defender))
    p.teams = view.rules.teams and len(seats) > 2
    p.place = view.place if p.teams else p.defender
    p.idle_bouts = idle_bouts
    p.transfer, p.neighbours_only = view.rules.transfer, view.rules.neighbours_only
    p.show_trump, p.no_draws = view.rules.show_trump, view.rules.no_draws
