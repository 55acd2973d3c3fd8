"""The Runtime, which every use case is given."""

import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from hemloch.model.credentials import Caller, digest
from hemloch.runtime.computer import ComputerStatus
from hemloch.runtime.database import FairDatabase
from hemloch.runtime.fairness import FairShare
from hemloch.runtime.ids import new_secret
from hemloch.runtime.leagues import LeagueCache
from hemloch.runtime.limits import Limits
from hemloch.runtime.matches import Matches
from hemloch.runtime.pairing import PairingQueue
from hemloch.runtime.presence import Presence
from hemloch.runtime.projectors import Projectors
from hemloch.runtime.site import SiteCache
from hemloch.runtime.tasks import Scheduler, Tasks
from hemloch.runtime.topics import Topics, match_topic
from hemloch.runtime.uptime import Uptime
from hemloch.runtime.workers import Workers
from hemloch.settings import Settings
from hemloch.storage.connection import parse_url
from hemloch.storage.migrations import upgrade


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = FairDatabase(parse_url(settings.database_url))
        self.fair_share = FairShare()
        self.topics = Topics()
        self.uptime = Uptime(self.db)
        self.matches = Matches(self.db, self.topics, self.uptime)
        self.leagues = LeagueCache(self.db)
        self.projectors = Projectors(self.db, self.topics, self.leagues, self.matches)
        self.presence = Presence(
            lambda it: self.topics.wake(match_topic(it)), self.db.notices.sender
        )
        self.limits = Limits(settings.rate_limits)
        self.workers = Workers(settings.bot_workers)
        self.pairing_queue = PairingQueue()
        self.computer = ComputerStatus()
        self.site = SiteCache()
        self.tasks = Tasks()
        self.scheduler = Scheduler(self.tasks)
        self._admin = digest(settings.admin_token or new_secret())

    def is_admin(self, caller: Caller) -> bool:
        return hmac.compare_digest(caller.digest, self._admin)


@asynccontextmanager
async def open_runtime(settings: Settings, migrated: bool = False) -> AsyncIterator[Runtime]:
    """On a database with the current schema. Raises Fatal if it cannot be opened."""
    if not migrated:
        upgrade(settings)
    runtime = Runtime(settings)
    try:
        yield runtime
    finally:
        runtime.topics.close()
        await runtime.tasks.cancel()
        runtime.workers.stop()
        runtime.db.close()
