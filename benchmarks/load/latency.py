"""Many matches at a human pace: the time from a move's POST to the rival's event."""

import asyncio
import gc
import random
import statistics
import time
from typing import Final

import aiohttp

from benchmarks.load.pages import PageTable
from benchmarks.load.players import JsonTable, session
from benchmarks.load.process import hemloch

PAUSE_SECONDS: Final = 5
PICK_SECONDS: Final = 0.5


async def open_tables(
    http: aiohttp.ClientSession, count: int, kind: type[JsonTable] = JsonTable
) -> list[JsonTable]:
    tables: list[JsonTable] = []
    for first in range(0, count, 50):
        seeds = range(first, min(count, first + 50))
        tables += await asyncio.gather(*(kind(http, random.Random(n)).open() for n in seeds))
    return tables


async def people(table: JsonTable, until: float, delays: list[float]) -> None:
    """Moves keep to a timetable, so a slow answer does not thin out the load."""
    due = time.perf_counter() + table.rng.uniform(0, PAUSE_SECONDS)
    while due < until:
        await asyncio.sleep(due - time.perf_counter())
        delays.append(await table.move())
        due += PAUSE_SECONDS
        if table.state.over:
            table.close()
            table = await type(table)(table.http, table.rng).open()
    table.close()


async def against_the_computer(http: aiohttp.ClientSession, seed: int, replies: list[int]) -> None:
    """Answers at once, so the computer always has every one of these matches to think about."""
    while True:
        table = await JsonTable(http, random.Random(seed)).open("bot", level="8")
        try:
            while not table.state.over:
                if table.state.decision.actor == "orange":
                    await table.move()
                else:
                    await table.heard("orange", table.seq + 1)
                    await table.look()
                    replies.append(seed)
        finally:
            table.close()


async def measure(
    matches: int, bots: int, seconds: int, pages: bool, database_url: str | None
) -> None:
    delays: list[float] = []
    replies: list[int] = []
    with hemloch(database_url) as server:
        async with session(server.url) as http:
            tables = await open_tables(http, matches, PageTable if pages else JsonTable)
            for table in tables:  # so that matches at every stage are measured
                for _ in range(table.rng.randrange(40)):
                    await table.move()
            PageTable.pause = PICK_SECONDS
            gc.disable()  # the generator's own pauses are not the server's
            rivals = [
                asyncio.create_task(against_the_computer(http, n, replies)) for n in range(bots)
            ]
            before, until = server.cpu_seconds(), time.perf_counter() + seconds
            await asyncio.gather(*(people(table, until, delays) for table in tables))
            busy = (server.cpu_seconds() - before) / seconds
            for rival in rivals:
                rival.cancel()
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{matches} matches, {len(delays)} moves: p50 {cuts[49] * 1000:.1f} ms, "
        f"p99 {cuts[98] * 1000:.1f} ms, worst {max(delays) * 1000:.0f} ms; "
        f"server {busy:.0%} of a core; the computer made {len(replies)} moves in {bots} matches"
    )
