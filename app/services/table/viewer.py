"""Whose eyes a table is drawn for, and what they call each seat."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from app.engine import SEATS


class Viewer(Struct, frozen=True, cache_hash=True):
    """`seat` sits on the near side, and is "you" unless the screen is `shared`.

    `sees` names the seats whose Cohort and Agenda may be shown.
    """

    names: tuple[str, ...]
    seat: str | None
    sees: tuple[str, ...]
    shared: bool

    @classmethod
    def of(
        cls,
        names: Mapping[str, str | None],
        seat: str | None = None,
        sees: Collection[str] = (),
        shared: bool = False,
    ) -> "Viewer":
        """A seat with no name goes by its colour."""
        both = tuple(names.get(each) or each.capitalize() for each in SEATS)
        return cls(both, seat, tuple(each for each in SEATS if each in sees), shared)

    @property
    def near(self) -> str:
        return self.seat or SEATS[0]

    def is_you(self, seat: str) -> bool:
        return seat == self.seat and not self.shared

    def name(self, seat: str) -> str:
        return self.names[SEATS.index(seat)]

    def subject(self, seat: str) -> str:
        """The seat at the start of a sentence."""
        return "You" if self.is_you(seat) else self.name(seat)

    def mention(self, seat: str) -> str:
        return "you" if self.is_you(seat) else self.name(seat)

    def possessive(self, seat: str) -> str:
        return "your" if self.is_you(seat) else f"{self.name(seat)}’s"
