"""A match's clock. Its times are milliseconds of uptime, which stands still in an outage."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import SEATS, Seat
from hemloch.model.refusal import Refusal

MINUTE: Final = 60_000
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR

SECONDS: Final = range(5, 10_801)
INCREMENTS: Final = range(601)
DAYS: Final = (1, 3, 7)
MAX_TIME_ADDITIONS: Final = 200
JOIN_TIMEOUT: Final = 7 * DAY
"""How long a timed match waits for blue."""
RESUME_NOTICE: Final = 5000
"""How long a live clock still stands once a pause is ended."""
SILENCE_TIMEOUT: Final = 7 * DAY
"""With no clock, how long a move may be awaited before the rival can end the match."""


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """`seconds` for the whole match and an `increment` for each move; or `days` for each move."""

    seconds: int = 0
    increment: int = 0
    days: int = 0

    @property
    def initial_time(self) -> int:
        return self.days * DAY or self.seconds * 1000

    @property
    def first_move_limit(self) -> int:
        """How long a seat may take while the clocks have not started."""
        return max(self.initial_time, MINUTE)

    @property
    def low_time(self) -> int:
        """A player is warned when this much time is left."""
        return 6 * HOUR if self.days else min(MINUTE, self.initial_time // 2)

    @property
    def added_time(self) -> int:
        """How much a player can add to their rival's clock at a time."""
        return DAY if self.days else MINUTE


# A seat makes about 27 moves, so in the live presets increments give about half of its time.
PRESETS: Final = {
    "5+10": TimeControl(300, 10),
    "10+20": TimeControl(600, 20),
    "20+30": TimeControl(1200, 30),
    **{f"{days}d": TimeControl(days=days) for days in DAYS},
}


def require_time_control(control: TimeControl) -> None:
    live = control.seconds in SECONDS and control.increment in INCREMENTS and not control.days
    if not live and not (control.days in DAYS and control == TimeControl(days=control.days)):
        limits = {"least": SECONDS[0], "most": SECONDS[-1], "increment": INCREMENTS[-1]}
        raise Refusal("bad-option/clock", **limits, choices=tuple(map(str, DAYS)))


class Clock(Struct, frozen=True, gc=False):
    """The time that each seat had left at the last log entry.

    The `unmoved` seats have not made a first move, and the `awaited` have neither opened
    their league match nor been on vacation during it.
    """

    pace: TimeControl  # the stored name of its time control
    orange: int
    blue: int
    unmoved: tuple[Seat, ...] = SEATS
    gifts: int = 0  # the stored name of how often time was added
    awaited: tuple[Seat, ...] = ()

    @classmethod
    def new(cls, time_control: TimeControl) -> "Clock":
        return cls(time_control, time_control.initial_time, time_control.initial_time)

    def left(self, seat: Seat) -> int:
        return self.orange if seat == "orange" else self.blue

    def allowed(self, seat: Seat) -> int:
        """How long the seat's next move may take. Added time extends a first move too."""
        extra = self.pace.first_move_limit - self.pace.initial_time if self.unmoved else 0
        return self.left(seat) + extra

    def with_time_left(self, seat: Seat, left: int) -> "Clock":
        return replace(self, **{seat: max(0, left)})

    def after_arrival(self, seat: Seat | None) -> "Clock":
        return replace(self, awaited=tuple(it for it in self.awaited if it != seat))

    def is_absent(self, seat: Seat) -> bool:
        return seat in self.awaited and seat in self.unmoved

    def after_move(self, seat: Seat, on_the_clock: bool) -> "Clock":
        clock = replace(self, unmoved=tuple([it for it in self.unmoved if it != seat]))
        if self.pace.days:
            return clock.with_time_left(seat, self.pace.initial_time)
        increment = 1000 * self.pace.increment if on_the_clock else 0
        return clock.with_time_left(seat, self.left(seat) + increment)

    def after_takeback(self, movers: Iterable[Seat]) -> "Clock":
        """Spent time is not refunded. Each erased move loses its increment, so that none is earned
        twice, but this never takes a seat below `low_time`.
        """
        clock, control = self, self.pace
        if control.days:
            full = control.initial_time
            return replace(self, orange=max(self.orange, full), blue=max(self.blue, full))
        for seat in () if self.unmoved else movers:
            left = clock.left(seat)
            least = min(left, control.low_time)
            clock = clock.with_time_left(seat, max(least, left - 1000 * control.increment))
        return clock

    def with_added_time(self, seat: Seat) -> "Clock":
        clock = self.with_time_left(seat, self.left(seat) + self.pace.added_time)
        return replace(clock, gifts=self.gifts + 1)
