"""Server-sent events that listen on a topic. They carry whole views, so nothing is queued.

A stream is two tasks and a timer. A general library's task groups cost too much with thousands
open: in memory, and above all in the time it takes to stop.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, Generic, TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from hemloch.model.credentials import Caller, CredentialKind
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.fairness import count_as_move
from hemloch.runtime.presence import visible_lease
from hemloch.runtime.topics import Listener, Topic, match_topic
from hemloch.web.http.dependencies import client_of, is_tab_visible, player_id_of, runtime_of

T = TypeVar("T")

HEARTBEAT_SECONDS: Final = 15
STREAM_METHODS: Final = ["GET", "POST"]
"""Pages ask by POST, since Cloudflare's quick tunnels hold the answer to a GET until it ends."""

_HEARTBEAT: Final = b": ping\n\n"
_HEADERS: Final = (
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # nginx would otherwise hold events back
)


def event(data: str, name: str = "") -> bytes:
    """One event. Only CR and LF end a line of the protocol, so only they are split on."""
    lines = data.encode().replace(b"\r", b"").replace(b"\n", b"\ndata: ")
    return b"%bdata: %b\n\n" % (f"event: {name}\n".encode() * bool(name), lines)


class EventStream(Response):
    """Sends what `render` returns: at once, and then whenever the topic is woken.

    `render` returns whole events, or nothing to stay silent. It is first called before the
    response starts, so a Refusal from it is an ordinary error; a later one ends the stream.
    """

    def __init__(self, request: Request, topic: Topic, render: Callable[[], bytes]) -> None:
        self.background = None
        self._runtime, self._client = runtime_of(request), client_of(request)
        self._topic, self._latest, self._player = topic, render, player_id_of(request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._runtime.limits.open_stream(self._client)
        listener = self._runtime.topics.listen(self._topic, self._player)
        try:
            await self._on_open()
            await self._before_render(listener.changed_at)
            # Not put in a variable, which would keep it in memory for the stream's whole life.
            await self._start(send, self._latest())
            if "head" not in scope:
                await self._follow(listener, receive, send)
            await send({"type": "http.response.body"})
        finally:
            self._on_close()
            self._runtime.topics.leave(self._topic, listener, self._player)
            self._runtime.limits.close_stream(self._client)

    async def _on_open(self) -> None:
        """Runs after subscribing to the topic, so no change to what it reads can be missed."""

    async def _before_render(self, changed_at: float) -> None:
        """Reads whatever the next render needs."""

    def _on_close(self) -> None:
        """Runs when the stream ends, for whatever reason."""

    async def _start(self, send: Send, first: bytes) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await _send(send, first or _HEARTBEAT)

    async def _follow(self, listener: Listener, receive: Receive, send: Send) -> None:
        loop, heartbeat_due = asyncio.get_running_loop(), False
        timer: asyncio.TimerHandle

        def heartbeat() -> None:
            nonlocal heartbeat_due, timer
            heartbeat_due, timer = True, loop.call_later(HEARTBEAT_SECONDS, heartbeat)
            listener.wake(changed=False)

        timer = loop.call_later(HEARTBEAT_SECONDS, heartbeat)
        hang_up = asyncio.create_task(_end_on_disconnect(receive, listener))
        try:
            while not listener.ended:
                if await listener.woken() and not listener.ended:
                    await self._before_render(listener.changed_at)
                    await _send(send, self._latest())
                if heartbeat_due:
                    heartbeat_due = False
                    await _send(send, _HEARTBEAT)
        except (Refusal, Unavailable):
            pass
        finally:
            timer.cancel()
            hang_up.cancel()


class QueryStream(EventStream, Generic[T]):
    """Renders what `read` returns, each time that the topic is woken. `read` is given the time of
    the change, so that it can share any other stream's read that began later.
    """

    def __init__(
        self,
        request: Request,
        topic: Topic,
        read: Callable[[float], Awaitable[T]],
        render: Callable[[T], bytes],
    ) -> None:
        self._read = read
        self._fresh: list[T] = []
        super().__init__(request, topic, lambda: render(self._fresh.pop()))

    async def _before_render(self, changed_at: float) -> None:
        self._fresh.append(await self._read(changed_at))


class MatchStream(EventStream):
    """Renders a match's latest snapshot, and keeps the caller's seat present."""

    def __init__(
        self, request: Request, match_id: str, caller: Caller, render: Callable[[Match], bytes]
    ) -> None:
        matches = runtime_of(request).matches

        def latest() -> bytes:
            if match := matches.cached(match_id):
                return render(match)
            raise Refusal("no-such-match")

        super().__init__(request, match_topic(match_id), latest)
        self._match_id, self._caller = match_id, caller
        # The visible lease only holds back alerts, and a seat's API token gets none.
        gets_alerts = bool(caller.player or caller.kind == CredentialKind.BROWSER)
        self._is_visible = gets_alerts and is_tab_visible(request)
        self._leases: tuple[str, ...] = ()

    async def _on_open(self) -> None:
        if seat := (await self._runtime.matches.fetch(self._match_id)).seat_held_by(self._caller):
            self._leases = (seat, visible_lease(seat)) if self._is_visible else (seat,)
            count_as_move()  # showing a move to the rival is as urgent as making it
        for lease in self._leases:
            self._runtime.presence.connect(self._match_id, lease)

    def _on_close(self) -> None:
        for lease in self._leases:
            self._runtime.presence.disconnect(self._match_id, lease)


async def _send(send: Send, chunk: bytes) -> None:
    if chunk:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})


async def _end_on_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()
