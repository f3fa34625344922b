"""A room and its consumers in this process, where a race can be staged."""

import asyncio

import pytest
from autobahn.exception import Disconnected
from django.db.models import F

from game.live.consumer import BoardConsumer
from game.live.room import Room
from game.live.workers import TABLES, run_in
from game.models import Game
from tests.tables import Page, arrange, new_game


def viewer_of(client, game, base_send):
    consumer = BoardConsumer()
    cookie = f"sessionid={client.session.session_key}".encode()
    consumer.scope = {"path": "/", "headers": [(b"host", b"testserver"), (b"cookie", cookie)]}
    consumer.game_id, consumer.base_send = game.pk, base_send
    return consumer._identify()


@pytest.mark.django_db(transaction=True)
def test_a_tab_that_closes_just_before_its_board_disturbs_nobody(client):
    async def closed(message):
        raise Disconnected

    game, received = arrange(new_game(client), "7C 7D KS", "6C 6D QD"), asyncio.Queue()
    viewers = [viewer_of(client, game, send) for send in (closed, received.put)]

    async def watch_a_change():
        room = Room(game.pk)
        for viewer in viewers:
            room.admit(viewer)
        first = await received.get()
        await run_in(TABLES, lambda: Game.objects.update(version=F("version") + 1))
        room.hear(game.version + 1)
        return first, await received.get()

    messages = asyncio.run(asyncio.wait_for(watch_a_change(), 30))
    assert [message["type"] for message in messages] == ["websocket.send"] * 2
    assert [Page(m["text"]).version for m in messages] == [game.version, game.version + 1]
