"""Following all of one player's matches, for their stream of challenges and turns."""

from contextlib import suppress
from typing import Final

from sqlalchemy import Connection

from hemloch.model.clock import MINUTE
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_named, require_playable
from hemloch.model.match import Mode
from hemloch.model.player_events import EventKind, OwnSeat, PlayerEvent, events_since
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.presence import BOT_LEASE
from hemloch.services.leagues import attendance
from hemloch.storage import devices, seats

_LINGER_MS: Final = 10 * MINUTE
"""How long after its end a match is still followed, so that a bot is there for a rematch."""


class Follower:
    """It remembers only the matches as it last saw them, so nothing queues up behind a slow reader.

    A bot is present at all its tables for as long as it follows them. A person is not: their
    program may only pass the news on.
    """

    def __init__(self, runtime: Runtime, caller: Caller) -> None:
        self._runtime, self._caller, self._player = runtime, caller, require_named(caller)
        self._seen: dict[str, OwnSeat] | None = None
        self._leases: set[tuple[str, str]] = set()
        self._looked_at = now()

    async def news(self) -> list[PlayerEvent]:
        """The first call gives all that awaits the player. A challenge has its whole `Match`."""
        since, self._looked_at = self._looked_at - _LINGER_MS, now()
        present = await self._runtime.db.read(self._read, since)
        if self._player.bot:
            await self._attend(present)
        events = []
        for event in events_since(self._seen, present):
            with suppress(Refusal):  # the match is damaged, or has just been deleted
                events.append(await self._with_terms(event))
        self._seen = {it.match.id: it for it in present}
        return events

    def close(self) -> None:
        self._hold(set())

    def _read(self, connection: Connection, since: int) -> list[OwnSeat]:
        if not devices.find(connection, self._caller.device):
            raise Refusal("unknown-token")
        if self._seen is None:
            return seats.current(connection, self._caller.owner, since)
        return seats.current_again(connection, self._player.id, since, self._seen)

    async def _with_terms(self, event: PlayerEvent) -> PlayerEvent:
        if event.kind != EventKind.CHALLENGE:
            return event
        require_playable(match := await self._runtime.matches.fetch(event.at.match.id))
        return event._replace(at=event.at._replace(match=match))

    async def _attend(self, present: list[OwnSeat]) -> None:
        tables = {(it.match.id, it.seat) for it in present if it.match.mode == Mode.REMOTE}
        self._hold({(self._player.id, BOT_LEASE), *tables})
        for match, seat in present:
            if match.league and match.is_open and match.clock and seat in match.clock.awaited:
                with suppress(Refusal):  # it has just been deleted
                    whole = await self._runtime.matches.fetch(match.id)
                    await attendance.note_arrival(self._runtime, whole, self._caller)

    def _hold(self, leases: set[tuple[str, str]]) -> None:
        for lease in leases - self._leases:
            self._runtime.presence.connect(*lease)
        for lease in self._leases - leases:
            self._runtime.presence.disconnect(*lease)
        self._leases = leases
