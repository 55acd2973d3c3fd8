"""The computer playing somebody's card set against itself, for its balance report."""

from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

from hemloch.bots.balance import BalanceSpec, Tally
from hemloch.engine import CardSet

MATCHES_PER_RUN: Final = 1000
MAX_RUN_MS: Final = 5 * 60 * 1000
"""A run stops after this much work, even if it has played fewer matches."""
METHOD_VERSION: Final = 2
"""Raise it whenever the same cards would get other figures, so that old reports count as stale."""


class RunStatus(StrEnum):
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()


class Run(Struct, frozen=True):
    """A balance run or a comparison. `cards` is a copy, `spent` the milliseconds of work, and `at`
    when it last made progress.
    """

    set_id: str
    id: str
    cards: CardSet
    status: RunStatus
    spent: int
    at: int
    method: int

    def is_current_for(self, cards: CardSet | None) -> bool:
        return self.cards == cards and self.method == METHOD_VERSION

    def can_be_reused_for(self, cards: CardSet) -> bool:
        return self.is_current_for(cards) and self.status != RunStatus.FAILED

    @property
    def balance(self) -> BalanceSpec:
        """What `hemloch simulate` plays by default, so that the two give the same figures."""
        return BalanceSpec(self.cards, "normal", 1)

    @property
    def played(self) -> int:
        raise NotImplementedError


class BalanceRun(Run, frozen=True):
    tally: Tally

    @property
    def spec(self) -> BalanceSpec:
        return self.balance

    @property
    def played(self) -> int:
        return self.tally.leads.total()
