"""Moves on a live SQLite server, while a large backup is restored into its database."""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time

import aiohttp

from benchmarks.load.players import JsonTable, session
from benchmarks.load.process import hemloch
from benchmarks.load.scale import fill, play_originals

TABLES = 10


async def measure(matches: int) -> None:
    delays: list[float] = []
    refused: list[int] = []

    async def play(http: aiohttp.ClientSession, rng: random.Random) -> None:
        while restore.returncode is None:
            try:
                table = await JsonTable(http, rng).open()
                while not table.state.over and restore.returncode is None:
                    delays.append(await table.move())
                    await asyncio.sleep(rng.uniform(0, 0.4))
                table.close()
            except aiohttp.ClientResponseError as error:
                refused.append(error.status)

    with tempfile.TemporaryDirectory(prefix="hemloch-benchmark-") as folder:
        backup, live = f"{folder}/backup.db", f"sqlite:///{folder}/live.db"
        with hemloch(f"sqlite:///{backup}") as server:
            await play_originals(server.url)
        fill(f"sqlite:///{backup}", matches)
        with hemloch(live) as server:
            began, env = time.perf_counter(), os.environ | {"HEMLOCH_DATABASE_URL": live}
            command = sys.executable, "-m", "hemloch", "restore", backup
            restore = await asyncio.create_subprocess_exec(*command, env=env)
            async with session(server.url) as http:
                await asyncio.gather(*(play(http, random.Random(n)) for n in range(TABLES)))
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"restored in {time.perf_counter() - began:.0f} s; {len(refused)} of {len(delays)} moves "
        f"refused; p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms, "
        f"worst {max(delays) * 1000:.0f} ms"
    )
