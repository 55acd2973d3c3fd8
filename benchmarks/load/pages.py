"""The same table played as two browsers would: cookies, the Confirm form and HTML streams."""

import re
import secrets
from typing import Any, ClassVar

import msgspec

from benchmarks.load.players import JsonTable
from benchmarks.load.process import ADMIN_TOKEN
from hemloch.engine import CHANCE, SEATS, apply
from hemloch.web.http.dependencies import PLAYER_COOKIE


class HtmlTable(JsonTable):
    """It learns the deal and each Night's cards from the API, rather than by reading HTML."""

    SEQ: ClassVar = re.compile(rb'id="table"[^>]*data-seq="(\d+)"')

    async def _sit_down(self, mode: str, options: dict[str, Any]) -> None:
        for seat in SEATS:
            cookie = f"{PLAYER_COOKIE}={secrets.token_urlsafe(24)}"
            self.headers[seat] = {"Cookie": cookie, "HX-Request": "true"}
        form = {"mode": mode, "name": "Orange", "public": "1"}
        async with self.http.post("/new", data=form, headers=self.headers["orange"]) as answer:
            self.id = answer.headers["HX-Redirect"].removeprefix("/m/")
        await self._submit("blue", "join", name="Blue")
        admin = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        async with self.http.get(f"/api/v1/matches/{self.id}/record", headers=admin) as answer:
            for step in msgspec.json.decode(await answer.read())["steps"]:
                self.state, self._taken = apply(self.state, step), self._taken + 1

    def _stream_path(self) -> str:
        return f"/m/{self.id}/stream"

    async def _send(self, seat: str, steps: list[str]) -> None:
        await self._submit(seat, "move", seq=str(self.seq), steps=",".join(steps))
        self.seq += 1
        if self.state.decision.actor == CHANCE:
            await self.look()

    async def _submit(self, seat: str, route: str, **form: str) -> None:
        path = f"/m/{self.id}/{route}"
        async with self.http.post(path, data=form, headers=self.headers[seat]) as answer:
            await answer.read()
