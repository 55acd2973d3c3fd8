"""A match's two clocks, for the page to count down."""

from typing import Final

from msgspec import Struct

from hemloch.engine import SEATS, Seat
from hemloch.model.match import Mode, Summary

_DRIFT_MS: Final = 500
"""Two servers' estimates of the uptime may differ by this much."""


class ClockFace(Struct, frozen=True, gc=False):
    """One seat's clock. `left` is its time, and while it runs `due` is the uptime at which that
    ends. It is `stopped` if it would run but for a pause or a vacation. Below `short` the page
    warns. A page keeps the highest `version` that it is sent, and `gifts` counts added time.
    """

    seat: Seat
    version: int
    left: int
    due: int | None
    short: int
    stopped: bool
    gifts: int


def clock_faces(match: Summary, uptime: int | None = None) -> tuple[ClockFace, ...]:
    """With no `uptime` they show the times at the last entry, and so can be cached."""
    if not (clock := match.clock_at(match.since if uptime is None else uptime)):
        return ()
    due = {match.timed_seat: match.deadline}
    return tuple(
        ClockFace(
            seat,
            match.version,
            clock.left(seat),
            due.get(seat),
            clock.pace.low_time,
            match.is_stopped and seat == match.to_act,
            clock.gifts,
        )
        for seat in SEATS
        if seat == "orange" or match.mode != Mode.BOT
    )


def resumes_at(match: Summary, uptime: int) -> int | None:
    """The uptime at which a live clock runs again, while it gives notice after a pause."""
    return match.since if match.starts_in(uptime) > _DRIFT_MS else None
