"""What one result costs in a watched league, and how many matches one address's leagues make."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Final

import aiohttp

from benchmarks.load.players import session
from benchmarks.load.process import ServerProcess, hemloch
from hemloch.model.leagues.league import MEMBERS
from hemloch.runtime.limits import NEW_LEAGUES, NEW_MATCHES
from hemloch.web.http.dependencies import SESSION_COOKIE

LANGUAGES: Final = ("en", "de", "es")
RESULTS: Final = 10
_QUIET_SECONDS: Final = 0.5


class Club:
    """As many named players as a league holds. The first is the organiser."""

    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.http = http
        self.tokens: dict[str, str] = {}

    async def post(self, path: str, who: str = "Member 0", /, **body: object) -> Any:
        headers = {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}
        async with self.http.post(f"/api/v1{path}", json=body, headers=headers) as answer:
            return await answer.json()

    async def state(self, path: str) -> Any:
        async with self.http.get(f"/api/v1{path}") as answer:
            return await answer.json()

    async def gather(self, format_: str, **options: object) -> str:
        """The path of a full league that has yet to start."""
        made = await self.post("/leagues", name="Dusk", format=format_, **options)
        for name in self.tokens:
            await self.post(f"/leagues/{made['id']}/join", name, invite=made["invite"])
        return f"/leagues/{made['id']}"

    async def resign(self, pairing: dict[str, str]) -> None:
        await self.post(f"/matches/{pairing['match']}/resign", pairing["blue"])

    async def play_round(self, path: str) -> None:
        await asyncio.gather(*map(self.resign, (await self.state(path))["rounds"][-1]))


@asynccontextmanager
async def club_at(server: ServerProcess) -> AsyncIterator[Club]:
    async with session(server.url) as http:
        club = Club(http)
        for name in (f"Member {n}" for n in range(MEMBERS[-1])):
            made = await club.post("/players", "", name=name, password="a long wait")
            club.tokens[name] = made["token"]
        yield club


class Watchers:
    """Each holds the page's stream, as a browser does. The members are among them."""

    def __init__(self) -> None:
        self.bytes, self._quiet_at = 0, 0.0
        self._heard: set[int] = set()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, club: Club, path: str, count: int) -> None:
        tokens = list(club.tokens.values())
        for n in range(count):
            headers = {"Accept-Language": LANGUAGES[n % len(LANGUAGES)]}
            if n < len(tokens):
                headers["Cookie"] = f"{SESSION_COOKIE}={tokens[n]}"
            stream = await club.http.get(f"{path}/stream", headers=headers)
            self._tasks.append(asyncio.create_task(self._listen(n, stream)))
        await self.told()

    async def _listen(self, number: int, stream: aiohttp.ClientResponse) -> None:
        async with stream:
            async for chunk in stream.content.iter_any():
                self.bytes += len(chunk)
                if not chunk.startswith(b": ping"):
                    self._heard.add(number)
                    self._quiet_at = time.monotonic() + _QUIET_SECONDS

    async def told(self) -> None:
        """Until all have heard something, and then nothing more comes."""
        async with asyncio.timeout(60):
            while len(self._heard) < len(self._tasks) or time.monotonic() < self._quiet_at:
                await asyncio.sleep(0.05)
        self._heard.clear()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()


async def watched(count: int, rounds: int, database_url: str | None) -> None:
    """A round robin of 64, after so many rounds. Some results, and then one that ends a round."""
    with hemloch(database_url) as server:
        async with club_at(server) as club:
            await club.post(f"{(path := await club.gather('round-robin'))}/start")
            for _ in range(rounds):
                await club.play_round(path)
            *others, last = (await club.state(path))["rounds"][-1]
            await asyncio.gather(*map(club.resign, others[RESULTS:]))
            watchers, memory = Watchers(), server.resident_bytes()
            await watchers.open(club, path, count)
            costs = []
            for pairing in (*others[:RESULTS], last):
                cpu, sent = server.cpu_seconds(), watchers.bytes
                await club.resign(pairing)
                await watchers.told()
                costs.append((server.cpu_seconds() - cpu, (watchers.bytes - sent) / count / 1024))
            grown = (server.resident_bytes() - memory) / 2**20
            watchers.close()
    seconds, kibs = zip(*costs[:-1], strict=True)
    print(
        f"{count} watchers, round {rounds + 1}: a result costs {statistics.median(seconds):.2f} s "
        f"of CPU (at most {max(seconds):.2f}) and {statistics.median(kibs):.0f} KiB each; the one "
        f"that begins a round, {costs[-1][0]:.2f} s; the server grew by {grown:.0f} MiB"
    )


@asynccontextmanager
async def _club_under_limits() -> AsyncIterator[Club]:
    with hemloch(HEMLOCH_RATE_LIMITS="on") as server:
        async with club_at(server) as club:
            yield club


async def growth(leagues: int, seconds: int) -> None:
    """With the limits on: a club plays a Swiss, and then one address starts leagues for nobody."""
    async with _club_under_limits() as club:
        await club.post(f"{(path := await club.gather('swiss'))}/start")
        for _ in range(total := (await club.state(path))["total_rounds"]):
            await club.play_round(path)
        print(f"a Swiss of 64, after {total} rounds at once: {(await club.state(path))['status']}")
    async with _club_under_limits() as club:
        count = min(leagues, NEW_LEAGUES.burst)
        paths = [await club.gather("round-robin", clock={"seconds": 5}) for _ in range(count)]
        began = time.monotonic()
        starts = [club.post(f"{path}/start") for path in paths]
        answers = await asyncio.gather(*starts, return_exceptions=True)
        await asyncio.sleep(seconds)
        states = [await club.state(path) for path in paths]
        allowed = NEW_MATCHES.burst + (time.monotonic() - began) / NEW_MATCHES.seconds
    print(
        f"{count} leagues that nobody plays, after {seconds} s: "
        f"{sum(len(round_) for it in states for round_ in it['rounds'])} matches, where the limit "
        f"allows {allowed:.0f}; {sum(isinstance(it, Exception) for it in answers)} were refused, "
        f"and {sum(it['status'] == 'finished' for it in states)} have ended"
    )
