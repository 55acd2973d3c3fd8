"""Work outside the event loop: a few low-priority processes, and the queue for them."""

import asyncio
import heapq
import logging
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, Final, TypeVar

from hemloch.runtime.fairness import current_client, without_queueing
from hemloch.runtime.processes import Pool, cores

T = TypeVar("T")

_MAX_WORKERS: Final = 64
_NICENESS: Final = 10
_BACKGROUND_NICENESS: Final = 19
_ATTEMPTS: Final = 3
_HUNG_SECONDS: Final = 60
JOBS_PER_CLIENT: Final = 100
_JOBS_PER_KIND: Final = 500
_DELAY_PER_OWN_JOB: Final = 1

log = logging.getLogger("hemloch.computer")


class WorkerFailed(Exception):
    """A job raised an error, or no worker lived to finish it. The cause has been logged."""


class Worker:
    """One process, started when first needed and replaced if it dies or hangs."""

    def __init__(self, niceness: int = _NICENESS) -> None:
        self._niceness = niceness
        self._pool: Pool | None = None
        self.failures = 0

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        for _ in range(_ATTEMPTS):
            try:
                self._pool = self._pool or Pool(1, self._niceness)
                answer = asyncio.wrap_future(self._pool.submit(job, *arguments))
                return await asyncio.wait_for(answer, _HUNG_SECONDS)
            except (BrokenExecutor, OSError) as error:  # a timeout is an OSError too
                log.warning("a worker is being replaced: %r", error)
                self.stop()
            except Exception:
                log.exception("a worker's job failed")
                break
        self.failures += 1
        raise WorkerFailed

    async def retire(self) -> None:
        """Like `stop`, but the event loop does not wait for the process to end."""
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.kill)

    def stop(self) -> None:
        if self._pool:
            self._pool.kill()
        self._pool = None


class Workers:
    def __init__(self, size: int | None) -> None:
        """The worker used last is used next, so a quiet server starts only one of them."""
        self._all = [Worker() for _ in range(size or min(cores(), _MAX_WORKERS))]
        self._idle = self._all.copy()
        self.background = Worker(_BACKGROUND_NICENESS)
        """One more, for `acquire_background`. Its one user retires it when the work is done."""
        self._queue: list[tuple[float, int, asyncio.Future[Worker]]] = []
        self._tickets = count()
        self._spare_lock = asyncio.Lock()
        self.jobs: Counter[str] = Counter()
        """How many jobs of each kind are waiting or running."""
        self._jobs_by_client: Counter[object] = Counter()

    def has_room(self, job: str) -> bool:
        """Whether the running request's client may queue another such job."""
        own = self._jobs_by_client[current_client()]
        return own < JOBS_PER_CLIENT and self.jobs[job] < _JOBS_PER_KIND

    @property
    def failures(self) -> int:
        return sum(worker.failures for worker in (*self._all, self.background))

    @property
    def backlog(self) -> float:
        """Queued jobs per worker, not counting one that waits for spare time."""
        return sum(due < math.inf for due, _, _ in self._queue) / len(self._all)

    @asynccontextmanager
    async def acquire(self, job: str, delay: float) -> AsyncIterator[Worker]:
        """Wait for a worker, queueing as if this job had come `delay` seconds later.

        So quick moves overtake slow ones and reviews, yet nothing waits for ever. Each job that the
        client has here already adds to the delay, so that other clients get in between.
        """
        own = Counter([client] if (client := current_client()) else [])
        delay += _DELAY_PER_OWN_JOB * self._jobs_by_client[client]
        assigned: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (time.monotonic() + delay, next(self._tickets), assigned))
        self.jobs[job] += 1
        self._jobs_by_client += own
        self._assign()
        async with without_queueing():
            try:
                yield await assigned
            finally:
                self.jobs[job] -= 1
                self._jobs_by_client -= own
                if not assigned.cancelled():
                    self._idle.append(assigned.result())
                    self._assign()

    @asynccontextmanager
    async def acquire_spare(self, job: str) -> AsyncIterator[Worker]:
        """Wait for a worker that nobody else wants. Such jobs take turns on one at a time."""
        async with self._spare_lock, self.acquire(job, math.inf) as worker:
            yield worker

    @asynccontextmanager
    async def acquire_background(self, job: str) -> AsyncIterator[Worker]:
        """Wait as `acquire_spare` does, but then work in a process of the lowest priority. So every
        worker stays free, and a job that comes meanwhile does not wait at all, even a spare one.
        """
        async with self.acquire_spare(job):
            pass
        yield self.background

    def _assign(self) -> None:
        while self._idle and self._queue:
            _, _, assigned = heapq.heappop(self._queue)
            if not assigned.cancelled():
                assigned.set_result(self._idle.pop())

    def stop(self) -> None:
        for worker in (*self._all, self.background):
            worker.stop()
