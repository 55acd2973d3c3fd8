"""Rate limits, counted by each server process."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from cachetools import LRUCache

from hemloch.model.refusal import Refusal

STREAMS_PER_CLIENT: Final = 400
"""Room for sixty browsers with three streams each, and for broken streams not yet closed."""


class Rate(NamedTuple):
    """Up to `burst` at once, and then one every `seconds`. `wording.refusals` words each `name`."""

    name: str
    burst: int
    seconds: float


NEW_MATCHES: Final = Rate("matches", 240, 5)
CHAT: Final = Rate("chat", 30, 2)
HINTS: Final = Rate("hints", 600, 0.1)
PUZZLE_MOVES: Final = Rate("puzzle-moves", 600, 0.1)
REVIEWS: Final = Rate("reviews", 120, 15)
COMPANION_ACTIONS: Final = Rate("actions", 240, 0.5)
ADMIN_SIGN_INS: Final = Rate("sign-ins", 10, 30)
UNKNOWN_TOKENS: Final = Rate("tokens", 60, 30)
NEW_PLAYERS: Final = Rate("players", 200, 60)
SIGN_INS: Final = Rate("sign-ins", 180, 10)
SIGN_INS_PER_NAME: Final = Rate("sign-ins", 10, 60)
CHALLENGES: Final = Rate("challenges", 120, 20)
SUBSCRIPTIONS: Final = Rate("subscriptions", 100, 60)
WEBHOOK_TESTS: Final = Rate("tests", 60, 60)
WEBHOOK_TESTS_PER_PLAYER: Final = Rate("tests", 5, 60)
NEW_LEAGUES: Final = Rate("leagues", 30, 60)
SEEKS: Final = Rate("seeks", 120, 2)
REPORTS: Final = Rate("reports", 20, 60)
VACATIONS: Final = Rate("vacations", 30, 60)
NOTES: Final = Rate("notes", 600, 0.2)
DOWNLOADS: Final = Rate("downloads", 10, 60)
NEW_SETS: Final = Rate("sets", 60, 60)
EDITS: Final = Rate("edits", 1200, 0.1)
BALANCE_RUNS: Final = Rate("trials", 10, 120)


class Limits:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._full_again: LRUCache[tuple[Rate, str], float] = LRUCache(50_000)
        self._streams: Counter[str] = Counter()

    def retry_after(self, rate: Rate, client: str, count: int = 1) -> int:
        """Seconds until the client may go again, `count` times at once; 0 if it may now."""
        refill = self._full_again.get((rate, client), 0) - time.monotonic()
        return max(0, math.ceil(refill - (rate.burst - count) * rate.seconds))

    def require(self, rate: Rate, client: str, count: int = 1) -> None:
        if wait := self.retry_after(rate, client, count):
            raise Refusal("rate-limited", rate=rate.name, retry_after=wait)

    def charge(self, rate: Rate, client: str, count: int = 1) -> None:
        if self._enabled:
            since = max(self._full_again.get((rate, client), 0), time.monotonic())
            self._full_again[rate, client] = since + count * rate.seconds

    def spend(self, rate: Rate, client: str, count: int = 1) -> None:
        self.require(rate, client, count)
        self.charge(rate, client, count)

    @contextmanager
    def spending(self, rate: Rate, client: str, count: int = 1) -> Iterator[None]:
        """Spend from the limit for what the block does, and refund it if the block raises."""
        self.spend(rate, client, count)
        try:
            yield
        except Exception:
            self.refund(rate, client, count)
            raise

    def refund(self, rate: Rate, client: str, count: int = 1) -> None:
        if (rate, client) in self._full_again:
            self._full_again[rate, client] -= count * rate.seconds

    def open_stream(self, client: str) -> None:
        if self._enabled and self._streams[client] >= STREAMS_PER_CLIENT:
            raise Refusal("too-many-streams", most=STREAMS_PER_CLIENT, retry_after=10)
        self._streams[client] += 1

    def close_stream(self, client: str) -> None:
        self._streams[client] -= 1
        if not self._streams[client]:
            del self._streams[client]
