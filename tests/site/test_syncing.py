import asyncio
import os
from threading import Event
from uuid import uuid4

import pytest
from django.db import connection
from django.http import HttpResponse

from durak_site import handler
from game.web import syncing

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def move(monkeypatch):
    """Sends a move through the handler, and gives its status."""
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL syncs its commits together by itself")
    connection.cursor().execute("SELECT * FROM game_game")  # so that there is a log
    monkeypatch.setattr(handler.announcements, "send_from", lambda loop: None)
    monkeypatch.setattr(handler, "syncer", syncing.Syncer())
    application = handler.PooledHandler()
    application.get_response = lambda request: HttpResponse()

    async def send_move():
        sent = []

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "POST", "path": "/games/1/move/", "headers": []}
        await application(scope, receive, send)
        await asyncio.sleep(2 * syncing.HEAD_START)
        return sent[0]["status"]

    send_move.application = application
    return send_move


def test_moves_are_answered_only_once_the_log_is_synced_and_share_a_sync(move, monkeypatch):
    synced, entered, go = [], Event(), Event()

    def fsync(file):
        entered.set()
        go.wait(30)
        synced.append(os.fstat(file).st_ino)

    monkeypatch.setattr(syncing.os, "fsync", fsync)

    async def five_moves():
        moves = [asyncio.create_task(move())]
        await asyncio.to_thread(entered.wait, 30)
        moves += [asyncio.create_task(move()) for _ in range(4)]
        await asyncio.sleep(0.3)
        early = [task for task in moves if task.done()]
        go.set()
        return early, await asyncio.gather(*moves)

    assert asyncio.run(five_moves()) == ([], [200] * 5)
    log = os.stat(f"{connection.settings_dict['NAME']}-wal").st_ino
    assert set(synced) == {log}
    assert 2 <= len(synced) < 5  # the first sync began too early to cover the later moves


def test_a_move_that_cannot_be_synced_is_not_answered_as_made(move, monkeypatch):
    def fsync(file):
        raise OSError

    monkeypatch.setattr(syncing.os, "fsync", fsync)
    assert asyncio.run(move()) == 503


def test_nobody_hears_of_a_move_before_it_is_on_disk(move, monkeypatch, settings):
    happened = []

    def respond(request):
        handler.announcements.announce_on_commit(uuid4(), 2)
        return HttpResponse()

    settings.CHANNEL_LAYERS = {"default": {}}
    move.application.get_response = respond
    monkeypatch.setattr(syncing.os, "fsync", lambda file: happened.append("synced"))
    monkeypatch.setattr(handler.announcements, "group_of", lambda game: happened.append("told"))
    monkeypatch.setattr(handler.announcements, "async_to_sync", lambda send: lambda *news: True)
    assert (asyncio.run(move()), happened) == (200, ["synced", "told"])
