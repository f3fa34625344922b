"""Every card of the deck as one element, in an order that never changes.

A card moves because its classes change: a zone, its place `i` of `n` there, and for an opponent's
card the seat `k`, counted clockwise from the viewer.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.engine import Card, Kind, Move, SeatView, rank_of, suit_of
from game.engine.slots import on_show
from game.table import TableView

from . import art, words

# By trump suit: trumps come last, and colours alternate.
_SUIT_ORDER = {"S": "HCDS", "H": "SDCH", "D": "SHCD", "C": "HSDC"}

Backs = dict[int, str]  # the places of cards that lie face down, by slot


class Control(NamedTuple):
    """The button on a card in hand."""

    move: Move | None  # what a tap plays, when there is exactly one such move
    attempt: Move | None  # what a tap tries when there is none, so that the server can say why not


class Piece(NamedTuple):
    """A card that lies face up."""

    slot: int
    place: str
    card: Card
    zone: str
    control: Control | None = None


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


def targets(cards: SeatView) -> SafeString:
    """The slots, and for a card with several moves a button over each place that it can go to."""
    ways, language = ways_to_pass_on(cards), get_language()
    spots = [*(pair.attack for pair in cards.table), *ways]
    movers = [move.card for move in cards.legal]
    slots = [_slot(kind, spots.index(kind), language) for kind in ways]
    choices = [
        _choice(move, spots.index(move.target or move.kind), language)
        for move in cards.legal
        if move.card and movers.count(move.card) > 1
    ]
    return mark_safe("".join(slots + choices))


@cache
def _slot(kind: Kind, place: int, language: str) -> str:
    slot = '<div id="{0}-slot" class="target slot i{1}" data-move="{0}">{2}{3}</div>'
    return format_html(slot, kind, place, art.icon(kind), words.PASSING_ON[kind])


@lru_cache(maxsize=4096)
def _choice(move: Move, place: int, language: str) -> str:
    return format_html(
        '<button class="target i{}" name="move" value="{}" data-for="{}" aria-label="{}"></button>',
        place,
        move,
        move.card,
        words.move_name(move),
    )


def markup(view: TableView, hand: list[Card], ks: list[int], advice: Move | None) -> SafeString:
    """`hand` is the viewer's, sorted, and `ks` say where each seat stands."""
    backs, faces = _other_hands(view, ks)
    drawn = {
        slot: f'<div id="c{slot}" class="card {place}"></div>'
        for slot, place in (backs | _piles(view)).items()
    }
    advised, language = (advice.card, advice.target) if advice else (), get_language()
    for piece in (*_own_hand(view, hand), *faces, *_on_the_table(view)):
        drawn[piece.slot] = _markup(piece, piece.card in advised, language)
    return mark_safe("".join([drawn[slot] for slot in sorted(drawn)]))


# Not a template, since this runs for every card of every board. Nothing here comes from a user.
@lru_cache(maxsize=16384)
def _markup(piece: Piece, advised: bool, language: str | None) -> str:
    slot, place, card, zone, control = piece
    place += " advised" * advised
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


def _face_up(view: TableView, card: Card, place: str, zone: str) -> Piece:
    return Piece(view.slots.faces[card], place + _trump(view, card), card, zone)


def _trump(view: TableView, card: Card) -> str:
    return " trump" * (suit_of(card) == suit_of(view.cards.trump))


def _own_hand(view: TableView, hand: list[Card]) -> Iterator[Piece]:
    cards = view.cards
    zone = "spread" if view.fool == cards.seat else "hand"
    shown = () if view.over else on_show(cards)
    for i, card in enumerate(hand):
        place = f"{zone} i{i} n{len(hand)}" + " shown" * (card in shown) + _trump(view, card)
        control = None
        if view.can_play:
            moves = [move for move in cards.legal if move.card == card]
            place += " playable" if moves else " dimmed"
            control = Control(
                move=moves[0] if len(moves) == 1 else None,
                attempt=None if moves else _natural_move(cards, card),
            )
        yield Piece(view.slots.faces[card], place, card, "hand", control)


def _natural_move(cards: SeatView, card: Card) -> Move:
    """What the player most likely means by tapping a card that cannot be played."""
    if cards.seat != cards.defender or not cards.table:
        return Move(Kind.ATTACK, card)
    targets = cards.unbeaten or (cards.table[0].attack,)
    if cards.rules.transfer and rank_of(card) == rank_of(targets[0]):
        return Move(Kind.TRANSFER, card)
    return Move(Kind.DEFEND, card, max(targets, key=lambda t: suit_of(t) == suit_of(card)))


def _other_hands(view: TableView, ks: list[int]) -> tuple[Backs, list[Piece]]:
    cards, backs, faces = view.cards, Backs(), []
    for seat, k in enumerate(ks):
        if seat == view.viewer:
            continue
        zone = "spread" if view.fool == seat else f"held k{k}" if k else "hand"
        count = cards.counts[seat]
        if seat in view.open_hands:
            for i, card in enumerate(sorted_hand(view.open_hands[seat], cards.trump_suit)):
                hook = "shown" if view.laid_open else "table"
                faces.append(_face_up(view, card, f"{zone} i{i} n{count}", hook))
        else:
            shown = {view.slots.faces[c]: c for c in on_show(cards) if c in cards.known[seat]}
            for i, slot in enumerate(sorted(view.slots.hands[seat], key=shown.__contains__)):
                place = f"{zone} i{i} n{count}"
                if slot in shown:
                    faces.append(_face_up(view, shown[slot], f"{place} shown", "shown"))
                else:
                    backs[slot] = place
    return backs, faces


def _piles(view: TableView) -> Backs:
    slots = view.slots
    # A resignation may leave cards on the table.
    swept = [slots.faces[card] for card in view.cards.table_cards] if view.over else []
    discard = {slot: f"discard i{i}" for i, slot in enumerate(slots.discard + swept)}
    return discard | {slot: f"stock i{i}" for i, slot in enumerate(reversed(slots.stock[:-1]))}


def _on_the_table(view: TableView) -> Iterator[Piece]:
    for i, (attack, defence) in enumerate(() if view.over else view.cards.table):
        yield _face_up(view, attack, f"table i{i}" + ("" if defence else " open"), "table")
        if defence:
            yield _face_up(view, defence, f"table over i{i}", "table")
    if view.slots.stock:
        yield _face_up(view, view.cards.trump, "bottom", "trump")
