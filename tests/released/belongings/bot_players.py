"""A bot, with a match against a person."""

import json

from tests.support.api import ApiMatch, bearer
from tests.support.players import PASSWORD, register

LOGIN = {"name": "Raven", "password": PASSWORD}


def store(server):
    bot = server.http.post("/api/v1/players", json=LOGIN | {"bot": True}).json()["token"]
    tokens = {"orange": register(server, "Challenger").json()["token"], "blue": bot}
    body = {"mode": "remote", "challenge": "Raven", "first": "blue", "cards": "house-2"}
    made = server.http.post("/api/v1/matches", json=body, headers=bearer(tokens["orange"])).json()
    ApiMatch.stored(server, made["id"], tokens, None).post("/join", "blue").raise_for_status()
    return {"tokens": tokens, "match": made["id"]}


def read(server, stored):
    match = ApiMatch.stored(server, stored["match"], stored["tokens"], None)
    with server.http.stream("GET", "/api/v1/me/events", headers=match.headers("blue")) as stream:
        event = next(it for it in stream.iter_lines() if it.startswith("data:"))
    return {
        "view": match.view("blue"),
        "record": match.get("/record", "admin").json(),
        "signed in as a bot": server.http.post("/api/v1/sessions", json=LOGIN).json()["bot"],
        "turn": json.loads(event.removeprefix("data:")),
    }
