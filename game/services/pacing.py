"""When the server moves by itself."""

import random
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from game.engine import PASS, legal_moves
from game.models import Game, Status

BOT_PAUSE = (0.5, 1.2)
LAST_LOOK = 1.1  # at the table, before it is swept
SWEEP = 0.6  # cards are still flying when a bout begins
DEAL = 1.2
FAST = 0.4


def schedule(game: Game) -> None:
    seconds = _wait(game) if game.status == Status.PLAYING else None
    game.due_at = None if seconds is None else timezone.now() + timedelta(seconds=seconds)


def clock_is_running(game: Game) -> bool:
    """Whether `due_at` is a person's time running out, and not a pause."""
    return game.has_clock and _pause(game) is None


def _wait(game: Game) -> float | None:
    pause = _pause(game)
    if pause is None:
        return game.clock if game.has_clock else None
    if game.hurried:
        return 0
    fast = all(seat.player and seat.player.preferences.fast for seat in game.people)
    return pause * settings.DURAK_PACE * (FAST if fast else 1)


def _pause(game: Game) -> float | None:
    """None when the game waits for a person."""
    state = game.state
    seat = state.awaited
    if seat != state.defender and legal_moves(state, seat) == (PASS,):
        # However many passes are forced, only the one that ends the bout takes time.
        return LAST_LOOK if len(state.passed) + 1 == len(state.throwers) else 0
    if not game.bot_at(seat):
        return None
    settling = 0 if state.table else SWEEP if state.history else DEAL
    return min(random.uniform(*BOT_PAUSE) + settling, max(BOT_PAUSE[1], 2 * settling))
