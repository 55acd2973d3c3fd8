"""How two card sets differ on the same deals, with intervals that all hold together."""

from dataclasses import dataclass, field
from math import sqrt
from operator import add
from statistics import NormalDist
from typing import Final, NamedTuple, TypeAlias

Figure: TypeAlias = tuple[str, ...]
"""Its kind, and then what names its card."""
Counts: TypeAlias = dict[Figure, tuple[float, int]]
"""For each figure, what one match counted, and out of how many chances. The deal fixes those."""

CONFIDENCE: Final = 0.95
FEWEST_DEALS: Final = 30
"""A figure that fewer deals had a part in is not compared."""


class Sums(NamedTuple):
    """Over the deals. A deal's gap is its count with the cards, less that with the other set."""

    deals: int = 0
    chances: int = 0
    ours: float = 0
    theirs: float = 0
    gaps_squared: float = 0
    gaps_by_chances: float = 0
    chances_squared: int = 0


@dataclass
class PairedTally:
    deals: int = 0
    sums: dict[Figure, Sums] = field(default_factory=dict)

    def add_deal(self, ours: Counts, theirs: Counts) -> None:
        self.deals += 1
        for figure, (count, chances) in ours.items():
            gap = count - (other := theirs[figure][0])
            self._add(figure, Sums(1, chances, count, other, gap**2, gap * chances, chances**2))

    def add(self, other: "PairedTally") -> None:
        self.deals += other.deals
        for figure, sums in other.sums.items():
            self._add(figure, sums)

    def _add(self, figure: Figure, sums: Sums) -> None:
        self.sums[figure] = Sums._make(map(add, self.sums.get(figure, Sums()), sums))


class Difference(NamedTuple):
    """The interval of `ours - theirs` goes `reach` to each side."""

    deals: int
    ours: float
    theirs: float
    reach: float


def differences(tally: PairedTally) -> dict[Figure, Difference]:
    """Bonferroni's correction shares the chance of a miss among the figures."""
    enough = {figure: it for figure, it in tally.sums.items() if it.deals >= FEWEST_DEALS}
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / max(len(enough), 1))
    return {figure: _difference(it, z) for figure, it in enough.items()}


def _difference(sums: Sums, z: float) -> Difference:
    """A deal is one sample, however often a card was used in it: the variance of a ratio."""
    deals, chances = sums.deals, sums.chances
    gap = (sums.ours - sums.theirs) / chances
    scatter = sums.gaps_squared - 2 * gap * sums.gaps_by_chances + gap**2 * sums.chances_squared
    # A few imagined deals with a gap of 1. Without them, a sample in which no deal happened to
    # differ would prove that none can.
    scatter += z**2 / 2
    students_t = z + (z**3 + z) / (4 * (deals - 1))  # to the first order
    reach = students_t * sqrt(scatter * deals / (deals - 1)) / chances
    return Difference(deals, sums.ours / chances, sums.theirs / chances, reach)
