"""The commit path: the matches that this process holds, and how they are fetched and changed."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.match import MATCH_ID, Match
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import metrics
from hemloch.runtime.clock import now
from hemloch.runtime.topics import Topic, Topics
from hemloch.storage import matches
from hemloch.storage.database import Database

CACHED_MATCHES: Final = 4096
_ATTEMPTS: Final = 40


def match_topic(match_id: str) -> Topic:
    return "match", match_id


class Matches:
    """A bounded cache of snapshots. One that a stream listens to is kept beyond the bound."""

    def __init__(self, db: Database, topics: Topics) -> None:
        self.observers: list[Callable[[Match], None]] = []
        self._db, self._topics = db, topics
        self._recent: OrderedDict[str, Match] = OrderedDict()
        self._kept: dict[str, Match] = {}

    def cached(self, match_id: str) -> Match | None:
        return self._recent.get(match_id) or self._kept.get(match_id)

    def followed(self) -> list[Match]:
        """Those that streams listen to. Any other that was kept beyond the bound is let go."""
        self._kept = {k: it for k, it in self._kept.items() if match_topic(k) in self._topics}
        return list(filter(None, map(self.cached, self._topics.ids("match"))))

    async def fetch(self, match_id: str) -> Match:
        """The match as the database has it now. Replays only what the cache lacks."""
        held = self.cached(_checked(match_id))
        base = held if held and not held.damage else None

        def read(connection: Connection) -> tuple[Match | None, Match | None]:
            rev = matches.rev(connection, match_id)
            if base and rev == base.rev:
                return None, base
            earlier = base if base and rev and rev > base.rev else None
            return matches.load(connection, match_id, earlier.seq if earlier else 0), earlier

        stored, earlier = await self._db.read(read)
        if stored:
            return self._publish(stored.replaying(earlier), replacing=held)
        if earlier:
            return self._publish(earlier)
        self.forget(match_id)
        raise Refusal("no-such-match")

    async def reload(self, match_id: str) -> Match:
        """The match replayed from its whole stored log, trusting no cache."""
        held = self.cached(_checked(match_id))
        if stored := await self._db.read(partial(matches.load, match_id=match_id)):
            return self._publish(stored.replaying(), held) if held else stored.replaying()
        raise Refusal("no-such-match")

    async def change(self, match_id: str, decide: Callable[[Change], object]) -> Match:
        """One transaction: `decide` fills in a change to the match, or raises a Refusal.

        It first runs on the cached snapshot, since the write itself proves that snapshot
        current. It runs again whenever the match turns out to have moved on, so it must have no
        other effects. This returns once the change is durable and the streams are told.
        """
        cached = self.cached(match_id)
        for _ in range(_ATTEMPTS):
            change = Change(cached or await self.fetch(match_id), now())
            try:
                decide(change)
                if not change.empty:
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

    async def commit(self, change: Change) -> Match:
        """Store a change as it is: for a new match. Raises Conflict if it lost a race."""
        changes = (*change.others, change)
        await self._db.commit(changes)
        for each in changes:
            self._publish(each.after)
            metrics.count(each)
        return change.after

    async def delete(self, match_id: str, also: Callable[[Connection], object]) -> None:
        """Delete a match, running `also` in the same transaction, and end its streams."""

        def work(connection: Connection) -> None:
            if not matches.remove(connection, match_id):
                raise Refusal("no-such-match")
            also(connection)
            self._db.notices.send(connection, [f"gone {match_id}"])

        await self._db.write(work)
        self.forget(match_id)

    def forget(self, match_id: str) -> None:
        """The match is gone."""
        self._recent.pop(match_id, None)
        self._kept.pop(match_id, None)
        self._topics.end(match_topic(match_id))

    def _publish(self, match: Match, replacing: Match | None = None) -> Match:
        """Keep the newer of `match` and the one held, and return it.

        `replacing` was found to differ from the database, so it goes even if it looks newer.
        """
        held = self.cached(match.id)
        if held and held is not replacing and held.rev >= match.rev:
            return held
        self._kept.pop(match.id, None)
        self._recent[match.id] = match
        self._recent.move_to_end(match.id)
        if len(self._recent) > CACHED_MATCHES:
            _, oldest = self._recent.popitem(last=False)
            if match_topic(oldest.id) in self._topics:
                self._kept[oldest.id] = oldest
        self._topics.wake(match_topic(match.id))
        for observer in self.observers:
            observer(match)
        return match


def _checked(match_id: str) -> str:
    if not MATCH_ID.fullmatch(match_id):
        raise Refusal("no-such-match")
    return match_id
