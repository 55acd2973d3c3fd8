"""Hint: a good move for the player, and what it gains."""

from typing import Final

from cachetools import LRUCache
from msgspec import Struct

from app.formats.gains import gains_text
from app.services.core import Core
from app.services.jobs import Position, move_in
from app.services.limits import Rate
from app.services.match import Caller, Match
from app.services.moves import preview
from app.services.refusal import Refusal
from app.services.thinking import ThinkingFailed, Workers

HINTS: Final = Rate("hints", 30, 3)
_MOST_WAITING: Final = 20
_PATIENCE: Final = 1


class Hint(Struct, frozen=True):
    """`steps` is one whole move."""

    steps: tuple[str, ...]
    sentence: str


def offers_hints(match: Match) -> bool:
    return match.row.mode in ("bot", "hotseat")


class Hints:
    def __init__(self, core: Core, workers: Workers) -> None:
        self._core, self._workers = core, workers
        self._given: LRUCache[tuple[str, int], Hint] = LRUCache(1024)
        self._waiting = 0

    async def hint(self, match: Match, caller: Caller, seq: int, client: str) -> Hint:
        """For the caller's turn at `seq`. It is refused as a move would be, and stores nothing."""
        match.seated(caller)
        if not offers_hints(match):
            raise Refusal(403, "no-hints", "There are no hints in a match between two people.")
        play, key = preview(match, caller, seq, ()).play, (match.id, seq)
        if given := self._given.get(key):
            return given
        self._core.limits.spend(HINTS, client)
        if self._waiting >= _MOST_WAITING:
            raise _busy()
        self._waiting += 1
        try:
            async with self._workers.one(_PATIENCE) as worker:
                if given := self._given.get(key):
                    return given
                steps = await worker.run(move_in, Position.of(play), "hard", "")
                hint = self._given[key] = Hint(steps, gains_text(play.state, steps))
                return hint
        except ThinkingFailed:
            raise _busy() from None
        finally:
            self._waiting -= 1


def _busy() -> Refusal:
    told = "The coach cannot answer just now. Ask again in a moment."
    return Refusal(503, "coach-busy", told, retry_after=5)
