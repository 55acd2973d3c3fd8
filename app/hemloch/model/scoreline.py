"""How far a match has come, stored beside its log so that a list needs no replay."""

from collections.abc import Collection

from msgspec import Struct

from hemloch.engine import SEATS, BySeat, Seat
from hemloch.engine.influence import influence
from hemloch.engine.state import State


class Scoreline(Struct, frozen=True, array_like=True, gc=False):
    """`night` counts within the Week. `public` is each seat's Influence without its Agenda, and
    `agendas` what that adds, which is a secret while the match is open.
    """

    week: int
    night: int
    public: tuple[int, int]
    agendas: tuple[int, int]

    @classmethod
    def of(cls, state: State) -> "Scoreline":
        orange, blue = influence(state, 0), influence(state, 1)
        public = orange.total - orange.agenda, blue.total - blue.agenda
        return cls(state.week, len(state.weeks_nights), public, (orange.agenda, blue.agenda))

    def influence(self, sees: Collection[Seat]) -> BySeat[int]:
        """As the table shows it to somebody who sees the Agendas of those seats."""
        parts = zip(SEATS, self.public, self.agendas, strict=True)
        return BySeat(*(public + agenda * (seat in sees) for seat, public, agenda in parts))
