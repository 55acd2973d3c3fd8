"""Server-sent events that follow one match. They carry whole views, so nothing is queued.

A stream is two tasks and a timer. A general library's task groups cost too much with thousands
open: in memory, and above all in the time it takes to stop.
"""

import asyncio
from collections.abc import Callable
from typing import Final

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from app.services.hub import Follower
from app.services.match import Caller, Match
from app.services.refusal import Refusal, no_such_match
from app.web.context import client_of, core_of

HEARTBEAT_SECONDS: Final = 15

_HEARTBEAT: Final = b": ping\n\n"
_HEADERS: Final = (
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # nginx would otherwise hold events back
)


def event(data: str, name: str = "") -> bytes:
    """One event. Only CR and LF end a line of the protocol, so only they are split on."""
    lines = data.replace("\r", "").replace("\n", "\ndata: ")
    return (f"event: {name}\n" * bool(name) + f"data: {lines}\n\n").encode()


class MatchStream(Response):
    """Sends what `render` returns: at once, then on each change to the match or its presence.

    `render` returns whole events, or nothing to stay silent. It is first called before the
    response starts, so a Refusal from it is an ordinary error; a later one ends the stream.
    """

    def __init__(
        self, request: Request, match_id: str, caller: Caller, render: Callable[[Match], bytes]
    ) -> None:
        self.background = None
        self._core, self._client = core_of(request), client_of(request)
        self._match_id, self._caller, self._render = match_id, caller, render

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        core, match_id = self._core, self._match_id
        core.limits.open_stream(self._client)
        follower, seat = core.hub.join(match_id), None
        try:
            # No local name keeps these: a stream must not pin an old snapshot or view.
            seat = self._arrive(await core.fetch(match_id))
            await self._start(send, self._latest())
            if "head" not in scope:
                await self._follow(follower, receive, send)
            await send({"type": "http.response.body"})
        finally:
            if seat:
                core.presence.depart(match_id, seat)
            core.hub.leave(match_id, follower)
            core.limits.close_stream(self._client)

    def _arrive(self, match: Match) -> str | None:
        if seat := match.held_by(self._caller):
            self._core.presence.arrive(match.id, seat)
        return seat

    def _latest(self) -> bytes:
        if match := self._core.hub.get(self._match_id):
            return self._render(match)
        raise no_such_match()

    async def _start(self, send: Send, first: bytes) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await _send(send, first or _HEARTBEAT)

    async def _follow(self, follower: Follower, receive: Receive, send: Send) -> None:
        loop, beat_due = asyncio.get_running_loop(), False
        timer: asyncio.TimerHandle

        def beat() -> None:
            nonlocal beat_due, timer
            beat_due, timer = True, loop.call_later(HEARTBEAT_SECONDS, beat)
            follower.wake(changed=False)

        timer = loop.call_later(HEARTBEAT_SECONDS, beat)
        hang_up = asyncio.create_task(_end_on_disconnect(receive, follower))
        try:
            while not follower.ended:
                if await follower.woken() and not follower.ended:
                    await _send(send, self._latest())
                if beat_due:
                    beat_due = False
                    await _send(send, _HEARTBEAT)
        except Refusal:
            pass
        finally:
            timer.cancel()
            hang_up.cancel()


async def _send(send: Send, chunk: bytes) -> None:
    if chunk:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})


async def _end_on_disconnect(receive: Receive, follower: Follower) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.end()
