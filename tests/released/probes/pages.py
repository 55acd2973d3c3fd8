"""Page addresses and form fields: what a bookmark, a sent link or an open page asks for."""

import json
import re

from hemloch import Position
from tests.released.probes.notes import MATCH_ID, Forms, each
from tests.support.api import ApiMatch, bearer
from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import SCRIPT, value_of, visitor

# FINISHED and its like stand for the stored matches' ids.
ADDRESSES = """
    / /lobby /new /new?cards=house-1 /rules /about /robots.txt /favicon.ico /openapi.json /healthz
    /learn /learn?steps=spoil+gemmed-bauble&hold=play+alchemist /learn?steps=pass&keep=0
    /learn?taken=spoil+gemmed-bauble,play+alchemist+spires /learn?taken=pass
    /cards /cards?cards=house-1 /cards?cards=nobodys /cards/check /cards/template
    /m/WAITING /m/WAITING/join?invite=INVITE /m/WAITING/join?invite=guessed /m/CANCELLED
    /m/RUNNING /m/RUNNING?seq=1 /m/RUNNING/board /m/RUNNING/around /m/RUNNING/log /m/RUNNING/chat
    /m/RUNNING/claim?link=LINK /m/RUNNING/claim?link=guessed /m/RUNNING/record /m/RUNNING/replay
    /m/RUNNING/review /m/FINISHED /m/FINISHED/record /m/FINISHED/replay /m/aaaaaaaaaaaa
    /m/FINISHED/replay?at=20&near=blue /m/FINISHED/replay?at=9999 /m/RESIGNED/review
    /m/RESIGNED/review?move=1&show=before /m/RESIGNED/review?move=99
    /replay /replay/PACKED /replay/PACKED?at=20&near=blue /replay/PACKED/record /replay/cut
    /companions /companions/COMPANION /companions/COMPANION?mine=2 /companions/RUNNING
    /companions/COMPANION/log?before=2 /companions/COMPANION/do/add-avatar
    /companions/COMPANION/do/dance
"""
ADMIN_ADDRESSES = """
    /admin /admin?period=week /admin/sign-in /admin/verify /admin/audit /admin/audit?match=RUNNING
    /admin/matches /admin/matches?q=orange&status=playing&mode=remote&idle=1s&before=9-a
    /admin/matches/RUNNING /admin/matches/RUNNING?at=9&as=blue /admin/matches/COMPANION
    /admin/matches/RUNNING/record /admin/matches/RUNNING/log /admin/matches/RUNNING/close
    /admin/matches/RUNNING/delete /admin/matches/RUNNING/seats/blue/link
    /admin/matches/RUNNING/chat/1/hide
"""


def noted(answer):
    media = answer.headers.get("content-type", "").partition(";")[0]
    goes = answer.headers.get("location") or answer.headers.get("hx-redirect", "")
    return {
        "status": answer.status_code,
        "goes": re.sub(r"(?<=^/replay/).*|\?v=.*", "", MATCH_ID.sub("ID", goes)),
        "media": media,
        "download": "attachment" in answer.headers.get("content-disposition", ""),
    }


def first_event(client, path):
    with client.stream("GET", path) as answer:
        line = next(line for line in answer.iter_lines() if line.startswith(("event:", "data:")))
        return noted(answer) | {"event": line.removeprefix("event: ") * line.startswith("event")}


