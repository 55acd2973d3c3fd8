"""What the Progress page costs a player who has many reviewed matches."""

import random
import tempfile
from typing import Final

from sqlalchemy import insert

from benchmarks.load.players import session
from benchmarks.load.process import hemloch
from hemloch.model.clock import HOUR
from hemloch.model.credentials import digest
from hemloch.model.progress import WEEKS, Loss, MoveKind
from hemloch.runtime.clock import now
from hemloch.runtime.ids import new_id, new_secret
from hemloch.storage import progress, schema
from hemloch.storage.connection import open_engine, parse_url, writing
from hemloch.storage.migrations import migrate
from hemloch.web.http.dependencies import PLAYER_COOKIE

REQUESTS: Final = 30
_RIVALS: Final = 300
_FINISHED: Final = {
    "game": "hemloch", "status": "finished", "seq": 3, "rev": 3, "public": False, "orange": "Keen",
    "search": "", "result": '{"winner":"orange","reason":"resigned","influence":null}',
}  # fmt: skip
_JOIN: Final = {"seq": 2, "kind": "join", "actor": "blue", "payload": '{"name":"Rival"}'}


def _fill(database_url: str, secret: str, matches: int) -> None:
    """Half are against the computer. Of their logs they have only what the page reads."""
    migrate(url := parse_url(database_url))
    chance, seat = random.Random(1), {"digest": digest(secret), "seat": "orange", "kind": "browser"}
    with open_engine(url) as engine, writing(engine) as connection:
        for number in range(matches):
            id_, at = new_id(), now() - number * HOUR
            computer = {"mode": "bot", "blue": f"Computer ({chance.randint(1, 8)})"}
            person = {"mode": "remote", "blue": f"Rival {chance.randrange(_RIVALS)}"}
            own = {"id": id_, "created_at": at, "updated_at": at}
            rival = computer if number % 2 else person
            connection.execute(insert(schema.matches), _FINISHED | own | rival)
            connection.execute(insert(schema.credentials), seat | {"match_id": id_, "at": at})
            connection.execute(insert(schema.entries), _JOIN | {"match_id": id_, "at": at})
            losses = [
                Loss(week, kind, 4, round(chance.uniform(1, 4), 1), 1, 1, 1)
                for week in WEEKS
                for kind in MoveKind
            ]
            progress.save_losses(connection, id_, {"orange": losses, "blue": losses}, at)


async def measure(matches: int) -> None:
    with tempfile.TemporaryDirectory(prefix="hemloch-benchmark-") as folder:
        _fill(url := f"sqlite:///{folder}/hemloch.db", secret := new_secret(), matches)
        with hemloch(url) as server:
            async with session(server.url) as http:

                async def get(path: str) -> int:
                    cookie = {"Cookie": f"{PLAYER_COOKIE}={secret}"}
                    async with http.get(path, headers=cookie) as answer:
                        return len(await answer.read())

                for path in ("/me/progress", "/me"):
                    size, began = await get(path), server.cpu_seconds()
                    for _ in range(REQUESTS):
                        await get(path)
                    cost = 1000 * (server.cpu_seconds() - began) / REQUESTS
                    print(f"{path}: {cost:.0f} ms of the server's CPU, {size / 1000:.0f} KB")
