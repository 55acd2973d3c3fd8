"""The addresses and form fields of players, the club, the editor and the puzzles."""

import re

from tests.released.probes.notes import Forms, each
from tests.released.probes.pages import noted
from tests.support.api import bearer
from tests.support.server import ADMIN_TOKEN

ADDRESSES = """
    /tables /me /me/account /me/data /me/delete /me/link /link?link=guessed /sign-up /sign-in
    /recover /recover?link=guessed /manifest.webmanifest /worker.js /alerts/key
    /club /club/seek /leaderboard /players/Dawn /players/Nobody
    /leagues /leagues/new /leagues/LEAGUE /leagues/LEAGUE/standings.csv
    /m/TIMED /m/TIMED/history /m/RATED/replay
    /sets SET SET/cards/spoil-1 SET/share SET/download SET/balance SET/delete
    /puzzles/1 /puzzles/1?hint=1 /puzzles/371 /puzzles/0
"""
ADMIN_ADDRESSES = "/admin/players /admin/reports /admin/invitations /admin/ratings"


def probe(server, stored):
    kept, notes = stored["belongings"], {}
    known = {name.upper(): kept[name] for name in ("league", "timed", "rated")}
    known["SET"] = kept["sets"]["by hand"]
    visitors = {
        "stranger": (server.client(), ADDRESSES),
        "named": (server.client(cookies=kept["cookies"]["named"]), ADDRESSES),
        "admin": (server.client(headers=bearer(ADMIN_TOKEN)), ADMIN_ADDRESSES),
    }
    for who, (client, paths) in visitors.items():
        for path in paths.split():
            answer = client.get(re.sub("|".join(known), lambda word: known[word[0]], path))
            fields = Forms(answer.text).names if "html" in noted(answer)["media"] else ()
            notes[f"{who} {path}"] = noted(answer) | {"fields": each(fields)}
    for number in range(1, 372, 37):
        page = server.http.get(f"/puzzles/{number}").text
        notes[f"puzzle {number}"] = each(re.findall(r'value="(spoil [a-z-]+)', page))
    return notes
