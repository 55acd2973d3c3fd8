"""What players store: names, devices, clocks, ratings, leagues and card sets."""

import re
import tomllib

from tests.released.probes.notes import each
from tests.support.api import ApiMatch, bearer
from tests.support.editor import BY_HAND, CardForm, start_set
from tests.support.players import PASSWORD, linked_device, matches_of, register, send, sign_up
from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import create, visitor

NAMES = ("Dawn", "Dusk 橙", "Noon")


def store(server):
    tokens = {name: register(server, name).json()["token"] for name in NAMES}
    dawn, dusk, noon = tokens.values()

    def post(token, path, **body):
        answer = server.http.post(f"/api/v1{path}", json=body, headers=bearer(token))
        return answer.raise_for_status().json()

    def begun(**options):
        options = {"mode": "remote", "cards": "house-2", "rated": True, "public": True} | options
        made = post(dawn, "/matches", **options)
        post(dusk, f"/matches/{made['id']}/join")
        return ApiMatch.stored(server, made["id"], {"orange": dawn, "blue": dusk}, None)

    rated, timed = begun(clock={"seconds": 600, "increment": 20}), begun(clock={"days": 1})
    rated.play_out()
    timed.start_clocks()
    post(dawn, "/matches", mode="remote", challenge="Noon")
    post(noon, "/me/blocks", name=NAMES[1])
    post(dusk, f"/matches/{rated.id}/report", reason="Rude")
    post(ADMIN_TOKEN, "/admin/sanctions", name="Noon", action="silence", reason="Loud")

    league = post(dawn, "/leagues", name="Winter", format="round-robin", cards="house-2")
    path = f"/leagues/{league['id']}"
    for token in tokens.values():
        post(token, f"{path}/join", invite=league["invite"])
    (first,) = post(dawn, f"{path}/start")["rounds"][0]
    post(dawn, f"{path}/award", round=1, name=first["orange"], winner="blue")

    named, guest = sign_up(visitor(server), "Zoë"), visitor(server)
    send(named, "/language", language="de")
    send(guest, "/language", language="es")
    create(guest, "bot", level="6", first="orange", cards="house-2")
    sets = {"by hand": start_set(named), "mistaken": start_set(guest)}
    CardForm(named, sets["by hand"], "spoil-1").send(BY_HAND)
    CardForm(guest, sets["mistaken"], "spoil-1").send({"name": ""})
    browsers = {"named": named, "guest": guest, "linked": linked_device(server, guest)}
    return {
        "tokens": tokens,
        "code": named.code,
        "cookies": {who: dict(browser.cookies) for who, browser in browsers.items()},
        "rated": rated.id,
        "timed": timed.id,
        "league": league["id"],
        "sets": sets,
        "push key": named.get("/alerts/key").text,
    }


def read(server, stored):
    tokens, sets = stored["tokens"], stored["sets"]
    browsers = {who: server.client(cookies=kept) for who, kept in stored["cookies"].items()}

    def get(path, token=None):
        return server.http.get(f"/api/v1{path}", headers=bearer(token)).raise_for_status().json()

    def listed(token):
        found = get("/me/matches", token)
        return found | {"matches": [it | {"time_left": None} for it in found["matches"]]}

    def browsing(browser):
        return {
            "matches": each(matches_of(browser)),
            "language": re.search(r'<html lang="(\w+)"', browser.get("/").text)[1],
            "sets": [name for name, path in sets.items() if path in browser.get("/sets").text],
        }

    seats = dict(zip(("orange", "blue"), tokens.values(), strict=False))
    timed = ApiMatch.stored(server, stored["timed"], seats, None)
    sign_in = {"name": "dawn", "password": PASSWORD}
    recover = {"name": "Zoë", "code": stored["code"], "password": f"not {PASSWORD}"}

    def recovered():
        send(visitor(server), "/recover", **recover)
        fresh = {"name": "Zoë", "password": recover["password"]}
        return server.http.post("/api/v1/sessions", json=fresh).json()["name"]

    return {
        "browsers": {who: browsing(browser) for who, browser in browsers.items()},
        "matches": {name: listed(token) for name, token in tokens.items()},
        "rated": get(f"/matches/{stored['rated']}"),
        "record": get(f"/matches/{stored['rated']}/record"),
        "profile": get("/players/Dawn"),
        "league": get(f"/leagues/{stored['league']}"),
        "blocks": get("/me/blocks", tokens["Noon"]),
        "reports": get("/admin/reports", ADMIN_TOKEN),
        "sets": {
            name: tomllib.loads(server.http.get(f"{path}/download").text)
            for name, path in sets.items()
        },
        "push key": server.http.get("/alerts/key").text == stored["push key"],
        "the clock stood still": [timed.view()["clock"]["running"], timed.move()["status"]],
        "password": server.http.post("/api/v1/sessions", json=sign_in).json()["name"],
        "recovery code": recovered(),
    }
