"""Moves, by people and by the server alike."""

import random
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from game import bots, engine
from game.engine import PASS, IllegalMove, Reason
from game.models import Game, Move, Status, Visitor
from game.models.games import STAND_IN

from . import endings, pacing
from .changes import Cause, Refused, changing

MAX_CATCH_UP = 30  # moves that one request plays for the server


class Step(NamedTuple):
    """What the server will play, if the game is still at this version."""

    version: int
    seat: int
    moves: tuple[engine.Move, ...]
    timed_out: bool


def play(game_id: UUID, visitor: Visitor, move: engine.Move, version: int) -> Game:
    """A person's move, chosen at `version`. Raises `NotSeated`, `IllegalMove` or `Refused`."""
    with changing(game_id) as game:
        seat = game.seat_of(visitor)
        require_playing(game)
        if seat.resigned:
            raise IllegalMove(Reason.OUT_OF_PLAY)
        # Throw-ins race, so an old version alone is no reason to refuse.
        oldest = max(game.bout_version, game.defence_version if move == PASS else 0)
        if not oldest <= version < game.version:
            raise Refused(Cause.OVERTAKEN)
        game.moved = sorted({*game.moved, seat.number})
        game.away = [number for number in game.away if number != seat.number]
        append(game, [(seat.number, move)])
    return game


def decide(game: Game) -> Step | None:
    """Thinks, so call it outside any transaction. None while Master is still being compiled."""
    seat = game.state.awaited
    view = engine.view_of(game.state, seat)
    level = game.bot_at(seat)
    timed_out = level is None and view.legal != (PASS,)
    if len(view.legal) == 1:
        return Step(game.version, seat, view.legal, timed_out)
    if not bots.is_ready(level or STAND_IN):
        return None
    return Step(
        game.version, seat, bots.choose(level or STAND_IN, view, random.Random()), timed_out
    )


def play_step(game_id: UUID, step: Step) -> Game | None:
    """None if anything came first: another process may have played this very step."""
    try:
        with changing(game_id) as game:
            if game.version != step.version + 1:
                raise Refused(Cause.OVERTAKEN)
            if step.timed_out:
                game.away = [*game.away, step.seat]
            append(game, [(step.seat, move) for move in step.moves])
    except Refused:
        return None
    return game


def catch_up(game: Game) -> Game:
    """Plays what is due, for a viewer who has no socket to do it."""
    for _ in range(MAX_CATCH_UP):
        if not game.due_at or game.due_at > timezone.now() or not (step := decide(game)):
            break
        game = play_step(game.pk, step) or Game.load(game.pk)
    return game


def append(game: Game, moves: Iterable[tuple[int, engine.Move]]) -> None:
    """Applies and stores moves in a locked game, with all that follows from them."""
    rows = []
    for seat, move in moves:
        if seat == game.state.defender:
            game.defence_version = game.version
        game.advance(seat, move)
        rows.append(Move(game=game, number=game.length - 1, seat=seat, text=str(move)))
    Move.objects.bulk_create(rows)
    if not game.state.table:
        game.bout_version = game.version
        endings.after_bout(game)
    pacing.schedule(game)


def require_playing(game: Game) -> None:
    if game.status == Status.LOBBY:
        raise Refused(Cause.NOT_STARTED)
    if game.is_over:
        raise IllegalMove(Reason.GAME_OVER)
