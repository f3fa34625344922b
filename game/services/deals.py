"""New games, and the secrets that they are dealt from."""

import secrets
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from game import engine
from game.engine.record import write_start
from game.models import Game, Player, Pledge, Seat, Status, Visitor
from game.models.games import new_secret

from . import moves, pacing
from .changes import Cause, Refused, changing

MAX_OPEN_GAMES = 50


class Setup(NamedTuple):
    level: str
    seats: int = 2
    rules: engine.Rules = engine.Rules()


class Seed(NamedTuple):
    """The browser's part in a deal: its salt, and the commitment that it was shown first."""

    salt: str = ""
    commitment: str = ""


def pledge() -> str:
    """Commits to a fresh secret before any salt is known."""
    secret = new_secret()
    return Pledge.objects.create(commitment=engine.commitment_to(secret), secret=secret).commitment


@transaction.atomic
def against_bots(player: Player, setup: Setup, seed: Seed) -> Game:
    game = _blank(setup)
    pledged = Pledge.objects.select_for_update().filter(pk=seed.commitment).first()
    if pledged:
        game.secret = pledged.secret
        pledged.delete()
    game.save(force_insert=True)
    sit(game, 0, player)
    begin(game, seed)
    game.save()
    return game


@transaction.atomic
def open_table(player: Player, name: str, setup: Setup, clock: int) -> Game:
    game = _blank(setup)
    game.invite, game.clock = _new_invite(), clock
    game.save(force_insert=True)
    sit(game, 0, player, name)
    return game


def rematch(game_id: UUID, visitor: Visitor, seed: Seed) -> Game:
    """The next game in the same seats. With friends it opens as a lobby, hosted by who asked."""
    with changing(game_id) as last:
        asker = last.seat_of(visitor)
        if not last.is_over:
            raise Refused(Cause.NOT_OVER)
        if last.rematch:
            return last.rematch
        game = _blank(Setup(last.level, last.seat_count, last.rules))
        game.secret, game.tally, game.host = last.rematch_secret, last.tally, asker.number
        game.dealer = last.dealer if last.fool is None else last.fool
        if last.invite:
            game.invite, game.clock = _new_invite(), last.clock
        game.save(force_insert=True)
        for seat in last.sitters:
            if seat.player:
                sit(game, seat.number, seat.player, seat.name, asked=seat == asker)
        if not game.invite:
            begin(game, seed)
            game.save()
        # If the rematch is dropped and asked for again, it must not reuse a secret.
        last.rematch, last.rematch_secret = game, new_secret()
    return game


@transaction.atomic
def play_on(source: Game, seat: Seat, length: int) -> Game:
    """A practice game against Master, from a finished game's position after `length` moves."""
    assert seat.player
    game = _blank(Setup("master", source.seat_count, source.rules))
    game.secret, game.salt, game.dealer = source.secret, source.salt, source.dealer
    game.practice = True
    game.save(force_insert=True)
    sit(game, seat.number, seat.player)
    _lay_out(game, source.start())
    moves.append(game, islice(source.history(), length))
    game.save()
    return game


def sit(game: Game, number: int, player: Player, name: str = "", *, asked: bool = True) -> None:
    if asked and player.seats.filter(outcome="").count() >= MAX_OPEN_GAMES:
        raise Refused(Cause.TOO_MANY_GAMES)
    Seat.objects.create(game=game, number=number, player=player, name=name)


def begin(game: Game, seed: Seed) -> None:
    """Deals a game whose people are seated."""
    game.salt, game.pledged = seed.salt, seed.commitment == game.commitment
    _lay_out(game, engine.deal(game.rules, game.seat_count, game.secret, game.salt, game.dealer))
    pacing.schedule(game)


def _lay_out(game: Game, state: engine.State) -> None:
    empty = set(range(game.seat_count)) - set(game.seats.values_list("number", flat=True))
    Seat.objects.bulk_create(Seat(game=game, number=number, is_bot=True) for number in empty)
    vars(game).pop("sitters", None)
    game.status, game.deal = Status.PLAYING, write_start(state)
    game.set_up(state)


def _blank(setup: Setup) -> Game:
    return Game(
        level=setup.level,
        seat_count=setup.seats,
        dealer=setup.seats - 1,
        tally=[0] * setup.seats,
        **setup.rules.written(),
    )


def _new_invite() -> str:
    return secrets.token_urlsafe(12)
