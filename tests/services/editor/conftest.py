import pytest

from hemloch.runtime.workers import Worker


@pytest.fixture
def jobs_run_here(monkeypatch):
    async def run_here(self, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(Worker, "run", run_here)
