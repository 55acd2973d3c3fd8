"""Averages over a few matches, with 95% intervals.

The moves of one match are not independent of each other, so a match is the unit of the sample.
"""

from collections.abc import Sequence
from math import exp, hypot, sqrt
from typing import Final, NamedTuple

FEWEST_FOR_INTERVAL: Final = 5
_Z: Final = 1.96


class Average(NamedTuple):
    """An amount for each move. `error` is its standard error, or None with too few matches."""

    value: float
    error: float | None
    matches: int
    moves: int

    @property
    def interval(self) -> tuple[float, float] | None:
        """It is taken on a log scale, since a loss is never negative and is now and then large."""
        if not self.error:
            return None
        factor = exp(_t_quantile(self.matches - 1) * self.error / self.value)
        return self.value / factor, self.value * factor

    def differs_from(self, other: "Average") -> bool:
        """By more than chance explains: Welch's test, with the smaller degrees of freedom."""
        if self.error is None or other.error is None:
            return False
        t = _t_quantile(min(self.matches, other.matches) - 1)
        return abs(self.value - other.value) > t * hypot(self.error, other.error)


def average(matches: Sequence[tuple[float, int]]) -> Average:
    """Each match is an amount and its number of moves, of which it must have some."""
    count, moves = len(matches), sum([it[1] for it in matches])
    value = sum([it[0] for it in matches]) / moves
    if count < FEWEST_FOR_INTERVAL:
        return Average(value, None, count, moves)
    squares = sum([(amount - value * its_moves) ** 2 for amount, its_moves in matches])
    return Average(value, sqrt(squares * count / (count - 1)) / moves, count, moves)


def _t_quantile(freedom: int) -> float:
    """Student's t for 95%, by its Cornish-Fisher series; within 0.01 from 4 degrees of freedom."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
