"""A verdict on every move of a match that is over."""

import math
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.bots.review import Verdict
from hemloch.engine import Seat

COSTLIEST: Final = 3
_MIN_CHANCE: Final = 0.004


class Review(Struct, frozen=True):
    """The verdicts so far, of `total`."""

    verdicts: tuple[Verdict, ...]
    total: int

    @property
    def complete(self) -> bool:
        return len(self.verdicts) >= self.total

    def reconciled(self) -> "Review":
        """Adjust the chances and leads so that each move starts where the last one ended.

        An estimate from a later position is more accurate, so each is carried backwards to the last
        deal of cards. Each move keeps its own loss, in log-odds and in Influence.
        """
        judged: list[Verdict] = []
        for it in reversed(self.verdicts):
            following = judged[-1] if judged and judged[-1].start == it.end else None
            after = following.before if following else it.after
            lead = following.lead_before if following else it.lead_after
            if it.after in (0, 1) and after == it.after:
                before = it.before
            else:
                before = _chance(_log_odds(after) + _log_odds(it.before) - _log_odds(it.after))
            best = max if it.seat == "orange" else min
            before = best(before, after) if it.influence else after
            cost = abs(round(100 * before) - round(100 * after)) / 100
            lead_before = round(lead + it.lead_before - it.lead_after, 1)
            it = replace(it, lead_before=lead_before, lead_after=lead)
            judged.append(replace(it, before=before, after=after, cost=cost))
        return Review(tuple(reversed(judged)), self.total)

    def mistakes(self, seat: Seat) -> list[Verdict]:
        """The seat's moves that cost more than the reviewer's error, the costliest first."""
        found = [it for it in self.verdicts if it.seat == seat and it.is_mistake]
        return sorted(found, key=lambda it: (it.influence, it.cost), reverse=True)

    def costliest(self, seat: Seat) -> list[Verdict]:
        return self.mistakes(seat)[:COSTLIEST]


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _MIN_CHANCE), 1 - _MIN_CHANCE)
    return math.log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
