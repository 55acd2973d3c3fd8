"""The computer's services without processes: jobs run in the test, when it says so."""

import asyncio
from contextlib import asynccontextmanager

from hemloch.formats.shipped import default_cards
from hemloch.runtime.workers import WorkerFailed
from hemloch.services.matches import seating


class FakeWorkers:
    """Stands in for Workers. Each job waits for `answer` or `fail`."""

    def __init__(self):
        self.jobs = asyncio.Queue()
        self.backlog = 0
        self.background = self

    def has_room(self, job):
        return True

    @asynccontextmanager
    async def acquire(self, job, delay):
        yield self

    def acquire_background(self, job):
        return self.acquire(job, 0)

    async def retire(self):
        pass

    async def run(self, job, *arguments):
        answer = asyncio.get_running_loop().create_future()
        self.jobs.put_nowait((answer, job, arguments))
        return await answer

    def stop(self):
        pass

    async def asked(self):
        """Wait until there is a job."""
        self.jobs.put_nowait(await self.jobs.get())

    async def answer(self):
        answer, job, arguments = await self.jobs.get()
        answer.set_result(found := job(*arguments))
        return found

    async def fail(self):
        answer, _, _ = await self.jobs.get()
        answer.set_exception(WorkerFailed())


async def new_match(runtime, mode, **options):
    """The match and its host."""
    wish = seating.NewMatch(mode, "Orange", default_cards(), **{"level": "easy", **options})
    return await seating.create(runtime, wish, "a client")


async def until(check):
    async with asyncio.timeout(60):
        while not check():
            await asyncio.sleep(0.005)
