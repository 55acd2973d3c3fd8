"""What every use case works with, and the two things that all of them do: fetch and change."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Final

from sqlalchemy import Connection

from app.services import keys
from app.services.draft import Draft
from app.services.hub import Hub
from app.services.limits import Limits
from app.services.match import Caller, Match
from app.services.presence import Presence
from app.services.refusal import Refusal, Unavailable, no_such_match
from app.settings import Settings
from app.storage import matches
from app.storage.connection import parse_url
from app.storage.database import Database
from app.storage.matches import Conflict
from app.storage.rows import Stored
from app.storage.schema import migrate

_ATTEMPTS: Final = 40

log = logging.getLogger("hemloch")


class Core:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = Database(parse_url(settings.database_url))
        self.hub = Hub()
        self.presence = Presence(self.hub.wake, self.db.notices.sender)
        self.limits = Limits(settings.rate_limits)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._admin = keys.digest(settings.admin_token or keys.new_secret())

    def is_admin(self, caller: Caller) -> bool:
        return hmac.compare_digest(caller.digest, self._admin)

    async def fetch(self, match_id: str) -> Match:
        """The match as the database has it now. Replays only what the cache lacks."""
        if not keys.MATCH_ID.fullmatch(match_id):
            raise no_such_match()
        held = self.hub.get(match_id)
        base = held if held and not held.damage else None

        def read(connection: Connection) -> tuple[Stored | None, Match | None]:
            rev = matches.rev(connection, match_id)
            if base and rev == base.row.rev:
                return None, base
            earlier = base if base and rev and rev > base.row.rev else None
            return matches.load(connection, match_id, earlier.seq if earlier else 0), earlier

        stored, earlier = await self.db.read(read)
        if stored:
            return self.hub.publish(Match.rebuilt(stored, earlier), replacing=held)
        if earlier:
            return self.hub.publish(earlier)
        self.hub.forget(match_id)
        raise no_such_match()

    async def reload(self, match_id: str) -> Match:
        """The match replayed from its whole stored log, trusting no cache."""
        held = self.hub.get(match_id)
        if keys.MATCH_ID.fullmatch(match_id) and (
            stored := await self.db.read(lambda connection: matches.load(connection, match_id))
        ):
            match = Match.rebuilt(stored)
            return self.hub.publish(match, replacing=held) if held else match
        raise no_such_match()

    async def change(self, match_id: str, decide: Callable[[Draft], object]) -> Match:
        """One transaction: `decide` edits a draft of the match, or raises a Refusal.

        It first runs on the cached snapshot, since the write itself proves that snapshot
        current. It runs again whenever the match turns out to have moved on, so it must have no
        other effects. This returns once the change is durable and the streams are told.
        """
        cached = self.hub.get(match_id)
        for _ in range(_ATTEMPTS):
            draft = Draft(cached or await self.fetch(match_id))
            try:
                decide(draft)
                if not draft.empty:
                    return await self.commit(draft)
                if not cached:
                    return draft.match
            except Conflict:
                pass
            except Refusal:
                if not cached:
                    raise
            cached = None
        raise Unavailable("the match is changing too quickly")

    async def commit(self, draft: Draft) -> Match:
        """Store a draft as it is: for a new match. Raises Conflict if it lost a race."""
        sealed = [each.seal() for each in (*draft.others, draft)]
        await self.db.commit([write for write, _ in sealed])
        for _, match in sealed:
            self.hub.publish(match)
        return match

    async def delete(self, match_id: str, also: Callable[[Connection], object]) -> None:
        """Delete a match, running `also` in the same transaction, and end its streams."""

        def work(connection: Connection) -> None:
            if not matches.remove(connection, match_id):
                raise no_such_match()
            also(connection)
            self.db.notices.send(connection, [f"gone {match_id}"])

        await self.db.write(work)
        self.hub.forget(match_id)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Run in the background until done or until the core closes. A failure is logged."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | Unavailable):
            log.error("a background task failed", exc_info=error)

    async def close(self) -> None:
        self.hub.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.db.close()


@asynccontextmanager
async def open_core(settings: Settings, migrated: bool = False) -> AsyncIterator[Core]:
    """A core on a database with the current schema. Raises Fatal if it cannot be opened."""
    if not migrated:
        migrate(parse_url(settings.database_url))
    core = Core(settings)
    try:
        yield core
    finally:
        await core.close()