def probe(server, stored):
    known = {name.upper(): match["view"]["id"] for name, match in stored["matches"].items()}
    known |= {"INVITE": stored["matches"]["waiting"]["invite"], **stored["addresses"]}
    host, guest, phone = (visitor(server) for _ in range(3))
    admin, notes = server.client(headers=bearer(ADMIN_TOKEN)), {}

    def address(text):
        return re.sub("|".join(known), lambda word: known[word[0]], text)

    def post(client, path, headers=None, **fields):
        answer = client.post(address(path), data=fields, headers=headers)
        label = " ".join(["POST", path, *fields, *(headers or ())])
        notes.setdefault(label, {})[len(notes.get(label, ()))] = noted(answer)
        return answer

    for client, paths in ((phone, ADDRESSES), (admin, ADMIN_ADDRESSES)):
        for path in paths.split():
            answer = client.get(address(path))
            fields = Forms(answer.text).names if "html" in noted(answer)["media"] else ()
            notes[path] = noted(answer) | {"fields": each(fields)}
    notes["packed record"] = phone.get(address("/replay/PACKED/record")).json()
    notes["signed out"] = noted(phone.get("/admin/matches"))
    for path in ("/m/RUNNING/stream?seq=1", "/companions/COMPANION/stream?part=news&mine=1"):
        notes[path] = first_event(phone, address(path))
    notes["admin stream"] = first_event(admin, address("/admin/matches/RUNNING/stream"))

    options = {"first": "orange", "backs": "3", "agendas": "1", "public": "1", "cards": "house-1"}
    made = post(host, "/new", mode="remote", name="Host", key="once", **options)
    known["NEW"] = made.headers["location"].removeprefix("/m/")
    invite = value_of(host.get(address("/m/NEW")), "invite").partition("invite=")[2]
    post(guest, "/m/NEW/join", name="Guest", invite=invite)
    match = ApiMatch.stored(server, known["NEW"], {}, None)
    record = match.get("/record", "admin").json()
    notes["options"] = [record["backs"], record["agendas"], record["steps"][0], record["names"]]
    post(host, "/m/NEW/move", seq=2, steps=",".join(first_move(record)))
    post(host, "/m/NEW/move", seq=1, steps="pass")
    post(host, "/m/NEW/takeback", seq=3)
    post(guest, "/m/NEW/offer/drop", SCRIPT)
    post(host, "/m/NEW/takeback", SCRIPT, seq=3)
    post(guest, "/m/NEW/takeback/accept", seq=3)
    post(guest, "/m/NEW/chat", text="Hello")
    link = value_of(post(guest, "/m/NEW/link"), "link").partition("link=")[2]
    post(phone, "/m/NEW/claim", link=link)
    post(phone, "/m/NEW/resign")
    post(host, "/m/NEW/rematch")
    post(guest, "/m/NEW/rematch")
    notes["played"] = [match.view()[field] for field in ("seq", "status", "result")]

    known["NEW"] = host.post("/new", data={"name": "Host"}).headers["location"][3:]
    post(host, "/m/NEW/cancel")
    post(host, "/new", SCRIPT, mode="bot", level="easy", first="orange")
    shared = post(host, "/new", mode="hotseat", rival="Second").headers["location"]
    notes["hint"] = noted(host.get(shared, params={"seq": 2, "hint": 1, "show": 1}))
    own = json.dumps(stored["matches"]["own cards"]["record"]["cards"])
    post(host, "/cards/check", cards="_own", cards_text=own)
    post(host, "/new", edit=1, cards_text=own)
    post(host, "/new", name="Host", cards="_own", cards_text=own)
    post(host, "/replay", record_text=json.dumps(record))
    for name, path in (("cards", "/cards/check"), ("record", "/replay")):
        saved = own if name == "cards" else json.dumps(record)
        notes[f"{name}_file"] = noted(host.post(path, files={f"{name}_file": ("saved", saved)}))
    post(host, "/replay/PACKED/play", at=20, key="once")
    post(host, "/m/FINISHED/replay/play", at=20)
    post(host, "/learn", taken="", steps="spoil gemmed-bauble,play alchemist spires")
    post(host, "/companions", game="shadow-witch", level="basic", play="cooperative", key="once")
    post(host, "/companions/COMPANION/do/add-avatar", seq=2, name="Second avatar", again="yes")
    post(host, "/companions/COMPANION/undo", seq=3)

    post(phone, "/admin/sign-in", token="guessed")
    post(phone, "/admin/sign-in", token=ADMIN_TOKEN, then="/admin/audit")
    for path in ("/verify", "/matches/RUNNING/verify", "/matches/RUNNING/chat/1/hide"):
        post(phone, f"/admin{path}")
    post(phone, "/admin/matches/RUNNING/seats/blue/link", key="once")
    post(phone, "/admin/matches/RUNNING/close", reason="Abandoned")
    post(phone, "/admin/matches/RUNNING/delete")
    post(phone, "/admin/sign-out")
    return notes


def first_move(record):
    position = began = Position.from_record(json.dumps(record))
    while position.to_act == began.to_act:
        position = position.after(position.options[0])
    return position.steps[len(began.steps) :]
