"""The same table played as two browsers would: cookies, forms and the pages' streams."""

import asyncio
import gzip
import re
import secrets
from collections import Counter
from html import unescape
from typing import Any, Final

import msgspec

from benchmarks.load.players import JsonTable
from benchmarks.load.process import ADMIN_TOKEN
from hemloch.engine import CHANCE, SEATS, apply, parse
from hemloch.web.http.dependencies import PLAYER_COOKIE
from hemloch.web.pages.prefetch import PREFETCH_PICKS

Button = tuple[str, str]
Draft = tuple[tuple[str, ...], str]
Regions = dict[str, str]

_PICK: Final = re.compile(r'<button class="pick[^"]*" name="(steps|hold)" value="([^"]*)"')
_UNDO: Final = re.compile(r'name="(keep)" value="(\d+)">')
_NIGHT: Final = re.compile(
    r'<li class="k-(\w+)"><span>[^<]*</span> <b>(\d)</b>.*?(#leader|)(?:"/></svg>)?</li>'
)
_VERSION: Final = re.compile(r'data-region="(\w+)"')
_SEQ: Final = re.compile(r'id="table" data-seq="(\d+)"')


class ConfirmTable(JsonTable):
    """Confirm, and both pages' boards.

    `wire` counts each seat's bytes both ways, headers included.
    """

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.wire = Counter[str]()
        self._boards: dict[str, Regions] = {}

    async def _sit_down(self, mode: str, options: dict[str, Any]) -> None:
        for seat in SEATS:
            cookie = f"{PLAYER_COOKIE}={secrets.token_urlsafe(24)}"
            self.headers[seat] = {"Cookie": cookie, "HX-Request": "true"}
        form = {"mode": mode, "name": "Orange", "public": "1", "cards": "house-1"}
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
        await self._submit(seat, "move", seq=str(self.seq), steps=",".join(steps), streamed="1")
        self.seq += 1
        if self.state.decision.actor == CHANCE:
            await self._read_the_night()

    async def look(self) -> None:
        """Setup, which `_sit_down` has read, is all that happens before the first move."""
        self.seq = 2

    async def _read_the_night(self) -> None:
        for seat in SEATS:
            await self.heard(seat, self.seq)
        html = "".join(region for regions in self._boards.values() for region in regions.values())
        home, shown, leader = _NIGHT.findall(html)[-1]
        district = next(it.id for it in self.state.setup.districts if it.home == home)
        markers = int(shown) - bool(leader)
        drawn = [f"reveal {spoil}" for spoil in re.findall(r'value="spoil ([^"]+)"', html)]
        for step in [f"night {district} {markers}"] * (self.state.task.do == "night") + drawn:
            self.state = apply(self.state, step)

    async def _submit(self, seat: str, route: str, **form: str) -> None:
        await self._ask(seat, "POST", f"/{route}", data=form)

    async def _ask(self, seat: str, method: str, route: str, **sent: Any) -> bytes:
        path, headers = f"/m/{self.id}{route}", self.headers[seat]
        async with self.http.request(
            method, path, headers=headers, auto_decompress=False, **sent
        ) as answer:
            body = await answer.read()
            lines = (*answer.raw_headers, *answer.request_info.headers.items())
            self.wire[seat] += len(body) + len(str(answer.url)) + len(str(sent.get("data", "")))
            self.wire[seat] += sum(len(name) + len(value) + 4 for name, value in lines)
            return gzip.decompress(body) if "Content-Encoding" in answer.headers else body

    def _hear(self, seat: str, event: bytes) -> int | None:
        self.wire[seat] += len(event) + 2
        if not event.startswith(b"event: table"):
            return None
        changed = _by_id(event.decode().split("\ndata: ")[1:])
        self._boards[seat] = self._boards.get(seat, {}) | changed
        return int(_SEQ.findall(changed["table"])[0])


class PageTable(ConfirmTable):
    """Also each pick, with all that is prefetched for it. `pause` is the time that one takes."""

    pause = 0.0

    async def _pick(self, seat: str, steps: list[str]) -> None:
        await self.heard(seat, self.seq)
        draft: Draft = ((), "")
        known = {draft: (shown := self._boards[seat])}
        while True:
            html = "".join(shown.values())
            buttons = [(it[0], unescape(it[1])) for it in _PICK.findall(html) + _UNDO.findall(html)]
            self.headers[seat]["Hemloch-Regions"] = " ".join(_VERSION.findall(html))
            await self._look_ahead(seat, draft, buttons, known)
            await asyncio.sleep(self.pause)
            if len(draft[0]) == len(steps):
                del self.headers[seat]["Hemloch-Regions"]
                return
            step = parse(steps[len(draft[0])])
            ways = ("steps", step.text), ("hold", step.stem), ("hold", step.verb)
            draft = _after(draft, next(way for way in ways if way in buttons))
            if draft not in known:
                known[draft] = shown | await self._preview(seat, draft)
            shown = known[draft]

    async def _look_ahead(
        self, seat: str, draft: Draft, buttons: list[Button], known: dict[Draft, Regions]
    ) -> None:
        if wanted := [it for it in buttons if _after(draft, it) not in known][:PREFETCH_PICKS]:
            query = [("seq", self.seq), ("steps", ",".join(draft[0]))]
            query += [("pick", " ".join(it)) for it in wanted]
            sent = await self._ask(seat, "GET", "/prefetch", params=query)
            answer = msgspec.json.decode(sent) if sent else {"picks": []}
            for button, versions in zip(wanted, answer["picks"], strict=False):
                if versions:
                    changed = _by_id([answer["regions"][str(it)] for it in versions])
                    known[_after(draft, button)] = known[draft] | changed

    async def _preview(self, seat: str, draft: Draft) -> Regions:
        query = {"seq": self.seq, "steps": ",".join(draft[0]), "hold": draft[1]}
        return _by_id((await self._ask(seat, "GET", "", params=query)).decode().splitlines())


def _by_id(regions: list[str]) -> Regions:
    return {it.split('"', 2)[1]: it for it in regions}


def _after(draft: Draft, button: Button) -> Draft:
    (steps, _), (name, value) = draft, button
    if name == "keep":
        return steps[: int(value)], ""
    return (steps, value) if name == "hold" else ((*steps, *value.split(",")), "")
