"""Tells every process that a game has changed. Only the game and its version are sent."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

LAYER_TIMEOUT = 1.0

Message = dict[str, Any]

_local_listener: Callable[[Message], None] | None = None
_server_loop: asyncio.AbstractEventLoop | None = None


def group_of(game_id: UUID) -> str:
    return f"game.{game_id.hex}"


def send_from(loop: asyncio.AbstractEventLoop) -> None:
    """Lets a server's threads hand announcements to its event loop, and not wait for them."""
    global _server_loop
    _server_loop = loop


def deliver_locally(listener: Callable[[Message], None]) -> None:
    """Names who hears this process's own announcements while the layer is down."""
    global _local_listener
    _local_listener = listener


def announce_on_commit(game_id: UUID, version: int) -> None:
    """An announcement that is lost does no harm: the heartbeat will find the change."""
    message = {"type": "changed", "game": game_id.hex, "version": version}
    transaction.on_commit(partial(_send, group_of(game_id), message))


def layer_works() -> bool:
    return _send("health", {"type": "ping"}).result()


def _send(group: str, message: Message) -> Future[bool]:
    if _server_loop and _server_loop.is_running():
        return asyncio.run_coroutine_threadsafe(_publish(group, message), _server_loop)
    sent: Future[bool] = Future()
    sent.set_result(async_to_sync(_publish)(group, message))
    return sent


async def _publish(group: str, message: Message) -> bool:
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await get_channel_layer().group_send(group, message)
    except Exception:
        if _local_listener and message["type"] == "changed":
            _local_listener(message)
        return False
    return True
