"""Thinking outside the event loop: a few low-priority processes, and the queue for them."""

import asyncio
import heapq
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, Final, TypeVar

from app.services.pool import Pool
from app.services.refusal import Refusal, Unavailable

T = TypeVar("T")

_NICENESS: Final = 10
_ATTEMPTS: Final = 3
_HUNG_SECONDS: Final = 60

log = logging.getLogger("hemloch.computer")


class ThinkingFailed(Exception):
    """A job raised an error, or no worker lived to finish it. The cause has been logged."""


class Worker:
    """One process, started when first needed and replaced if it dies or hangs."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        for _ in range(_ATTEMPTS):
            try:
                self._pool = self._pool or Pool(1, _NICENESS)
                answer = asyncio.wrap_future(self._pool.submit(job, *arguments))
                return await asyncio.wait_for(answer, _HUNG_SECONDS)
            except (BrokenExecutor, OSError) as error:  # a timeout is an OSError too
                log.warning("a worker is being replaced: %r", error)
                self.stop()
            except Exception:
                log.exception("a worker's job failed")
                break
        raise ThinkingFailed

    def stop(self) -> None:
        if self._pool:
            self._pool.kill()
        self._pool = None


class Workers:
    def __init__(self, size: int) -> None:
        self._all = [Worker() for _ in range(size)]
        self._idle = self._all.copy()
        self._queue: list[tuple[float, int, asyncio.Future[Worker]]] = []
        self._tickets = count()

    @asynccontextmanager
    async def one(self, patience: float) -> AsyncIterator[Worker]:
        """Wait for a worker. Those who come within `patience` seconds, with less, go first.

        So quick moves overtake slow ones and reviews, yet nothing waits for ever.
        """
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (time.monotonic() + patience, next(self._tickets), turn))
        self._serve()
        try:
            yield await turn
        finally:
            if not turn.cancelled():
                self._idle.append(turn.result())
                self._serve()

    def _serve(self) -> None:
        while self._idle and self._queue:
            _, _, turn = heapq.heappop(self._queue)
            if not turn.cancelled():
                turn.set_result(self._idle.pop())

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()


class Errands:
    """Background tasks, at most one for each key."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._tasks

    def __len__(self) -> int:
        return len(self._tasks)

    def start(self, key: str, work: Callable[[], Awaitable[object]]) -> None:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key, work))

    async def _run(self, key: str, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        except (Refusal, Unavailable, ThinkingFailed):
            pass  # Whoever still wants the work will start it again.
        except Exception:
            log.exception("a background task failed")
        finally:
            del self._tasks[key]

    async def cancel(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
