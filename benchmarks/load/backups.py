"""Moves on a live SQLite server, while a large database is backed up or restored."""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import aiohttp

from benchmarks.load.players import JsonTable, session
from benchmarks.load.process import hemloch
from benchmarks.load.scale import fill, play_originals

TABLES = 10


async def restoring(matches: int) -> None:
    """Moves on a live SQLite server, while a large backup is restored into its database."""
    with tempfile.TemporaryDirectory(prefix="hemloch-benchmark-") as folder:
        backup, live = f"{folder}/backup.db", f"sqlite:///{folder}/live.db"
        await _make_large(f"sqlite:///{backup}", matches)
        with hemloch(live) as server:
            env = os.environ | {"HEMLOCH_DATABASE_URL": live}
            command = sys.executable, "-m", "hemloch", "restore", backup
            restore = await asyncio.create_subprocess_exec(*command, env=env)
            await _play_until("restoring", server.url, lambda: restore.returncode is not None)


async def backing_up(matches: int) -> None:
    """Moves on a large SQLite server during its daily backup, and for as long again after it."""
    with tempfile.TemporaryDirectory(prefix="hemloch-benchmark-") as folder:
        live, copies = f"sqlite:///{folder}/live.db", Path(folder, "backups")
        await _make_large(live, matches)
        with hemloch(live, HEMLOCH_BACKUP_DIR=str(copies)) as server:
            took = await _play_until("backing up", server.url, lambda: any(copies.glob("*.db")))
            end = time.perf_counter() + took
            await _play_until("afterwards", server.url, lambda: time.perf_counter() > end)
        print(f"the backup has {next(copies.glob('*.db')).stat().st_size / 1e6:.0f} MB")


async def _make_large(database_url: str, matches: int) -> None:
    with hemloch(database_url) as server:
        await play_originals(server.url)
    fill(database_url, matches)


async def _play_until(label: str, url: str, is_done: Callable[[], bool]) -> float:
    """Prints how long moves took, and returns how long it all did."""
    delays: list[float] = []
    refused: list[int] = []

    async def play(http: aiohttp.ClientSession, rng: random.Random) -> None:
        while not is_done():
            try:
                table = await JsonTable(http, rng).open()
                while not table.state.over and not is_done():
                    delays.append(await table.move())
                    await asyncio.sleep(rng.uniform(0, 0.4))
                table.close()
            except aiohttp.ClientResponseError as error:
                refused.append(error.status)

    began = time.perf_counter()
    async with session(url) as http:
        await asyncio.gather(*(play(http, random.Random(n)) for n in range(TABLES)))
    took, cuts = time.perf_counter() - began, statistics.quantiles(delays, n=100)
    print(
        f"{label}, {took:.0f} s: {len(refused)} of {len(delays)} moves refused; "
        f"p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms, "
        f"worst {max(delays) * 1000:.0f} ms"
    )
    return took
