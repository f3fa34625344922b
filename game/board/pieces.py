"""Every card of the deck as one element, in an order that never changes.

A card moves because its classes change: a zone, its place `i` of `n` there, and for an opponent's
card the seat `k`, counted clockwise from the viewer.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.engine import Card, Kind, Move, SeatView, rank_of, suit_of
from game.engine.slots import Slots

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


class Layout(NamedTuple):
    view: SeatView
    slots: Slots
    open_hands: Mapping[int, Sequence[Card]]  # of other seats; only once the game is over
    interactive: bool
    advice: Move | None = None
    fool: int | None = None  # whose cards lie spread in the middle, at the end
    over: bool = False


def sorted_hand(cards: Sequence[Card], trump_suit: str) -> list[Card]:
    suits = _SUIT_ORDER[trump_suit]
    return sorted(cards, key=lambda card: (suits.index(suit_of(card)), rank_of(card)))


def choices(view: SeatView) -> list[Choice]:
    attacks = [pair.attack for pair in view.table]
    return [
        Choice(
            str(move),
            move.card,
            attacks.index(move.target) if move.target else len(attacks),
            words.move_name(move),
        )
        for move in view.legal
        if move.card and sum(other.card == move.card for other in view.legal) > 1
    ]


def markup(layout: Layout) -> SafeString:
    pieces = sorted([*_own_hand(layout), *_other_hands(layout), *_piles(layout)])
    language = get_language()
    return mark_safe("".join(_markup(piece, language) for piece in pieces))


# Not a template, since this runs for every card of every board. Nothing here comes from a user.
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
        label = _label(language, card, " trump" in place, bool(control.attempt))
        inside = f'{inside}<button id="b{slot}" {does} aria-label="{label}"></button>'
    hooks = f'data-card="{card}" data-zone="{zone}"'
    return f'<div id="c{slot}" class="card up {place}" {hooks}>{inside}</div>'


@cache
def _label(language: str | None, card: Card, trump: bool, unplayable: bool) -> str:
    notes = [_("trump")] * trump + [_("not playable now")] * unplayable
    return escape(", ".join([words.card_name(card), *notes]))


def _face_up(layout: Layout, card: Card, place: str, zone: str) -> Piece:
    if suit_of(card) == layout.view.trump_suit:
        place += " trump"
    if layout.advice and card in (layout.advice.card, layout.advice.target):
        place += " advised"
    return Piece(layout.slots.faces[card], place, card, zone)


def _own_hand(layout: Layout) -> Iterator[Piece]:
    view = layout.view
    zone = "spread" if layout.fool == view.seat else "hand"
    for i, card in enumerate(sorted_hand(view.hand, view.trump_suit)):
        piece = _face_up(layout, card, f"{zone} i{i} n{len(view.hand)}", "hand")
        if not layout.interactive:
            yield piece
            continue
        moves = [move for move in view.legal if move.card == card]
        control = Control(
            move=str(moves[0]) if len(moves) == 1 else "",
            attempt="" if moves else str(_natural_move(view, card)),
        )
        place = piece.place + (" playable" if moves else " dimmed")
        yield piece._replace(place=place, control=control)


def _natural_move(view: SeatView, card: Card) -> Move:
    """What the player most likely means by tapping a card that cannot be played."""
    if view.seat != view.defender or not view.table:
        return Move(Kind.ATTACK, card)
    targets = view.unbeaten or (view.table[0].attack,)
    if view.rules.transfer and rank_of(card) == rank_of(targets[0]):
        return Move(Kind.TRANSFER, card)
    return Move(Kind.DEFEND, card, max(targets, key=lambda t: suit_of(t) == suit_of(card)))


def _other_hands(layout: Layout) -> Iterator[Piece]:
    view = layout.view
    for k in range(1, view.seats):
        seat = (view.seat + k) % view.seats
        zone = "spread" if layout.fool == seat else f"held k{k}"
        count = view.counts[seat]
        if seat in layout.open_hands:
            for i, card in enumerate(sorted_hand(layout.open_hands[seat], view.trump_suit)):
                yield _face_up(layout, card, f"{zone} i{i} n{count}", "table")
        else:
            for i, slot in enumerate(layout.slots.hands[seat]):
                yield Piece(slot, f"{zone} i{i} n{count}")


def _piles(layout: Layout) -> Iterator[Piece]:
    view, slots = layout.view, layout.slots
    discard = list(slots.discard)
    if layout.over:  # a resignation may leave cards on the table
        discard += [slots.faces[card] for card in view.table_cards]
    else:
        for i, (attack, defence) in enumerate(view.table):
            yield _face_up(layout, attack, f"table i{i}" + ("" if defence else " open"), "table")
            if defence:
                yield _face_up(layout, defence, f"table over i{i}", "table")
    for i, slot in enumerate(discard):
        yield Piece(slot, f"discard i{i}")
    for i, slot in enumerate(reversed(slots.stock[:-1])):
        yield Piece(slot, f"stock i{i}")
    if slots.stock:
        yield _face_up(layout, view.trump, "bottom", "trump")
