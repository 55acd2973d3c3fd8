"""Keeping this server's streams in step with what other processes do."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Final

from sqlalchemy import select

from app.services import metrics
from app.services.core import Core
from app.services.refusal import Refusal, Unavailable
from app.storage import matches

_TICK_SECONDS: Final = 0.5
_SWEEP_SECONDS: Final = 10


class Upkeep:
    """Acts on notices at once, and sweeps now and then for any change that had none."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._sweep_at = time.monotonic() + _SWEEP_SECONDS

    async def run(self) -> None:
        core, soon = self._core, asyncio.get_running_loop().call_soon_threadsafe
        core.db.notices.listen(
            lambda heard: soon(self._hear, heard), lambda: soon(self._sweep_soon)
        )
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            metrics.STREAMS.set(core.hub.streams)
            news = core.presence.tick(core.hub.streams)
            with suppress(Unavailable):
                if news and core.db.notices.shared:
                    await core.db.write(partial(core.db.notices.send, notices=news))
                if time.monotonic() >= self._sweep_at:
                    await self._sweep()

    def _sweep_soon(self) -> None:
        self._sweep_at = 0

    def _hear(self, notices: list[str]) -> None:
        hub = self._core.hub
        for words in map(str.split, notices):
            match words:
                case ["match", match_id, rev]:
                    held = hub.get(match_id)
                    if hub.is_followed(match_id) and (not held or held.row.rev < int(rev)):
                        self._core.spawn(self._catch_up(match_id))
                case ["gone", match_id]:
                    hub.forget(match_id)
                case _:
                    self._core.presence.hear(words)

    async def _catch_up(self, match_id: str) -> None:
        try:
            await self._core.fetch(match_id)
        except Unavailable:
            self._sweep_soon()
        except Refusal:
            pass  # deleted, and `fetch` has ended its streams

    async def _sweep(self) -> None:
        self._sweep_at = time.monotonic() + _SWEEP_SECONDS
        if not (followed := self._core.hub.followed()):
            return
        try:
            stored = await self._core.db.read(partial(matches.revs, ids=[m.id for m in followed]))
        except Unavailable:
            self._sweep_soon()
            return
        for match in followed:
            if self._core.hub.get(match.id) is match and stored.get(match.id) != match.row.rev:
                await self._catch_up(match.id)


async def check_database(core: Core) -> None:
    """Raises Unavailable unless the database answers."""
    await core.db.read(lambda connection: connection.execute(select(1)).all())
