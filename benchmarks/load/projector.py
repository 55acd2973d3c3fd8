"""What the watchers of a league's projector page add to the time of a move elsewhere."""

import asyncio
import multiprocessing
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Any, Final

import aiohttp

from benchmarks.load.leagues import LANGUAGES, Club, club_at
from benchmarks.load.players import JsonTable, session
from benchmarks.load.process import hemloch

_SECONDS_PER_MOVE: Final = 3
_MEAN_PAUSE_SECONDS: Final = 0.05
_LEAD_SECONDS: Final = 3
_TURNS: Final = 3


class _LeagueTable(JsonTable):
    async def _sit_down(self, mode: str, options: dict[str, Any]) -> None:
        self.id, self.headers = options["id"], options["headers"]


def _watch(url: str, path: str, count: int, seconds: float) -> list[int]:
    """The bytes that each watcher got. A process of its own does not delay the one that times."""
    received = [0] * count

    async def one(http: aiohttp.ClientSession, number: int) -> None:
        headers = {"Accept-Language": LANGUAGES[number % len(LANGUAGES)]}
        headers["X-Forwarded-For"] = f"127.0.{1 + number // 250}.{1 + number % 250}"
        async with http.post(f"{path}/projector/stream", headers=headers) as stream:
            async for chunk in stream.content.iter_any():
                received[number] += len(chunk)

    async def run() -> None:
        async with session(url) as http:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await asyncio.gather(*[one(http, it) for it in range(count)])

    asyncio.run(run())
    return received


async def _league_tables(club: Club, path: str) -> list[JsonTable]:
    tables: list[JsonTable] = []
    for number, it in enumerate((await club.post(f"{path}/start"))["rounds"][0]):
        tokens = {seat: club.tokens[it[seat]] for seat in ("orange", "blue")}
        headers = {seat: {"Authorization": f"Bearer {token}"} for seat, token in tokens.items()}
        table = _LeagueTable(club.http, random.Random(number))
        tables.append(await table.open(id=it["match"], headers=headers))
    return tables


async def _keep_playing(table: JsonTable) -> None:
    while not table.state.over:
        await asyncio.sleep(table.rng.uniform(0, 2 * _SECONDS_PER_MOVE))
        await table.move()


async def _times_of_moves(http: aiohttp.ClientSession, seconds: float) -> list[float]:
    """In matches outside the league, at random moments: from sending one to the rival's event."""
    rng, end, times = random.Random(0), time.perf_counter() + seconds, []
    while time.perf_counter() < end:
        table = await JsonTable(http, rng).open()
        while not table.state.over and time.perf_counter() < end:
            await asyncio.sleep(rng.expovariate(1 / _MEAN_PAUSE_SECONDS))
            times.append(await table.move())
        table.close()
    return times


async def measure(watchers: int, seconds: float, database_url: str | None) -> None:
    """32 matches are played throughout. Spells without watchers and with them take turns."""
    times: dict[int, list[float]] = {0: [], watchers: []}
    cpu, received = dict.fromkeys(times, 0.0), []
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        hemloch(database_url, HEMLOCH_TRUSTED_PROXIES="127.0.0.1") as server,
    ):
        pool.submit(_watch, server.url, "", 0, 0).result()  # its imports take a while
        async with club_at(server) as club:
            path = await club.gather("swiss", clock={"seconds": 1800}, paced=False)
            tables = await _league_tables(club, path)
            playing = [asyncio.create_task(_keep_playing(it)) for it in tables]
            for count in (0, watchers) * _TURNS:
                lasting = _LEAD_SECONDS + seconds + 0.5
                watching = pool.submit(_watch, server.url, path, count, lasting)
                await asyncio.sleep(_LEAD_SECONDS if count else 1)
                before = server.cpu_seconds()
                times[count] += await _times_of_moves(club.http, seconds)
                cpu[count] += server.cpu_seconds() - before
                received += await asyncio.wrap_future(watching)
            still_on = sum(not it.done() for it in playing)
            for task, table in zip(playing, tables, strict=True):
                task.cancel()
                table.close()
    figures = {
        count: (statistics.median(it), statistics.mean(it), statistics.quantiles(it, n=20)[-1])
        for count, it in times.items()
    }
    for count, (median, mean, high) in figures.items():
        print(
            f"{count} watchers: {len(times[count])} other moves, median {1000 * median:.1f} ms, "
            f"mean {1000 * mean:.1f}, 95th percentile {1000 * high:.1f}; "
            f"the server used {cpu[count] / seconds / _TURNS:.0%} of a core"
        )
    ratios = [new / old for old, new in zip(figures[0], figures[watchers], strict=True)]
    print(
        f"{still_on} matches were still on; each watcher got {min(received) / 1024:.0f} KiB or "
        f"more in a spell; those three figures grew {', '.join(f'{it:.2f}' for it in ratios)} "
        f"times: {'within' if max(ratios) <= 2 else 'NOT within'} twice"
    )
