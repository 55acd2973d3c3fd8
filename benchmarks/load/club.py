"""Whether the club's pages and the admin's search by name slow down as the database grows."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, Final

import aiohttp
from msgspec.structs import asdict
from sqlalchemy import insert

from benchmarks.load.players import session
from benchmarks.load.process import ADMIN_TOKEN, hemloch
from benchmarks.load.scale import SIZES, compare
from hemloch.model.clock import DAY
from hemloch.model.rating import ACTIVE_FOR, Rating
from hemloch.runtime.clock import now
from hemloch.storage import schema, suffixes
from hemloch.storage.connection import opened, parse_url, writing
from hemloch.storage.migrations import migrate

SAMPLES: Final = 200
LEAGUE_OF: Final = 8
_SYLLABLES: Final = [first + second for first in "bdgklmnprstvw" for second in "aeiou"]
_WON: Final = '{"winner":"orange","reason":"resigned","influence":null}'
_SEARCHES: Final = {
    "with one match": "Zyx",
    "with an eighth of all matches": "Keen",
    "with 60, then 900 matches": "Chuck",
    "with 60, then 2,000 matches, all old": "Fyodor",
    "that nobody has": "Marisoleta",
}


def _pairs(size: int, chance: random.Random) -> Iterator[tuple[int, int]]:
    """The oldest match first. Players 0 to 3 are those who are searched for."""
    chuck, fyodor = (60, 60) if size == SIZES[0] else (900, 2000)
    chucks = set(chance.sample([n for n in range(fyodor + 1, size) if n % 8], chuck))
    for n in range(size):
        one, other = chance.sample(range(4, size), 2)
        known = 0 if not n else 3 if n <= fyodor else 2 if n in chucks else one if n % 8 else 1
        yield known, other


def fill(database_url: str, size: int) -> None:
    """Named players, and a year of rated matches between them. No page here reads a log."""
    chance, began = random.Random(1), now() - 365 * DAY
    names = dict.fromkeys(list(_SEARCHES.values())[:4])
    while len(names) < size:
        names["".join(chance.choices(_SYLLABLES, k=chance.randint(3, 5))).title()] = None
    players = [(chance.randbytes(6).hex(), name) for name in names]
    rows: dict[Any, list[dict[str, Any]]] = {table: [] for table in schema.metadata.sorted_tables}
    for n, (id_, name) in enumerate(players):
        own = {"name": name, "key": name.lower(), "look": name.lower()}
        rows[schema.players].append({"id": id_, "secret": "", "at": began + n, **own})
        rows[schema.player_suffixes] += suffixes.rows_for(id_, began + n, name.lower())
    latest: dict[str, Rating] = {}
    for n, pair in enumerate(_pairs(size, chance)):
        id_, at = chance.randbytes(6).hex(), began + n * 365 * DAY // size
        (orange, one), (blue, other) = (players[it] for it in pair)
        search = f"{one}\n{other}".lower()
        rows[schema.matches].append(
            {
                "id": id_,
                "game": "hemloch",
                "mode": "remote",
                "status": "finished",
                "seq": 3,
                "rev": 3,
            }
            | {
                "result": _WON,
                "public": n % 3 > 0,
                "rated": True,
                "created_at": at,
                "updated_at": at,
            }
            | {"orange": one, "blue": other, "orange_player": orange, "blue_player": blue}
            | {"search": search}
        )
        rows[schema.match_suffixes] += suffixes.rows_for(id_, at, search, id_)
        before = {it: latest.get(it, Rating()) for it in (orange, blue)}
        for seat, player, rival, points in (("orange", orange, blue, 1), ("blue", blue, orange, 0)):
            latest[player] = before[player].after(before[rival], points, at)
            score = {"match_id": id_, "seat": seat, "player_id": player, "points": points}
            rows[schema.scores].append(score | asdict(latest[player]))
    for player, rating in latest.items():
        listed = {"settled": not rating.provisional, "active": now() - rating.at < ACTIVE_FOR}
        rows[schema.ratings].append({"player_id": player, **listed, **asdict(rating)})
    migrate(url := parse_url(database_url))
    with opened(url) as engine, writing(engine) as connection:
        for table, some in rows.items():
            if some:
                connection.execute(insert(table), some)
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")


async def play_a_league(http: aiohttp.ClientSession) -> str:
    """A whole round robin, by resignations. Returns its page."""

    async def post(path: str, token: str = "", **body: object) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with http.post(f"/api/v1{path}", json=body, headers=headers) as answer:
            return await answer.json()

    names = [f"Member {n}" for n in range(LEAGUE_OF)]
    tokens = {
        it: (await post("/players", name=it, password="a long wait"))["token"] for it in names
    }
    made = await post("/leagues", tokens[names[0]], name="Dusk", format="round-robin")
    path = f"/leagues/{made['id']}"
    for token in tokens.values():
        await post(f"{path}/join", token, invite=made["invite"])
    for _ in names[1:]:
        for pairing in (await post(f"{path}/start", tokens[names[0]]))["rounds"][-1]:
            await post(f"/matches/{pairing['match']}/resign", tokens[pairing["blue"]])
    return path


async def _get(http: aiohttp.ClientSession, path: str) -> None:
    async with http.get(path, headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}) as answer:
        await answer.read()


async def measure(databases: list[str]) -> None:
    """On two new SQLite files, unless two empty databases are given."""
    async with AsyncExitStack() as stack:
        sets = []
        for number, size in enumerate(SIZES):
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="hemloch-benchmark-"))
            url = databases[number] if databases else f"sqlite:///{folder}/hemloch.db"
            fill(url, size)
            http = await stack.enter_async_context(session(stack.enter_context(hemloch(url)).url))
            paths = {
                "the leaderboard": "/leaderboard",
                "the profile with an eighth of all matches": "/players/Keen",
                "a league's page": await play_a_league(http),
                **{
                    f"matches, by a name {it}": f"/admin/matches?q={q}"
                    for it, q in _SEARCHES.items()
                },
                "matches, by one letter": "/admin/matches?q=a",
                "players, by a name": "/admin/players?q=Zyx",
                "players, by one letter": "/admin/players?q=a",
            }
            sets.append({name: partial(_get, http, path) for name, path in paths.items()})
        await compare(sets, SAMPLES)
