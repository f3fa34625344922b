"""One game's viewers in this process. A room keeps their boards current, and plays what is due."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple
from uuid import UUID

from django.db import Error
from django.utils import timezone, translation

from game.friends import lobbies
from game.models import Game, Lobby, NotSeated, Visitor, load_scene
from game.play import store
from game.table import decide, needs_thought, pacing
from game.table.commands import Step
from game.web import health
from game.web.workers import TABLES, THINKERS, run_in

from . import scenes, watching
from .scenes import Scene

GONE = 4404  # close codes: the viewer has no seat here any more
TRY_LATER = 4503
WARM_UP_WAIT = 0.5
HOST_CHECK = 3.0
KEPT_FOR = 2.5  # seconds; a game's version does not tell when its players change their settings
MAX_SPECTATORS = 500  # by socket, in one room; any more poll

_CHANCE = Random()
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Viewer:
    visitor: Visitor | None  # None for a spectator
    session_key: str
    language: str
    origin: str
    lease: str
    marks: list[str]  # of presence, where the table cares
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    version: int = 0  # of the last board sent


class Offer(NamedTuple):
    """A game that a request has just changed, and the board that it answered with."""

    game: Game
    boards: dict[tuple[Visitor | None, str], str | None]  # by viewer and language


Boards = list[tuple[Viewer, str | None]]


class Room:
    def __init__(self, game_id: UUID) -> None:
        self.game_id = game_id
        self.viewers: set[Viewer] = set()
        self.version = 0  # the newest that the room has seen
        self.offer: Offer | None = None  # set from another thread
        self._announced = 0
        self._kept: Scene | None = None
        self._read_at = 0.0
        self._stir = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    def admit(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        self._stir.set()

    def hear(self, version: int) -> None:
        self._announced = max(self._announced, version)
        self._stir.set()

    async def dismiss(self, code: int) -> None:
        for viewer in list(self.viewers):
            await viewer.close(code)

    async def _run(self) -> None:
        while True:
            await self._outdated(None)
            try:
                await self._follow()
            except Game.DoesNotExist:
                await self.dismiss(GONE)
            except Exception as error:
                # Browsers then fall back on polling, which tells the player what is wrong.
                if isinstance(error, Error):
                    logger.error("a table stopped: %s", health.note_failure(error))
                else:
                    logger.exception("a table stopped")
                await self.dismiss(TRY_LATER)
            await asyncio.sleep(WARM_UP_WAIT)

    async def _follow(self) -> None:
        step = None
        while True:
            game, boards = await run_in(TABLES, self._advance, step, list(self.viewers))
            self.version = game.version
            for viewer, board in boards:
                viewer.version = game.version
                await (viewer.send(board) if board else viewer.close(GONE))
            step = await self._next_step(game)

    def _advance(self, step: Step | None, viewers: list[Viewer]) -> tuple[Scene, Boards]:
        offer, self.offer = self.offer, None
        game: Scene
        made: dict[tuple[Visitor | None, str], str | None] = {}
        if not step and offer and offer.game.version >= max(self._announced, self.version + 1):
            game, made = offer
        elif not step:
            game = load_scene(self.game_id)
        elif isinstance(self._kept, Game) and time.monotonic() - self._read_at < KEPT_FOR:
            game = store.step_on(self._kept, step)
        else:
            game = store.play_step(self.game_id, step)
        if game is not self._kept:
            self._kept, self._read_at = game, time.monotonic()
        if isinstance(game, Lobby):
            game = lobbies.watch_host(game)
        if isinstance(game, Game):
            _ = game.table  # the event loop reads it next, and may not query
        players_first = sorted(viewers, key=lambda viewer: not viewer.visitor)
        behind = [viewer for viewer in players_first if viewer.version < game.version]
        for viewer in behind:
            if (viewer.visitor, viewer.language) not in made:
                made[viewer.visitor, viewer.language] = _board_for(game, viewer)
        return game, [(viewer, made[viewer.visitor, viewer.language]) for viewer in behind]

    async def _next_step(self, game: Scene) -> Step | None:
        """Waits until the server's move is due, or returns None as soon as the game changes."""
        if isinstance(game, Lobby) or not game.due_at:
            await self._outdated(HOST_CHECK if isinstance(game, Lobby) else None)
            return None
        if pacing.clock_is_running(game.table) and await self._outdated(_seconds_left(game)):
            return None
        # Thinking comes first, so that it is part of the pause.
        if needs_thought(game.table):
            step = await run_in(THINKERS, decide, game.table, Random())
        else:
            step = decide(game.table, _CHANCE)
        if step and pacing.is_due(game.table, step.moves, timezone.now()):
            return step
        return None if await self._outdated(_seconds_left(game) if step else WARM_UP_WAIT) else step

    async def _outdated(self, seconds: float | None) -> bool:
        """Waits for a newer version or a new viewer, and says whether one came in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._announced <= self.version and all(v.version for v in self.viewers):
                    self._stir.clear()
                    await self._stir.wait()
                return True
        return False


def _seconds_left(game: Game) -> float:
    return (game.due_at - timezone.now()).total_seconds() if game.due_at else 0


def _board_for(scene: Scene, viewer: Viewer) -> str | None:
    with suppress(NotSeated), translation.override(viewer.language):
        if viewer.visitor:
            return scenes.board_of(scene, viewer.visitor, viewer.origin)
        return watching.board_of(scene) if isinstance(scene, Game) else None
    return None
