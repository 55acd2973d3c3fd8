"""A busy computer thinks less, and turns away hints and puzzles that it has no room for."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Final

from hemloch.bots.levels import LEVELS, Level
from hemloch.model.refusal import Refusal
from hemloch.runtime.workers import Worker, WorkerFailed, Workers

_SPEEDUP_PER_SECOND: Final = 8


def level_under_load(level: str, workers: Workers, asked_at: float) -> Level:
    return reduced_under_load(LEVELS[level], workers, asked_at)


def reduced_under_load(level: Level, workers: Workers, asked_at: float) -> Level:
    """The level with a smaller search, so that the whole queue takes about as long as one job.

    The last job of a burst has no queue behind it, so its own wait since `asked_at` counts too.
    """
    waited = int(_SPEEDUP_PER_SECOND * (monotonic() - asked_at))
    return level.reduced(1 + workers.backlog + waited)


@asynccontextmanager
async def worker_or_refusal(workers: Workers, job: str, delay: float) -> AsyncIterator[Worker]:
    """Refuses if the queue is full, or if the job fails."""
    if workers.has_room(job):
        with suppress(WorkerFailed):
            async with workers.acquire(job, delay) as worker:
                yield worker
            return
    raise Refusal("coach-busy", retry_after=5)
