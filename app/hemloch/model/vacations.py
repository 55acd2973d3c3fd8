"""A named player's days off, in which their day clocks stand still. They go by the time of day."""

from typing import Final

from msgspec import Struct

from hemloch.model.clock import DAY
from hemloch.model.refusal import Refusal

DAYS_A_YEAR: Final = 30
YEAR: Final = 365 * DAY


class Vacation(Struct, frozen=True):
    at: int
    until: int

    @property
    def days(self) -> int:
        """A day that has begun counts, or a clock could be stopped each night for next to none."""
        return -((self.at - self.until) // DAY)


class Allowance(Struct, frozen=True):
    """A player's vacations as of `now`. The days of each come back a year after it began."""

    taken: tuple[Vacation, ...]
    now: int

    @property
    def current(self) -> Vacation | None:
        return next((it for it in self.taken if it.until > self.now), None)

    @property
    def until(self) -> int | None:
        return self.current.until if self.current else None

    @property
    def days_left(self) -> int:
        return DAYS_A_YEAR - sum(it.days for it in self._counted)

    @property
    def days_to_go(self) -> int:
        """Of the present vacation, with the day that is under way."""
        return Vacation(self.now, self.until or self.now).days

    @property
    def most_days(self) -> int:
        """The most that can be asked for now."""
        return self.days_left + self.days_to_go

    @property
    def more_at(self) -> int | None:
        """When days next come back."""
        return min((it.at + YEAR for it in self._counted if it.days), default=None)

    @property
    def _counted(self) -> list[Vacation]:
        return [it for it in self.taken if it.at + YEAR > self.now]

    def with_days_to_go(self, days: int) -> Vacation | None:
        """The vacation to store, if any. Asking for the same again changes nothing."""
        if days > self.most_days:
            raise Refusal("no-vacation", most=self.most_days)
        if not (current := self.current):
            return Vacation(self.now, self.now + days * DAY) if days else None
        until = current.until + (days - self.days_to_go) * DAY if days else self.now
        return Vacation(current.at, until)
