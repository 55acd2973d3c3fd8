"""The addresses that people send, bookmark or find in the user docs."""

import re
from urllib.parse import urlencode

from tests.released.probes.notes import each
from tests.support.api import bearer
from tests.support.server import ADMIN_TOKEN

# A word in capitals stands for something that the release stored.
LINKS = """
    / /new /new?cards=house-1 /tables /rules /about /healthz /learn
    /learn?taken=spoil+gemmed-bauble,play+alchemist+spires
    /cards /cards?cards=house-1 /cards/check /cards/template
    /m/WAITING /m/WAITING/join?invite=INVITE /m/CANCELLED /m/RUNNING /m/RUNNING/log
    /m/RUNNING/claim?link=LINK /m/TIMED/history /m/FINISHED /m/FINISHED/record /m/FINISHED/replay
    /m/FINISHED/replay?at=20&near=blue /m/RESIGNED/review /m/RESIGNED/review?move=1&show=before
    /replay /replay/PACKED /replay/PACKED?at=20&near=blue /replay/PACKED/record
    /companions /companions/COMPANION /companions/COMPANION?mine=2
    /companions/COMPANION/log?before=2
    /me /sign-up /sign-in /recover /club /leaderboard /players/Dawn
    /leagues /leagues/LEAGUE /leagues/LEAGUE/standings.csv /sets SET SET/download /puzzles/1
    /admin /admin/sign-in /admin/verify /admin/audit /admin/matches /admin/matches/RUNNING
    /admin/matches/RUNNING/record /admin/players /admin/reports /admin/invitations /admin/ratings
"""
LATER_LINKS = "/strategy /me/progress /privacy /legal /bots /cards/print?cards=house-2"


def probe(server, stored):
    known = {name.upper(): match["view"]["id"] for name, match in stored["matches"].items()}
    known |= {"INVITE": stored["matches"]["waiting"]["invite"], **stored["addresses"]}
    if kept := stored.get("belongings"):
        known |= {"LEAGUE": kept["league"], "TIMED": kept["timed"], "SET": kept["sets"]["by hand"]}

    def get(link):
        address = re.sub("|".join(known), lambda word: known[word[0]], link)
        headers = bearer(ADMIN_TOKEN) if link.startswith("/admin") else {}
        return server.http.get(f"/{address.lstrip('/')}", headers=headers)

    notes = {"packed record": get("/replay/PACKED/record").json()}
    for link in LINKS.split():
        answer = get(link)
        notes[link] = [answer.status_code, answer.headers.get("content-type", "").partition(";")[0]]
    if "later" in stored:
        steps = stored["matches"]["finished"]["record"]["steps"]
        begin = next(at for at, step in enumerate(steps) if step.startswith("spoil "))
        line = urlencode({"from": begin, "line": steps[begin]})
        for link in (*LATER_LINKS.split(), f"/m/FINISHED/replay?{line}"):
            notes[link] = get(link).status_code
    # A puzzle's number must go on meaning the same puzzle, which its Spoils tell from any other.
    for number in range(1, 372, 37):
        page = get(f"/puzzles/{number}").text
        notes[f"puzzle {number}"] = each(re.findall(r'value="(spoil [a-z-]+)', page))
    return notes
