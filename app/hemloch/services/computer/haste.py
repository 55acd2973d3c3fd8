"""The computer thinks less while people are waiting for it."""

from time import monotonic
from typing import Final

from hemloch.bots.levels import LEVELS, Level
from hemloch.runtime.workers import Workers

_HASTE_FOR_A_SECOND: Final = 8


def affordable(level: str, workers: Workers, asked_at: float) -> Level:
    """All the jobs in a queue then take about as long as one would alone.

    The last of a crowd has nobody behind it, so its own wait since `asked_at` counts too.
    """
    waited = int(_HASTE_FOR_A_SECOND * (monotonic() - asked_at))
    return LEVELS[level].hurried(1 + workers.crowding + waited)
