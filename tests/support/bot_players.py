"""Bots and people who use the API, and their streams."""

import json
from contextlib import contextmanager

import hemloch
from hemloch.runtime.ids import new_id
from tests.support.api import bearer
from tests.support.players import PASSWORD


class ApiPlayer:
    """A named player. `shown` is their name as pages have it."""

    def __init__(self, server, bot=False, name=None):
        self.server, self.name = server, name or f"Raven {new_id()}"
        body = {"name": self.name, "password": PASSWORD, "bot": bot}
        made = server.http.post("/api/v1/players", json=body).raise_for_status().json()
        assert (made["name"], made["bot"]) == (self.name, bot)
        self.token, self.shown = made["token"], "(BOT)\xa0" * bot + self.name

    def get(self, path):
        return self.server.http.get(f"/api/v1{path}", headers=bearer(self.token))

    def post(self, path, **body):
        return self.server.http.post(f"/api/v1{path}", json=body, headers=bearer(self.token))

    def challenge(self, rival, **options):
        """The new match's path in the API."""
        body = {"mode": "remote", "challenge": rival.name, "first": "orange", **options}
        return f"/matches/{self.post('/matches', **body).raise_for_status().json()['id']}"

    def play(self, rival, **options):
        rival.post(f"{(match := self.challenge(rival, **options))}/join").raise_for_status()
        return match

    def move(self, match):
        view = self.get(match).json()
        position = hemloch.Position.from_view(view, self.get(f"{match}/cards").json())
        steps = next(position.moves())
        return self.post(f"{match}/moves", seq=view["seq"], steps=steps).raise_for_status().json()

    @contextmanager
    def events(self, through=None):
        """An iterator over the stream's events: each a name, the match's path and the data."""

        def parse(lines):
            for line in (it for it in lines if it.startswith("event: ")):
                data = json.loads(next(lines).removeprefix("data: "))
                yield line.removeprefix("event: "), f"/matches/{data['id']}", data

        client = (through or self.server).http
        with client.stream("GET", "/api/v1/me/events", headers=bearer(self.token)) as response:
            yield parse(response.raise_for_status().iter_lines())


def league_of(organiser, members, **options):
    """The path of a round robin that has not started, and its invite."""
    made = organiser.post("/leagues", **{"name": "Dusk", "format": "round-robin", **options}).json()
    for member in members:
        member.post(f"/leagues/{made['id']}/join", invite=made["invite"]).raise_for_status()
    return f"/leagues/{made['id']}", made["invite"]
