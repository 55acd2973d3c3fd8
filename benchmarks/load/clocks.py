"""What a clock adds to a move, and how late a timeout lands with 100,000 deadlines pending."""

import asyncio
import random
import statistics
import tempfile
import time
from typing import Any, Final, Self

import aiohttp

from benchmarks.load.players import JsonTable, session
from benchmarks.load.process import hemloch
from benchmarks.load.scale import ORIGINALS, fill
from benchmarks.load.throughput import play_matches

ROUNDS: Final = 7
PENDING: Final = 100_000
TIMEOUTS: Final = 100
SECONDS: Final = 5


class TimedTable(JsonTable):
    async def open(self, mode: str = "remote", **options: Any) -> Self:
        return await super().open(mode, clock={"seconds": 3600, "increment": 10}, **options)


async def cost_of_a_move(database_url: str | None) -> None:
    """In turn on one server, so that both meet the same noise."""
    with hemloch(database_url) as server:

        async def cpu_ms(kind: type[JsonTable]) -> float:
            before = server.cpu_seconds()
            moves = await play_matches(server.url, kind, 1)
            return 1000 * (server.cpu_seconds() - before) / moves

        await cpu_ms(TimedTable)
        rounds = [(await cpu_ms(JsonTable), await cpu_ms(TimedTable)) for _ in range(ROUNDS)]
    without, timed = (statistics.median(each) for each in zip(*rounds, strict=True))
    ratios = sorted(timed / without for without, timed in rounds)
    print(f"a move: {without:.2f} ms of CPU, and {timed:.2f} ms with a clock")
    print(f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})")


async def _lateness(http: aiohttp.ClientSession, seed: int) -> float:
    """From when the clock should have run out, to the event that says that it has."""
    await asyncio.sleep(seed * 0.173)
    table = await JsonTable(http, random.Random(seed)).open(clock={"seconds": SECONDS})
    await table.move()
    sent = time.perf_counter()
    await table.move()
    heard = await table.heard("orange", table.seq + 1)
    table.close()
    return heard - sent - SECONDS


async def lateness_of_timeouts() -> None:
    with tempfile.TemporaryDirectory(prefix="hemloch-benchmark-") as folder:
        database_url = f"sqlite:///{folder}/hemloch.db"
        with hemloch(database_url) as server:
            async with session(server.url) as http:
                for seed in range(ORIGINALS):
                    (await JsonTable(http, random.Random(seed)).open(clock={"days": 3})).close()
        fill(database_url, PENDING)
        with hemloch(database_url) as server:
            async with session(server.url) as http:
                late = await asyncio.gather(*(_lateness(http, seed) for seed in range(TIMEOUTS)))
    median, worst = 1000 * statistics.median(late), 1000 * max(late)
    print(f"a timeout: {median:.0f} ms late, from {1000 * min(late):.0f} to {worst:.0f}")
