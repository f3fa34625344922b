"""The load benchmark: `python -m tests.bench.load [RUN...]`."""

import asyncio

from tests.bench.harness import audit, megabytes, percentile, run_named, serving
from tests.bench.player import Crowd
from tests.daemons import Postgres, Redis
from tests.server import Caller


async def report(server, crowd, seconds):
    log = await crowd.watch(seconds)
    print(
        f"{len(crowd.players):5} tables, {len(log.moves) / seconds:4.0f} moves/s:"
        f" answered in {percentile(log.moves, 50):.1f} ms (95%: {percentile(log.moves, 95):.1f}),"
        f" bots late by {percentile(log.lateness, 50):.0f} ms"
        f" (95%: {percentile(log.lateness, 95):.0f}),"
        f" {megabytes(server):.0f} MB, errors: {dict(log.troubles) or 'none'}"
    )
    return log


async def cost():
    """a move beside an empty signed-in view"""
    with serving() as [server]:
        crowd = Crowd([server.url], timing_empty=True)
        await crowd.resize(60)
        await crowd.watch(5)
        log = await report(server, crowd, 40)
        move, empty = percentile(log.moves, 50), percentile(log.empties, 50)
        print(f"      medians: move {move:.2f} ms, empty {empty:.2f} ms, ratio {move / empty:.2f}")
        await crowd.resize(0, over=0)


async def tables():
    """one process under a growing load, far past its limit, and back"""
    with serving() as [server]:
        crowd = Crowd([server.url])
        for count in (60, 100, 125, 150, 175, 600):
            await crowd.resize(count, over=6)
            await report(server, crowd, 25)
        await crowd.resize(60, over=12)
        await report(server, crowd, 20)
        await crowd.resize(0, over=0)
        print("     ", await audit(server, crowd))


async def postgres():
    """one process on PostgreSQL and Redis, which share its cores"""
    with Postgres() as database, Redis() as redis:
        url = database.new_database("site")
        with serving(DATABASE_URL=url, REDIS_URL=redis.url) as [server]:
            crowd = Crowd([server.url])
            for count in (60, 80, 100):
                await crowd.resize(count, over=6)
                await report(server, crowd, 20)
            await crowd.resize(0, over=0)


async def thinking():
    """moves at other tables, before and while Master thinks without a pause at three"""
    with serving() as [server]:
        crowd = Crowd([server.url], interval=1.0, levels=["novice"])
        await crowd.resize(10)
        await crowd.watch(5)
        calm = await report(server, crowd, 20)
        await asyncio.to_thread(Caller(server.url).request, "/bench/think/21/")
        busy = await report(server, crowd, 20)
        print(
            f"      ratio of medians {percentile(busy.moves, 50) / percentile(calm.moves, 50):.2f}"
        )
        await crowd.resize(0, over=0)


async def sockets():
    """memory for 1,000 idle sockets, each at its own table"""
    with serving() as [server]:
        crowd = Crowd([server.url], interval=None)
        await crowd.resize(10)
        before = megabytes(server)
        await crowd.resize(1010, over=30)
        log = await crowd.watch(25)
        held = sum(bool(player.board) for player in crowd.players)
        print(
            f"      {held} sockets: +{megabytes(server) - before:.0f} MB,"
            f" errors: {dict(log.troubles) or 'none'}"
        )
        await crowd.resize(0, over=0)


async def games():
    """memory over 1,000 finished games, with no pauses"""
    with serving(DURAK_PACE="0") as [server]:
        crowd, finished, marks = Crowd([server.url], interval=0), 0, [100, 250, 500, 750, 1000]
        await crowd.resize(4, over=0)
        for _ in range(1800):
            finished += crowd.turn_page().games
            if finished >= marks[0]:
                print(f"      {marks.pop(0):5} games: {megabytes(server):.0f} MB")
            if not marks:
                break
            await asyncio.sleep(1)
        await crowd.resize(0, over=0)


if __name__ == "__main__":
    run_named([cost, tables, postgres, thinking, sockets, games])
