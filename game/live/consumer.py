"""The socket of one browser tab. It only sends: moves come by POST."""

from contextlib import suppress
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error

from game.models import Game, NotSeated
from game.services import presence
from game.visitors import language_of, visitor_of

from .hub import hub
from .room import Viewer
from .workers import TABLES, run_in


class BoardConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None  # the hub listens for everyone
    viewer: Viewer | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.game_id = scope["url_route"]["kwargs"].get("game_id")
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.viewer:
                hub.leave(self.game_id, self.viewer)
                TABLES.submit(presence.release, self.viewer.leases)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method hops to one shared thread for each message, to tidy connections.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        try:
            viewer = await run_in(TABLES, self._identify) if self.game_id else None
        except (Game.DoesNotExist, NotSeated, DisallowedHost, Error, ValueError):
            viewer = None
        if not viewer:
            await self.close()
            return
        await self.accept()
        self.viewer = viewer
        hub.enter(self.game_id, viewer)

    async def show(self, board: str) -> None:
        with suppress(Disconnected):  # Daphne knows of a closed tab before we are told
            await self.send(board)

    async def hang_up(self, code: int) -> None:
        with suppress(Exception):  # the browser may have gone first
            await self.close(code)

    def _identify(self) -> Viewer | None:
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        host = request.get_host()
        scheme = "https" if request.scheme in ("https", "wss") else "http"
        origin = request.headers.get("Origin", f"{scheme}://{host}")
        if urlsplit(origin).netloc != host:
            return None
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        visitor = visitor_of(request)
        game = Game.load(self.game_id)
        seat = game.seat_of(visitor)
        if not (lease := presence.claim_socket(visitor.key)):
            return None
        presence.arrive(game, seat, presence.SOCKET_LEASE)
        asked = request.GET.get("language", "")
        return Viewer(
            visitor=visitor,
            session_key=request.session.session_key or "",
            language=asked if asked in dict(settings.LANGUAGES) else language_of(request),
            origin=origin,
            leases=[lease, presence.mark(seat)] if game.invite else [lease],
            send=self.show,
            close=self.hang_up,
        )
