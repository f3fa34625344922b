"""Every card of the deck as one element, in an order that never changes.

A card moves because its classes change: a zone, its place `i` of `n` there, and for an opponent's
card the seat `k`, counted clockwise from the viewer.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.engine import Card, Kind, Move, SeatView, rank_of, suit_of
from game.engine.slots import on_show
from game.table import TableView

from . import art, words

# By trump suit: trumps come last, and colours alternate.
_SUIT_ORDER = {"S": "HCDS", "H": "SDCH", "D": "SHCD", "C": "HSDC"}


class Control(NamedTuple):
    """The button on a card in hand."""

    move: str  # what a tap plays, when there is exactly one such move
    attempt: str  # what a tap tries when there is none, so that the server can say why not


class Piece(NamedTuple):
    slot: int
    place: str
    card: Card = ""  # only when it lies face up
    zone: str = ""
    control: Control | None = None


class Choice(NamedTuple):
    """One of several moves that a card can make: a button over the card to beat, or the slot."""

    move: str
    card: Card
    place: int
    label: str


def sorted_hand(cards: Sequence[Card], trump_suit: str, by_rank: bool = False) -> list[Card]:
    """Trumps come last either way."""
    suits = _SUIT_ORDER[trump_suit]
    if by_rank:
        return sorted(
            cards, key=lambda c: (suit_of(c) == trump_suit, rank_of(c), suits.index(suit_of(c)))
        )
    return sorted(cards, key=lambda card: (suits.index(suit_of(card)), rank_of(card)))


def ways_to_pass_on(cards: SeatView) -> list[Kind]:
    """Each has a slot on the table, after the pairs."""
    return [kind for kind in (Kind.TRANSFER, Kind.SHOW) if any(m.kind == kind for m in cards.legal)]


def choices(cards: SeatView) -> list[Choice]:
    spots = [*(pair.attack for pair in cards.table), *ways_to_pass_on(cards)]
    return [
        Choice(
            str(move),
            move.card,
            spots.index(move.target or move.kind),
            words.move_name(move),
        )
        for move in cards.legal
        if move.card and sum(other.card == move.card for other in cards.legal) > 1
    ]


def markup(view: TableView, hand: list[Card], ks: list[int], advice: Move | None) -> SafeString:
    """`hand` is the viewer's, sorted, and `ks` say where each seat stands."""
    pieces = sorted([*_own_hand(view, hand), *_other_hands(view, ks), *_piles(view)])
    if advice:
        advised = {advice.card, advice.target} - {""}
        pieces = [
            p._replace(place=f"{p.place} advised") if p.card in advised else p for p in pieces
        ]
    language = get_language()
    return mark_safe("".join(_markup(piece, language) for piece in pieces))


# Not a template, since this runs for every card of every board. Nothing here comes from a user.
@lru_cache(maxsize=16384)
def _markup(piece: Piece, language: str | None) -> str:
    slot, place, card, zone, control = piece
    if not card:
        return f'<div id="c{slot}" class="card {place}"></div>'
    inside: str = art.face_in(language, card, spoken=not control)  # a button has its own name
    if control:
        if control.move:
            does = f'name="move" value="{control.move}"'
        else:
            does = 'type="button"' + f' data-attempt="{control.attempt}"' * bool(control.attempt)
        label = _label(language, card, " trump" in place, " shown" in place, bool(control.attempt))
        inside = f'{inside}<button id="b{slot}" {does} aria-label="{label}"></button>'
    hooks = f'data-card="{card}" data-zone="{zone}"'
    return f'<div id="c{slot}" class="card up {place}" {hooks}>{inside}</div>'


@cache
def _label(language: str | None, card: Card, trump: bool, shown: bool, unplayable: bool) -> str:
    notes = (
        [_("trump")] * trump + [_("shown to all")] * shown + [_("not playable now")] * unplayable
    )
    return escape(", ".join([words.card_name(card), *notes]))


@lru_cache(maxsize=16384)
def _face_down(slot: int, zone: str, i: int, of: int = 0) -> Piece:
    return Piece(slot, f"{zone} i{i}" + f" n{of}" * bool(of))


def _face_up(view: TableView, card: Card, place: str, zone: str) -> Piece:
    if suit_of(card) == view.cards.trump_suit:
        place += " trump"
    return Piece(view.slots.faces[card], place, card, zone)


def _own_hand(view: TableView, hand: list[Card]) -> Iterator[Piece]:
    cards = view.cards
    zone = "spread" if view.fool == cards.seat else "hand"
    shown = () if view.over else on_show(cards)
    for i, card in enumerate(hand):
        place = f"{zone} i{i} n{len(cards.hand)}" + " shown" * (card in shown)
        piece = _face_up(view, card, place, "hand")
        if not view.can_play:
            yield piece
            continue
        moves = [move for move in cards.legal if move.card == card]
        control = Control(
            move=str(moves[0]) if len(moves) == 1 else "",
            attempt="" if moves else str(_natural_move(cards, card)),
        )
        place = piece.place + (" playable" if moves else " dimmed")
        yield piece._replace(place=place, control=control)


def _natural_move(cards: SeatView, card: Card) -> Move:
    """What the player most likely means by tapping a card that cannot be played."""
    if cards.seat != cards.defender or not cards.table:
        return Move(Kind.ATTACK, card)
    targets = cards.unbeaten or (cards.table[0].attack,)
    if cards.rules.transfer and rank_of(card) == rank_of(targets[0]):
        return Move(Kind.TRANSFER, card)
    return Move(Kind.DEFEND, card, max(targets, key=lambda t: suit_of(t) == suit_of(card)))


def _other_hands(view: TableView, ks: list[int]) -> Iterator[Piece]:
    cards = view.cards
    for seat, k in enumerate(ks):
        if seat == view.viewer:
            continue
        zone = "spread" if view.fool == seat else f"held k{k}" if k else "hand"
        count = cards.counts[seat]
        if seat in view.open_hands:
            for i, card in enumerate(sorted_hand(view.open_hands[seat], cards.trump_suit)):
                hook = "shown" if view.laid_open else "table"
                yield _face_up(view, card, f"{zone} i{i} n{count}", hook)
        else:
            shown = {view.slots.faces[c]: c for c in on_show(cards) if c in cards.known[seat]}
            for i, slot in enumerate(sorted(view.slots.hands[seat], key=shown.__contains__)):
                if slot in shown:
                    yield _face_up(view, shown[slot], f"{zone} i{i} n{count} shown", "shown")
                else:
                    yield _face_down(slot, zone, i, count)


def _piles(view: TableView) -> Iterator[Piece]:
    cards, slots = view.cards, view.slots
    discard = list(slots.discard)
    if view.over:  # a resignation may leave cards on the table
        discard += [slots.faces[card] for card in cards.table_cards]
    else:
        for i, (attack, defence) in enumerate(cards.table):
            yield _face_up(view, attack, f"table i{i}" + ("" if defence else " open"), "table")
            if defence:
                yield _face_up(view, defence, f"table over i{i}", "table")
    for i, slot in enumerate(discard):
        yield _face_down(slot, "discard", i)
    for i, slot in enumerate(reversed(slots.stock[:-1])):
        yield _face_down(slot, "stock", i)
    if slots.stock:
        yield _face_up(view, cards.trump, "bottom", "trump")
