"""When a practised mistake comes round again."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import Seat
from hemloch.model.clock import DAY, MINUTE

_WAITS: Final = (10 * MINUTE, 3 * DAY, 14 * DAY)
"""By how often in a row it has been solved. After that it retires."""
_WAIT_AFTER_SKIPPING: Final = DAY


class Repetition(Struct, frozen=True):
    """The move that begins at `step` has been `solved` so often in a row, and is next `due` at that
    time, or never again. One that has not been tried is due at once.
    """

    match_id: str
    step: int
    seat: Seat
    solved: int = 0
    due: int | None = 0

    def is_due(self, now: int) -> bool:
        return self.due is not None and self.due <= now

    def after_trying(self, right: bool, now: int) -> "Repetition":
        """Only the first try since it fell due counts, so a retry or a resent form does not."""
        if not self.is_due(now):
            return self
        solved = self.solved + 1 if right else 0
        due = now + _WAITS[solved] if solved < len(_WAITS) else None
        return replace(self, solved=solved, due=due)

    def after_skipping(self, now: int) -> "Repetition":
        return replace(self, due=now + _WAIT_AFTER_SKIPPING) if self.is_due(now) else self
