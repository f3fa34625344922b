from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .cards import Card, full_deck, in_order, suit_of
from .errors import Malformed
from .rules import Rules


class Pair(NamedTuple):
    attack: Card
    defence: Card | None = None


class Result(NamedTuple):
    fool: int | None
    drawn: tuple[int, ...] = ()  # with no fool, the seats that played the last bout


@dataclass(frozen=True, slots=True)
class Public:
    """What lies in the open, and what follows from it. A state and a view both start here."""

    rules: Rules
    trump: Card
    playing: tuple[int, ...]
    opener: int
    attacker: int
    defender: int
    table: tuple[Pair, ...]
    taking: bool
    passed: tuple[int, ...]
    discard: tuple[Card, ...]
    known: tuple[tuple[Card, ...], ...]  # by seat: cards that all saw go into that hand
    history: tuple[str, ...]

    @property
    def seats(self) -> int:
        return len(self.known)

    @property
    def trump_suit(self) -> str:
        return suit_of(self.trump)

    @property
    def table_cards(self) -> tuple[Card, ...]:
        return tuple(card for pair in self.table for card in pair if card)

    @property
    def unbeaten(self) -> tuple[Card, ...]:
        return tuple(pair.attack for pair in self.table if not pair.defence)

    @property
    def limit(self) -> int:
        return 5 if self.rules.first_bout_five and not self.discard else 6

    @property
    def throwers(self) -> tuple[int, ...]:
        """Who may throw in, in the order that the game waits for them."""
        others = clockwise(self.playing, after=self.defender)
        if self.rules.neighbours_only:
            others = others[:1] + others[1:][-1:]
        return (self.attacker, *clockwise(others, after=self.attacker))

    @property
    def awaited(self) -> int:
        """The seat that a running game waits for."""
        if not self.table:
            return self.attacker
        if self.unbeaten and not self.taking:
            return self.defender
        return next(seat for seat in self.throwers if seat not in self.passed)


@dataclass(frozen=True, slots=True)
class State(Public):
    """The whole truth of a game. It never goes to a template or a bot: they get a `SeatView`."""

    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]  # in drawing order
    idle_bouts: int = 0  # bouts in a row that ended in a take with no card drawn
    result: Result | None = None

    @property
    def to_act(self) -> int | None:
        return None if self.result else self.awaited


def clockwise(seats: Sequence[int], *, after: int) -> tuple[int, ...]:
    """The seats as they come round from `after`, which is itself left out."""
    return tuple(sorted((s for s in seats if s != after), key=lambda s: (s < after, s)))


def start(
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    stock: Sequence[Card],
    trump: Card,
    attacker: int,
) -> State:
    """The position before a bout. Cards that are not listed lie in the discard pile."""
    rules.check_seats(len(hands))
    deck = full_deck(rules.deck)
    listed = Counter(card for cards in (*hands, stock) for card in cards)
    for card in (*listed, trump):
        if card not in deck:
            raise Malformed(f"card {card} is not in the {rules.deck}-card deck")
        if listed[card] > 1:
            raise Malformed(f"card {card} is listed twice")
    if stock and stock[-1] != trump:
        raise Malformed(f"the stock must end with the trump card {trump}, not {stock[-1]}")
    playing = tuple(seat for seat, hand in enumerate(hands) if hand)
    if len(playing) < 2:
        raise Malformed("at least two seats must hold cards")
    if attacker not in playing:
        raise Malformed(f"the attacker, seat {attacker}, holds no cards")
    return State(
        rules=rules,
        trump=trump,
        playing=playing,
        opener=attacker,
        attacker=attacker,
        defender=clockwise(playing, after=attacker)[0],
        table=(),
        taking=False,
        passed=(),
        discard=in_order(card for card in deck if card not in listed),
        known=tuple((trump,) if trump in hand else () for hand in hands),
        history=(),
        hands=tuple(tuple(hand) for hand in hands),
        stock=tuple(stock),
    )
