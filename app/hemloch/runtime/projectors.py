"""What the projector pages of a league show. It is read once a second for all of them."""

import asyncio
import time
from contextlib import suppress
from typing import Final, NamedTuple

from hemloch.model.leagues.league import League
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.runtime.leagues import LeagueCache
from hemloch.runtime.matches import Matches
from hemloch.runtime.topics import Topics, projector_topic
from hemloch.storage import matches
from hemloch.storage.database import Database

REFRESH_SECONDS: Final = 1
_LEAGUES_PER_REFRESH: Final = 20


class Scene(NamedTuple):
    """A league, and the matches of its latest round by id."""

    league: League
    matches: dict[str, Match]


class _Cached(NamedTuple):
    scene: Scene
    read_at: float


class Projectors:
    """A move wakes none of these pages, so it costs the same however many watch."""

    def __init__(self, db: Database, topics: Topics, leagues: LeagueCache, live: Matches) -> None:
        self._db, self._topics, self._leagues, self._matches = db, topics, leagues, live
        self._cache: dict[str, _Cached] = {}
        self._loading: dict[str, asyncio.Task[Scene | None]] = {}

    async def read(self, league_id: str) -> Scene | None:
        """At most a second old, and the same object while it is unchanged."""
        known = self._cache.get(league_id)
        if known and time.monotonic() - known.read_at < REFRESH_SECONDS:
            return known.scene
        return await self._reload(league_id)

    async def refresh(self) -> None:
        """Read the watched leagues that have waited longest, and forget the unwatched."""
        watched = self._topics.ids("projector")
        self._cache = {it: self._cache[it] for it in watched if it in self._cache}
        watched.sort(key=lambda it: self._cache[it].read_at if it in self._cache else 0)
        for league_id in watched[:_LEAGUES_PER_REFRESH]:
            await self._reload(league_id)

    async def _reload(self, league_id: str) -> Scene | None:
        if league_id not in self._loading:
            self._loading[league_id] = task = asyncio.create_task(self._load(league_id))
            task.add_done_callback(lambda _: self._loading.pop(league_id))
        return await asyncio.shield(self._loading[league_id])

    async def _load(self, league_id: str) -> Scene | None:
        if not (league := await self._leagues.read(league_id)):
            self._cache.pop(league_id, None)
            self._topics.end(projector_topic(league_id))
            return None
        known = self._cache[league_id].scene if league_id in self._cache else None
        scene = Scene(league, await self._latest_matches(league, known.matches if known else {}))
        if known and known == scene:
            scene = known
        else:
            self._topics.wake(projector_topic(league_id))
        self._cache[league_id] = _Cached(scene, time.monotonic())
        return scene

    async def _latest_matches(self, league: League, known: dict[str, Match]) -> dict[str, Match]:
        """One query finds those that another server has changed."""
        ids = [it.match_id for it in league.pairings if it.round == league.round and it.match_id]
        revs, found = await self._db.read(matches.revs, ids) if ids else {}, {}
        for match_id, rev in revs.items():
            at_hand = known.get(match_id), self._matches.cached(match_id)
            current = next((it for it in at_hand if it and it.rev >= rev), None)
            with suppress(Refusal):  # it has just been deleted
                found[match_id] = current or await self._matches.fetch(match_id)
        return found
