"""New games."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game import engine, table
from game.engine.record import write_start
from game.models import Deal, Game, Player, Seat, Setup, Visitor
from game.models.games import new_secret
from game.models.parties import unfinished_of
from game.table import Cause, Kind, Refused

from . import store
from .commitments import rematch_secret

MAX_OPEN_GAMES = 50


class Seed(NamedTuple):
    """The browser's part in a deal: its salt, and the commitment that it was shown first."""

    salt: str = ""
    commitment: str = ""


@transaction.atomic
def against_bots(player: Player, setup: Setup, seed: Seed, secret: str | None = None) -> Game:
    require_room(player)
    return deal(Kind.BOTS, setup, [Seat(number=0, player=player)], setup.seats - 1, seed, secret)


def rematch(game_id: UUID, visitor: Visitor, seed: Seed) -> Game:
    """The next game against the same bots."""
    with store.locked(game_id) as last:
        seat = last.seat_of(visitor)
        assert seat.player
        if not last.is_over:
            raise Refused(Cause.NOT_OVER)
        if not last.rematch:
            require_room(seat.player)
            seats, secret = [Seat(number=seat.number, player=seat.player)], rematch_secret(last)
            last.rematch = deal(Kind.BOTS, last.setup, seats, next_dealer(last), seed, secret)
            store.touch(last, "rematch")
        return last.rematch


@transaction.atomic
def play_on(seat: Seat, length: int) -> Game:
    """A practice game against Master, from a finished game's position after `length` moves."""
    assert seat.player
    require_room(seat.player)
    source, seats = seat.game, [Seat(number=seat.number, player=seat.player)]
    setup = source.setup._replace(level="master", clock=0)
    history = source.state.history[:length]
    return _create(Kind.PRACTICE, setup, seats, history, deal=source.deal, dealer=source.dealer)


def next_dealer(last: Game) -> int:
    return last.dealer if last.fool is None else last.fool


def require_room(player: Player) -> None:
    if len(unfinished_of(player)) >= MAX_OPEN_GAMES:
        raise Refused(Cause.TOO_MANY_GAMES)


def deal(
    kind: Kind,
    setup: Setup,
    seats: Sequence[Seat],
    dealer: int,
    seed: Seed,
    secret: str | None,
    **columns: Any,
) -> Game:
    """Bots take the seats that are not given. A secret that has dealt before is replaced."""
    fresh = False
    while not fresh:
        secret = secret or new_secret()
        commitment = engine.commitment_to(secret)
        cards = write_start(engine.deal(setup.rules, setup.seats, secret, seed.salt, dealer))
        values = {"secret": secret, "salt": seed.salt, "pledged": seed.commitment == commitment}
        dealt, fresh = Deal.objects.get_or_create(pk=commitment, defaults=values | {"cards": cards})
        secret = None
    return _create(kind, setup, seats, (), deal=dealt, dealer=dealer, **columns)


def _create(
    kind: Kind, setup: Setup, seats: Sequence[Seat], history: Iterable[str], **columns: Any
) -> Game:
    game = Game(kind=kind, history="\n".join(history), **setup.columns(), **columns)
    given = {seat.number: seat for seat in seats}
    game.seated = [given.get(n) or Seat(number=n, bot=setup.level) for n in range(setup.seats)]
    begun = table.begin(game.table, timezone.now())
    game.adopt(begun)
    game.save(force_insert=True)
    for seat, occupant in zip(game.seated, begun.occupants, strict=True):
        seat.game = game
        seat.adopt(occupant)
        seat.save()
    return game
