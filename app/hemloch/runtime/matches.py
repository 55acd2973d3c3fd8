"""The commit path: how matches are fetched and changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.credentials import owner_tags
from hemloch.model.live_offers import owners_going_live, withdraw
from hemloch.model.log import Kind
from hemloch.model.match import MATCH_ID, Match
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import metrics
from hemloch.runtime.cache import MatchCache
from hemloch.runtime.clock import now
from hemloch.runtime.fairness import in_thread_if
from hemloch.runtime.topics import Topics, league_topic, match_topic, owner_topic
from hemloch.runtime.uptime import Uptime
from hemloch.storage import live_offers, matches
from hemloch.storage.database import Database

_ATTEMPTS: Final = 40
_LONG_LOG_BYTES: Final = 24 * 1024
# How long clocks pause when a move's write meets a lock, and when it fails and must be resent.
_LOCK_PAUSE_SECONDS: Final = 1
_FAILURE_PAUSE_SECONDS: Final = 5


class Matches:
    def __init__(self, db: Database, topics: Topics, uptime: Uptime) -> None:
        self.observers: list[Callable[[Match], None]] = []
        self._db, self._topics, self._cache = db, topics, MatchCache(topics)
        self._uptime = uptime
        db.on_lock_wait = partial(self._pause_clocks, seconds=_LOCK_PAUSE_SECONDS)
        self.cached, self.streamed = self._cache.get, self._cache.streamed

    async def fetch(self, match_id: str) -> Match:
        """The match as the database has it now. Replays only what the cache lacks."""
        cached = self.cached(_require_id(match_id))
        base = cached if cached and not cached.damage else None

        def read(connection: Connection) -> tuple[Match | None, Match | None]:
            rev = matches.rev(connection, match_id)
            if base and rev == base.rev:
                return None, base
            earlier = base if base and rev and rev > base.rev else None
            return matches.load(connection, match_id, earlier.seq if earlier else 0), earlier

        stored, earlier = await self._db.read(read)
        if stored:
            return self._publish(await _replay(stored, earlier), replacing=cached)
        if earlier:
            return self._publish(earlier)
        self.evict(match_id)
        raise Refusal("no-such-match")

    async def fetch_at(self, match_id: str, seq: int | None) -> Match:
        """Like `fetch`, but with no read if the match has an open stream and is cached at `seq`."""
        cached = self.cached(match_id) if match_topic(match_id) in self._topics else None
        return cached if cached and cached.seq == seq else await self.fetch(match_id)

    async def reload(self, match_id: str) -> Match:
        """The match replayed from its whole stored log, trusting no cache."""
        cached = self.cached(_require_id(match_id))
        if stored := await self._db.read(matches.load, match_id):
            match = await _replay(stored)
            return self._publish(match, cached) if cached else match
        raise Refusal("no-such-match")

    async def change(self, match_id: str, decide: Callable[[Change], object]) -> Match:
        """One transaction: `decide` fills in a change to the match, or raises a Refusal.

        It first runs on the cached snapshot, since the write itself proves that snapshot
        current. It runs again whenever the match turns out to have moved on, so it must have no
        other effects. This returns once the change is durable and the streams are told.
        A match whose time is up is ended first, so nothing lands after a deadline.
        """
        cached = self.cached(match_id)
        for _ in range(_ATTEMPTS):
            match = cached or await self.fetch(match_id)
            change = Change(match, now(), await self._uptime_for(match))
            try:
                if _is_overdue(match, change.uptime):
                    change.time_out()
                    change = Change(await self.commit(change), change.at, change.uptime)
                decide(change)
                if not change.is_empty:
                    return await self.commit(change)
                if not cached:
                    return change.before
            except matches.Conflict:
                pass
            except Refusal:
                if not cached:
                    raise
            cached = None
        raise Unavailable("the match is changing too quickly")

    async def _uptime_for(self, match: Match) -> int:
        """The estimate may run ahead, so a timeout is confirmed against the stored uptime."""
        uptime = await self._uptime.now()
        return await self._uptime.exact() if _is_overdue(match, uptime) else uptime

    async def commit(self, change: Change) -> Match:
        """Store a change as it is: for a new match. Raises Conflict if it lost a race."""
        changes = (*change.others, change)
        changes += await self._withdrawals(changes)
        try:
            await self._db.commit(changes)
        except Unavailable:
            self._pause_clocks(changes, _FAILURE_PAUSE_SECONDS)
            raise
        for each in changes:
            self._publish(each.after)
            for owner in each.owner_tags:
                self._topics.wake(owner_topic(owner))
            if league_id := each.changed_league:
                self._topics.wake(league_topic(league_id))
            metrics.count_change(each)
        return change.after

    async def _withdrawals(self, changes: Sequence[Change]) -> tuple[Change, ...]:
        """Changes that withdraw the other live offers of players whom `changes` seat in a live
        match. All commit together, so if two rivals accept one player's offers at once, only one is
        seated.
        """
        if not (busy := owners_going_live(changes)):
            return ()
        offered, found = await self._db.read(live_offers.match_ids, busy), []
        for match_id in offered - {it.after.id for it in changes}:
            with suppress(Refusal):  # it has just been deleted
                change = Change(await self.fetch(match_id), now(), await self._uptime.now())
                withdraw(change, busy)
                found.append(change)
        return tuple(it for it in found if not it.is_empty)

    def _pause_clocks(self, changes: Sequence[Change], seconds: float) -> None:
        """Pause all clocks, so that a player loses no time while their move cannot be stored."""
        if any(map(_is_timed_move, changes)):
            self._uptime.pause(seconds)

    async def delete(self, match_id: str, first: Callable[[Connection], object]) -> None:
        """Delete a match, running `first` in the same transaction, and end its streams."""
        match = await self.fetch(match_id)
        owners = owner_tags(match.credentials)

        def work(connection: Connection) -> None:
            first(connection)
            if not matches.remove(connection, match_id):
                raise Refusal("no-such-match")
            notices = matches.after_removing(connection, [match_id])
            self._db.notices.send(connection, [*notices, *(f"owner {it}" for it in owners)])

        await self._db.write(work)
        for owner in owners:
            self._topics.wake(owner_topic(owner))
        if match.league:
            self._topics.wake(league_topic(match.league))
        self.evict(match_id)
        for earlier in [it for it in self.streamed() if it.rematch == match_id]:
            await self.fetch(earlier.id)

    def evict(self, match_id: str) -> None:
        """Drop the match from the cache, and end its streams."""
        self._cache.drop(match_id)
        self._topics.end(match_topic(match_id))

    def _publish(self, match: Match, replacing: Match | None = None) -> Match:
        """Cache the newer of `match` and the cached one, and return it.

        `replacing` was found to differ from the database, so it goes even if it looks newer.
        """
        cached = self.cached(match.id)
        if cached and cached is not replacing and cached.rev >= match.rev:
            return cached
        self._cache.put(match)
        self._topics.wake(match_topic(match.id))
        for observer in self.observers:
            observer(match)
        return match


async def _replay(stored: Match, earlier: Match | None = None) -> Match:
    size = sum([len(entry.payload) for entry in stored.entries])
    return await in_thread_if(size > _LONG_LOG_BYTES, stored.with_replay, earlier)


def _is_overdue(match: Match, uptime: int) -> bool:
    return match.is_overdue(uptime) and not match.damage


def _is_timed_move(change: Change) -> bool:
    added = change.after.entries[len(change.before.entries) :]
    return change.before.deadline is not None and any(it.kind == Kind.MOVE for it in added)


def _require_id(match_id: str) -> str:
    if not MATCH_ID.fullmatch(match_id):
        raise Refusal("no-such-match")
    return match_id
