"""Which seats and bots are connected, on any server. Nothing here is stored."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Final

from cachetools import LRUCache

from hemloch.engine import Seat
from hemloch.model.credentials import HeldSeat
from hemloch.runtime import clock

LEASE_SECONDS: Final = 40
GRACE_SECONDS: Final = 4  # so that a reload does not show as leaving
_RENEW_SECONDS: Final = 15
VISIBLE_SECONDS: Final = 6
BOT_LEASE: Final = "bot"
"""The lease of a connected bot. It is held on the player's id, in place of a match's."""


def visible_lease(seat: HeldSeat) -> str:
    """The name of the lease that a seat has while its page is in view, and not just open."""
    return f"{seat}-eyes"


class Presence:
    """A seat is present while it has a lease. Streams renew theirs; a polling tab calls `touch`."""

    def __init__(self, changed: Callable[[str], None], server: str) -> None:
        self._changed, self._server = changed, server
        self.bots: set[str] = set()
        self._leases: dict[tuple[str, str], float] = {}
        self._streams: Counter[tuple[str, str]] = Counter()
        self._unsent: dict[tuple[str, str], int] = {}
        self._counts: dict[str, tuple[int, float]] = {}
        self._sent_count = (0, 0.0)
        self._left: LRUCache[tuple[str, str], int] = LRUCache(5000)

    def online(self, match_id: str, seats: Iterable[HeldSeat]) -> list[HeldSeat]:
        """Those of the seats that are connected to the match."""
        return [seat for seat in seats if (match_id, seat) in self._leases]

    def visible_for(self, match_id: str, seat: Seat) -> float:
        """For how many more seconds the seat's page counts as visible, unless that is renewed."""
        return max(0, self._leases.get((match_id, visible_lease(seat)), 0) - time.monotonic())

    def left_at(self, match_id: str, seats: Iterable[HeldSeat]) -> dict[HeldSeat, int]:
        """When each of the seats was last connected, if this process saw it go."""
        return {seat: at for seat in seats if (at := self._left.get((match_id, seat)))}

    def touch(self, match_id: str, lease: str, seconds: int = 20) -> None:
        """Hold a seat's lease, or that of its `visible_lease`, for at least so long."""
        if self._leases.get((match_id, lease), 0) < time.monotonic() + seconds:
            self._announce((match_id, lease), seconds)

    def connect(self, match_id: str, lease: str) -> None:
        self._streams[match_id, lease] += 1
        self._announce((match_id, lease), LEASE_SECONDS)

    def disconnect(self, match_id: str, lease: str) -> None:
        self._streams[match_id, lease] -= 1
        if not self._streams[match_id, lease]:
            del self._streams[match_id, lease]
            self._announce((match_id, lease), GRACE_SECONDS)

    def streams_elsewhere(self) -> int:
        """How many streams the other server processes hold."""
        return sum(count for count, _ in self._counts.values())

    def on_notice(self, words: list[str]) -> None:
        match words:
            case ["seat", match_id, seat, seconds] if (match_id, seat) not in self._streams:
                self._lease((match_id, seat), int(seconds))
            case ["seat", match_id, seat, seconds] if int(seconds) < LEASE_SECONDS:
                self._announce((match_id, seat), LEASE_SECONDS)
            case ["streams", server, count]:
                self._counts[server] = int(count), time.monotonic() + LEASE_SECONDS

    def tick(self, streams: int) -> list[str]:
        """Renew and expire leases, and return the notices for the other servers."""
        now = time.monotonic()
        due = now + LEASE_SECONDS - _RENEW_SECONDS
        for key in [key for key, until in self._leases.items() if until < due]:
            if key in self._streams:
                self._announce(key, LEASE_SECONDS)
            elif self._leases[key] < now:
                del self._leases[key]
                self._left[key] = clock.now()
                if key[1] == BOT_LEASE:
                    self.bots.discard(key[0])
                self._changed(key[0])
        self._counts = {server: said for server, said in self._counts.items() if said[1] > now}
        notices = [f"seat {id_} {seat} {seconds}" for (id_, seat), seconds in self._unsent.items()]
        self._unsent.clear()
        if streams != self._sent_count[0] or (streams and now > self._sent_count[1]):
            self._sent_count = streams, now + _RENEW_SECONDS
            notices.append(f"streams {self._server} {streams}")
        return notices

    def _announce(self, key: tuple[str, str], seconds: int) -> None:
        self._unsent[key] = seconds
        self._lease(key, seconds)

    def _lease(self, key: tuple[str, str], seconds: int) -> None:
        arrived = key not in self._leases
        self._leases[key] = time.monotonic() + seconds
        if key[1] == BOT_LEASE:
            self.bots.add(key[0])
        if arrived:
            self._changed(key[0])
