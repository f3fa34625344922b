"""What a person does with their seat, other than move."""

import random
from uuid import UUID

from django.utils import timezone

from game import bots
from game.engine import IllegalMove, Reason, view_of
from game.models import Game, Outcome, Seat, Status, Visitor

from . import endings, pacing
from .changes import Cause, Refused, changing
from .lobby import vacate
from .moves import require_playing


def resign(game_id: UUID, visitor: Visitor) -> None:
    with changing(game_id) as game:
        give_up(game, game.seat_of(visitor))


def give_up(game: Game, seat: Seat) -> None:
    """Takes a person out of a locked game for good. The game may end, or be dropped."""
    if game.status == Status.LOBBY:
        vacate(game, seat)
        return
    if game.is_over or seat.outcome:
        return
    if not game.moved and game.people == [seat]:
        game.delete()
        return
    seat.resigned = True
    seat.save(update_fields=["resigned"])
    if game.people:
        endings.settle(game, [(seat, Outcome.LOST)])
        pacing.schedule(game)
    else:
        endings.finish(game, fool=seat.number)


def come_back(game_id: UUID, visitor: Visitor) -> Game:
    """Takes the seat back from the bot that played it after the clock ran out."""
    with changing(game_id) as game:
        number = game.seat_of(visitor).number
        if number in game.away:
            game.away = [other for other in game.away if other != number]
            if number == game.state.to_act:
                pacing.schedule(game)
    return game


def restart_clock(game_id: UUID) -> Game:
    with changing(game_id) as game:
        if pacing.clock_is_running(game):
            pacing.schedule(game)
    return game


def skip_to_result(game_id: UUID, visitor: Visitor) -> Game:
    with changing(game_id) as game:
        game.seat_of(visitor)
        require_playing(game)
        if not all(seat.outcome for seat in game.people):
            raise Refused(Cause.PEOPLE_STILL_PLAY)
        game.hurried = True
        pacing.schedule(game)
    return game


def react(game_id: UUID, visitor: Visitor, reaction: str) -> Game:
    with changing(game_id) as game:
        seat = game.seat_of(visitor)
        seat.reaction, seat.reacted_at = reaction, timezone.now()
        seat.save(update_fields=["reaction", "reacted_at"])
    return game


def ask_hint(game_id: UUID, visitor: Visitor) -> Game:
    game = Game.load(game_id)
    number, length = game.seat_of(visitor).number, game.length
    require_playing(game)
    if game.invite:
        raise Refused(Cause.NO_HINTS)
    if game.state.to_act != number:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if not bots.is_ready("master"):
        raise Refused(Cause.WARMING_UP)
    from game.coach import hint  # it brings in Numba, which must not slow the start

    advice = hint(view_of(game.state, number), random.Random(length))
    with changing(game_id) as game:
        require_playing(game)
        if game.length != length:
            raise Refused(Cause.OVERTAKEN)
        seat = game.seat_of(visitor)
        seat.hint = {"length": length, "move": str(advice.move), "reason": advice.reason.value}
        seat.save(update_fields=["hint"])
        game.hinted = True
    return game
