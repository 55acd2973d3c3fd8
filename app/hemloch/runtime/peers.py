"""Keeping this server's streams in step with what other processes do."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import metrics
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import league_topic, match_topic, owner_topic
from hemloch.storage import matches

_COMPARE_SECONDS: Final = 10


class Peers:
    """Acts on notices at once, and polls the database in case one was lost."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._compare_soon = partial(runtime.scheduler.soon, self._compare)

    def start(self) -> None:
        runtime, soon = self._runtime, asyncio.get_running_loop().call_soon_threadsafe
        runtime.db.notices.listen(
            lambda it: soon(self._on_notices, it), partial(soon, self._on_connected)
        )
        runtime.scheduler.every(0, self._send_presence)
        runtime.scheduler.every(_COMPARE_SECONDS, self._compare)

    def _on_connected(self) -> None:
        """Notices may have been missed until now."""
        self._compare_soon()
        for tag in self._runtime.topics.ids("owner"):
            self._runtime.topics.wake(owner_topic(tag))

    async def _send_presence(self) -> None:
        db, streams = self._runtime.db, self._runtime.topics.listening
        metrics.STREAMS.set(streams)
        if (notices := self._runtime.presence.tick(streams)) and db.notices.shared:
            await db.write(db.notices.send, notices=notices)

    def _on_notices(self, notices: list[str]) -> None:
        runtime = self._runtime
        for words in map(str.split, notices):
            match words:
                case ["match", id_, rev]:
                    cached = runtime.matches.cached(id_)
                    if match_topic(id_) in runtime.topics and (not cached or cached.rev < int(rev)):
                        runtime.tasks.start("catch up", (id_, rev), partial(self._catch_up, id_))
                case ["owner", tag]:
                    runtime.topics.wake(owner_topic(tag))
                case ["league", id_]:
                    runtime.topics.wake(league_topic(id_))
                case ["signed-out", player_id]:
                    runtime.topics.end_for_player(player_id)
                case ["site"]:
                    runtime.site.stale = True
                case ["gone", id_]:
                    runtime.matches.evict(id_)
                case _:
                    runtime.presence.on_notice(words)

    async def _catch_up(self, match_id: str) -> None:
        try:
            with suppress(Refusal):  # deleted, and `fetch` has ended its streams
                await self._runtime.matches.fetch(match_id)
        except Unavailable:
            self._compare_soon()

    async def _compare(self) -> None:
        cache = self._runtime.matches
        if not (streamed := cache.streamed()):
            return
        try:
            stored = await self._runtime.db.read(matches.revs, [m.id for m in streamed])
        except Unavailable:
            self._compare_soon()
            return
        for match in streamed:
            if cache.cached(match.id) is match and stored.get(match.id) != match.rev:
                await self._catch_up(match.id)
