"""The computer playing somebody's card set and another on the same deals."""

from msgspec import Struct

from hemloch.bots.differences import PairedTally
from hemloch.bots.paired_deals import ComparisonSpec
from hemloch.engine import CardSet
from hemloch.model.editor.balance_runs import Run


class Baseline(Struct, frozen=True):
    """A copy of what a set is compared with. `choice` is how the form named it.

    `version` is its number if it is a version of that set, and `origin` is as in `SetVersion`.
    """

    choice: str
    cards: CardSet
    version: int | None = None
    origin: str | None = None


class Comparison(Run, frozen=True):
    tally: PairedTally
    baseline: Baseline

    @property
    def spec(self) -> ComparisonSpec:
        return ComparisonSpec(self.balance, self.baseline.cards)

    @property
    def played(self) -> int:
        return self.tally.deals
