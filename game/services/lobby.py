"""A friends' table before the deal."""

from uuid import UUID

from game.engine.state import clockwise
from game.models import Game, Player, Seat, Status, Visitor

from . import deals
from .changes import Cause, Refused, changing


def free_seat(game: Game) -> int:
    """The seat that a newcomer gets. Raises `Refused` if there is none."""
    _require_lobby(game)
    free = set(range(game.seat_count)) - {seat.number for seat in game.sitters}
    if not free:
        raise Refused(Cause.NO_SEAT_LEFT)
    return min(free)


def join(game_id: UUID, player: Player, name: str) -> None:
    with changing(game_id) as game:
        if all(seat.player != player for seat in game.sitters):
            deals.sit(game, free_seat(game), player, name)


def start(game_id: UUID, visitor: Visitor, seed: deals.Seed) -> Game:
    """Fills the empty seats with bots and deals."""
    with changing(game_id) as game:
        _require_host(game, visitor)
        deals.begin(game, seed)
    return game


def unseat(game_id: UUID, visitor: Visitor, number: int) -> Game:
    """The host frees the seat of someone who is not coming."""
    with changing(game_id) as game:
        _require_host(game, visitor)
        for seat in game.sitters:
            if seat.number == number != game.host:
                vacate(game, seat)
    return game


def vacate(game: Game, seat: Seat) -> None:
    game.sitters = [other for other in game.sitters if other != seat]
    seat.delete()
    game.tally = [0 if n == seat.number else losses for n, losses in enumerate(game.tally)]
    if not game.sitters:
        game.delete()
    elif seat.number == game.host:
        game.host = clockwise([other.number for other in game.sitters], after=seat.number)[0]


def _require_host(game: Game, visitor: Visitor) -> None:
    seat = game.seat_of(visitor)
    _require_lobby(game)
    if seat.number != game.host:
        raise Refused(Cause.NOT_HOST)


def _require_lobby(game: Game) -> None:
    if game.status != Status.LOBBY:
        raise Refused(Cause.STARTED)
