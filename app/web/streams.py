"""Server-sent events that follow one match. They carry whole views, so nothing is queued."""

from collections.abc import AsyncIterator, Callable
from typing import Final

from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from app.services.match import Caller, Match
from app.services.refusal import Refusal
from app.web.context import client_of, core_of

HEARTBEAT_SECONDS: Final = 15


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
            match = await core.fetch(match_id)
            if seat := match.held_by(self._caller):
                core.presence.arrive(match_id, seat)
            first = self._render(match)

            async def events() -> AsyncIterator[bytes]:
                yield first
                while True:
                    await follower.woken()
                    latest = core.hub.get(match_id)
                    if follower.ended or latest is None:
                        return
                    try:
                        chunk = self._render(latest)
                    except Refusal:
                        return
                    if chunk:
                        yield chunk

            await EventSourceResponse(events(), ping=HEARTBEAT_SECONDS, send_timeout=30)(
                scope, receive, send
            )
        finally:
            if seat:
                core.presence.depart(match_id, seat)
            core.hub.leave(match_id, follower)
            core.limits.close_stream(self._client)
