"""Add a database of the present format: `python -m tests.released.make NAME`.

Run it when a release changes what is stored. The files already here must never be made again.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from app.companions.seekers import SEEKERS
from app.companions.seekers.avatars import AddAvatar
from app.engine import CardSet
from app.services import cardsets, companions, offers
from app.services.core import open_core
from app.services.match import SPECTATOR, Caller
from app.settings import Settings
from tests.support.api import ApiMatch
from tests.support.cardsets import random_card_data
from tests.support.programs import eventually
from tests.support.server import Server, hemloch


async def add_the_rest(url, running, cards):
    orange, blue = (Caller.holding("token", running.tokens[seat]) for seat in ("orange", "blue"))
    async with open_core(Settings(url)) as core:
        asked = await offers.ask_takeback(core, running.id, blue, running.view()["seq"])
        await offers.accept_takeback(core, running.id, orange, asked.seq)
        await offers.say(core, running.id, blue, "Thank you <3")
        await cardsets.install(core, CardSet.from_data(cards))
        table = await companions.create(core, SEEKERS, {"spent": "removed"}, "", SPECTATOR, None)
        await companions.act(core, table.id, 1, AddAvatar("First avatar"), {}, "")
    return table.id


def fill(server):
    cards = random_card_data(1)
    matches = {
        "waiting": ApiMatch(server, join=False),
        "running": ApiMatch(
            server, name="Ørange 橙", first="orange", agendas=True, backs=["spires"]
        ),
        "finished": ApiMatch(server, agendas=True),
        "resigned": ApiMatch(server),
        "cancelled": ApiMatch(server, join=False),
        "own cards": ApiMatch(server, "hotseat", cards=cards),
        "computer": ApiMatch(server, "bot", first="orange", level="easy"),
    }
    for name in ("running", "running", "own cards", "resigned"):
        matches[name].move()
    matches["finished"].play_out()
    matches["resigned"].post("/resign", "blue")
    matches["cancelled"].post("/cancel", "orange")
    companion = asyncio.run(add_the_rest(server.database_url, matches["running"], cards))
    review = f"/m/{matches['resigned'].id}/review"
    eventually(
        lambda: server.http.get(review) and ("done",) in server.sql("SELECT status FROM reviews")
    )
    browser = server.client()
    browser.get("/")
    seat = browser.post("/new", data={"mode": "hotseat", "name": "By cookie"}).headers["location"]
    return {
        "matches": {
            name: {
                "tokens": {seat: match.tokens.get(seat) for seat in ("orange", "blue")},
                "invite": match.invite,
                "view": match.view("orange"),
                "record": match.get("/record", "admin").json(),
            }
            for name, match in matches.items()
        },
        "cookie": browser.cookies["hemloch_player"],
        "card_set": cards["id"],
        "pages": {
            "/": seat,
            f"/companions/{companion}": "First avatar",
            review: "Review",
            f"/admin/matches/{matches['running'].id}": "Thank you &lt;3",
        },
    }


if __name__ == "__main__":
    target = Path(__file__).with_name(f"{sys.argv[1]}.db")
    with tempfile.TemporaryDirectory() as folder:
        source = Server(f"sqlite:///{folder}/hemloch.db").start()
        try:
            expected = fill(source)
        finally:
            source.close()
        hemloch(source.database_url, "backup", target).check_returncode()
    target.with_suffix(".json").write_text(json.dumps(expected) + "\n")
