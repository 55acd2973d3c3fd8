import asyncio
import os
import time

import pytest

from hemloch.runtime import workers
from hemloch.runtime.workers import Worker, WorkerFailed, Workers

pytestmark = pytest.mark.anyio


async def test_the_impatient_go_first_and_a_cancelled_wait_loses_no_worker():
    workers, served = Workers(1), []

    async def wait(name, delay):
        async with workers.acquire("job", delay):
            served.append(name)

    async with workers.acquire("job", 0):
        waits = {"review": 600, "gone": 0, "hard": 300, "easy": 0}
        tasks = [asyncio.create_task(wait(*each)) for each in waits.items()]
        await asyncio.sleep(0)
        tasks[1].cancel()
        assert served == []
    await asyncio.gather(*tasks, return_exceptions=True)
    assert served == ["easy", "hard", "review"]


async def test_a_worker_gives_up_on_a_job_that_kills_or_hangs_it(monkeypatch):
    monkeypatch.setattr(workers, "_ATTEMPTS", 1)
    worker = Worker()
    try:
        with pytest.raises(WorkerFailed):
            await worker.run(os._exit, 1)
        with monkeypatch.context() as briefly, pytest.raises(WorkerFailed):
            briefly.setattr(workers, "_HUNG_SECONDS", 0.01)
            await worker.run(time.sleep, 600)
        assert await worker.run(abs, -2) == 2
    finally:
        worker.stop()


async def test_spare_time_comes_last_takes_one_worker_and_hurries_nobody():
    workers, served = Workers(1), []

    async def wait(name, turn):
        async with turn:
            served.append(name)

    async with workers.acquire("job", 0):
        turns = {
            "report": workers.acquire_spare("balance"),
            "review": workers.acquire("review", 600),
        }
        tasks = [asyncio.create_task(wait(*each)) for each in turns.items()]
        await asyncio.sleep(0)
        assert workers.backlog == 1
    await asyncio.gather(*tasks)
    assert served == ["review", "report"]

    two = Workers(2)
    async with two.acquire_spare("balance"):
        second = asyncio.create_task(wait("second report", two.acquire_spare("balance")))
        await asyncio.sleep(0)
        await wait("move", two.acquire("opponent", 0))
    await second
    assert served[2:] == ["move", "second report"]


async def test_background_work_waits_for_spare_time_and_leaves_every_worker_free():
    workers, served = Workers(1), []

    async def work_in_the_background():
        async with workers.acquire_background("spare-review") as worker:
            served.append(worker)
            for turn in (workers.acquire("opponent", 0), workers.acquire_spare("balance")):
                async with asyncio.timeout(30), turn as another:
                    served.append(another)

    async with workers.acquire("hint", 0) as only:
        task = asyncio.create_task(work_in_the_background())
        await asyncio.sleep(0)
        assert not served and workers.backlog == 0
    await task
    assert served == [workers.background, only, only] and only is not workers.background
