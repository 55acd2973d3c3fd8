"""A verdict on every move of a match that is over."""

from typing import Final

from msgspec import Struct

from hemloch.bots.review import Verdict

COSTLIEST: Final = 3


class Review(Struct, frozen=True):
    """The verdicts so far, of `total`."""

    verdicts: tuple[Verdict, ...]
    total: int

    @property
    def complete(self) -> bool:
        return len(self.verdicts) >= self.total

    def costliest(self, seat: str) -> list[Verdict]:
        faulted = [v for v in self.verdicts if v.seat == seat and v.better]
        return sorted(faulted, key=lambda v: (v.cost, v.influence), reverse=True)[:COSTLIEST]
