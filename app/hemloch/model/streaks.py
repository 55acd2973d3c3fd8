"""The daily puzzles that somebody has solved in a row."""

from typing import NamedTuple

from msgspec import Struct

from hemloch.model.days import day_of
from hemloch.model.puzzles import daily_number


class Today(NamedTuple):
    """A moment, and the solver's time zone."""

    now: int
    zone: str = ""

    @property
    def day(self) -> int:
        return day_of(self.now, self.zone)

    def day_counted_for(self, number: int) -> int | None:
        """The day that solving this puzzle now counts for, if any.

        Yesterday's still counts, for whoever began it before midnight. A browser that has yet to
        report its zone is offered the puzzle of UTC, which may be tomorrow's; it counts for today.
        """
        days = self.day, self.day - 1, day_of(self.now)
        return next((min(it, self.day) for it in days if daily_number(it) == number), None)


class Streak(Struct, frozen=True):
    """`days` daily puzzles were solved in a row, the last for the day `until` in that `zone`."""

    until: int = 0
    days: int = 0
    zone: str = ""

    def has(self, day: int | None) -> bool:
        return day is not None and self.until - self.days < day <= self.until

    def length_on(self, today: Today) -> int:
        """A streak lasts until a whole day has gone by without a solution, both where the solver is
        and where they last solved. So a flight that skips a date does not break it.
        """
        earliest = min(today.day, day_of(today.now, self.zone))
        return self.days if earliest <= self.until + 1 and self.is_possible(today) else 0

    def is_possible(self, today: Today) -> bool:
        """False if it was counted by a clock that ran ahead. No zone is a day ahead of UTC."""
        return self.until <= day_of(today.now) + 1

    def after_solving(self, number: int, today: Today) -> "Streak":
        if (day := today.day_counted_for(number)) is None:
            return self
        if day > self.until and self.length_on(today):
            return Streak(day, self.days + 1, today.zone)
        return self.merged(Streak(day, 1, today.zone), today)

    def merged(self, other: "Streak", today: Today) -> "Streak":
        """Two that overlap or meet become one, in which no day counts twice. Else the later."""
        possible = (it if it.is_possible(today) else Streak() for it in (other, self))
        earlier, later = sorted(possible, key=lambda it: it.until)
        if earlier.until < later.until - later.days:
            return later
        days = max(later.days, later.until - earlier.until + earlier.days)
        return Streak(later.until, days, later.zone)
