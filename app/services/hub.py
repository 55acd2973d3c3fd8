"""The matches that this process holds in memory, and the streams that follow them."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from itertools import chain
from typing import Final

from app.services.match import Match

CACHED_MATCHES: Final = 4096


class Follower:
    """A stream's place in the hub. It holds a flag, not a queue, so a slow reader costs nothing."""

    __slots__ = ("_changed", "_waiter", "_woken", "ended")

    def __init__(self) -> None:
        self._waiter: asyncio.Future[None] | None = None
        self._woken = self._changed = self.ended = False

    def wake(self, changed: bool = True) -> None:
        self._woken, self._changed = True, self._changed or changed
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def end(self) -> None:
        self.ended = True
        self.wake()

    async def woken(self) -> bool:
        """Wait for a wake, and say whether the match or its presence has changed."""
        if not self._woken:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        changed, self._woken, self._changed, self._waiter = self._changed, False, False, None
        return changed


class Hub:
    """A bounded cache of snapshots. A followed match is kept for as long as it is followed."""

    def __init__(self) -> None:
        self.observers: list[Callable[[Match], None]] = []
        self.streams = 0
        self.closing = False
        self._recent: OrderedDict[str, Match] = OrderedDict()
        self._followed: dict[str, Match] = {}
        self._followers: dict[str, list[Follower]] = {}

    def get(self, match_id: str) -> Match | None:
        return self._followed.get(match_id) or self._recent.get(match_id)

    def followed(self) -> list[Match]:
        return list(self._followed.values())

    def is_followed(self, match_id: str) -> bool:
        return match_id in self._followers

    def publish(self, match: Match, replacing: Match | None = None) -> Match:
        """Keep the newer of `match` and the one held, and return it.

        `replacing` was found to differ from the database, so it goes even if it looks newer.
        """
        match_id = match.id
        held = self.get(match_id)
        if held and held is not replacing and held.row.rev >= match.row.rev:
            return held
        self._recent[match_id] = match
        self._recent.move_to_end(match_id)
        if len(self._recent) > CACHED_MATCHES:
            self._recent.popitem(last=False)
        if match_id in self._followers:
            self._followed[match_id] = match
            self.wake(match_id)
        for observer in self.observers:
            observer(match)
        return match

    def wake(self, match_id: str) -> None:
        for follower in self._followers.get(match_id, ()):
            follower.wake()

    def forget(self, match_id: str) -> None:
        """The match is gone."""
        self._recent.pop(match_id, None)
        self._followed.pop(match_id, None)
        for follower in self._followers.get(match_id, ()):
            follower.end()

    def join(self, match_id: str) -> Follower:
        follower = Follower()
        follower.ended = self.closing
        self._followers.setdefault(match_id, []).append(follower)
        if held := self.get(match_id):
            self._followed[match_id] = held
        self.streams += 1
        return follower

    def leave(self, match_id: str, follower: Follower) -> None:
        self.streams -= 1
        self._followers[match_id].remove(follower)
        if not self._followers[match_id]:
            del self._followers[match_id]
            self._followed.pop(match_id, None)

    def close(self) -> None:
        """End every stream, as the server is stopping."""
        if not self.closing:
            self.closing = True
            for follower in chain.from_iterable(self._followers.values()):
                follower.end()
