"""Keeping this server's streams in step with what other processes do."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import metrics
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import holder_topic, league_topic, match_topic
from hemloch.storage import matches

_COMPARE_SECONDS: Final = 10


class Peers:
    """Acts on notices at once, and compares now and then for any change that had none."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._compare_soon = partial(runtime.scheduler.soon, self._compare)

    def start(self) -> None:
        runtime, soon = self._runtime, asyncio.get_running_loop().call_soon_threadsafe
        runtime.db.notices.listen(
            lambda it: soon(self._hear, it), partial(soon, self._compare_soon)
        )
        runtime.scheduler.every(0, self._tell)
        runtime.scheduler.every(_COMPARE_SECONDS, self._compare)

    async def _tell(self) -> None:
        db, streams = self._runtime.db, self._runtime.topics.listening
        metrics.STREAMS.set(streams)
        if (news := self._runtime.presence.tick(streams)) and db.notices.shared:
            await db.write(partial(db.notices.send, notices=news))

    def _hear(self, notices: list[str]) -> None:
        runtime = self._runtime
        for words in map(str.split, notices):
            match words:
                case ["match", id_, rev]:
                    held = runtime.matches.cached(id_)
                    if match_topic(id_) in runtime.topics and (not held or held.rev < int(rev)):
                        runtime.tasks.start("catch up", (id_, rev), partial(self._catch_up, id_))
                case ["holder", tag]:
                    runtime.topics.wake(holder_topic(tag))
                case ["league", id_]:
                    runtime.topics.wake(league_topic(id_))
                case ["signed-out", player_id]:
                    runtime.topics.end_for(player_id)
                case ["gone", id_]:
                    runtime.matches.forget(id_)
                case _:
                    runtime.presence.hear(words)

    async def _catch_up(self, match_id: str) -> None:
        try:
            with suppress(Refusal):  # deleted, and `fetch` has ended its streams
                await self._runtime.matches.fetch(match_id)
        except Unavailable:
            self._compare_soon()

    async def _compare(self) -> None:
        held = self._runtime.matches
        if not (followed := held.followed()):
            return
        try:
            stored = await self._runtime.db.read(
                partial(matches.revs, ids=[m.id for m in followed])
            )
        except Unavailable:
            self._compare_soon()
            return
        for match in followed:
            if held.cached(match.id) is match and stored.get(match.id) != match.rev:
                await self._catch_up(match.id)
