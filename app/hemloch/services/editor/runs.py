"""What balance runs and comparisons share: their limits, and the task that plays one to its end."""

from collections.abc import Awaitable, Callable, Sequence
from copy import deepcopy
from time import monotonic
from typing import Final, TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.bots.balance import BalanceSpec
from hemloch.model.editor.balance_runs import (
    MATCHES_PER_RUN,
    MAX_RUN_MS,
    METHOD_VERSION,
    BalanceRun,
    RunStatus,
)
from hemloch.model.editor.comparisons import Comparison
from hemloch.model.editor.sets import UserSet
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.workers import WorkerFailed
from hemloch.services.computer.health import require_computer
from hemloch.storage.editor import versions
from hemloch.storage.matches import Conflict

MATCHES_PER_BATCH: Final = 20
"""Progress is stored after each batch."""
POLL_SECONDS: Final = 5
_AT_ONCE: Final = 4
_ABANDONED_MS: Final = 15_000

R = TypeVar("R", BalanceRun, Comparison)


async def store_new(
    runtime: Runtime, own: UserSet, run: R, add: Callable[[Connection, R], None], client: str
) -> None:
    """The set's cards are kept with it, as a tested version."""

    def work(connection: Connection) -> None:
        versions.keep(connection, own.id, own.set_draft, tested=True, at=run.at)
        add(connection, run)

    require_computer(runtime)
    with runtime.limits.spending(limits.BALANCE_RUNS, client):
        try:
            await runtime.db.write(work)
        except Conflict:  # the set has just been deleted, or another server was asked too
            raise Refusal("stale/set") from None


async def reuse(runtime: Runtime, own: UserSet, earlier: R) -> None:
    """Its cards are kept as a tested version again, as later tests may have pushed them out."""
    await runtime.db.write(versions.keep, own.id, own.set_draft, tested=True, at=earlier.at)


async def waiting(runtime: Runtime, stalled: Callable[[Connection, int, int], list[R]]) -> list[R]:
    """The runs that had to wait, or whose server has stopped."""
    return await runtime.db.read(stalled, now() - _ABANDONED_MS, _AT_ONCE)


def start_task(
    runtime: Runtime,
    run: R,
    next_batch: Callable[[Runtime, R], Awaitable[R]],
    save_progress: Callable[[Connection, R, int], bool],
) -> None:
    async def finish() -> None:
        latest = run
        while latest.status == RunStatus.RUNNING:
            before, latest = latest.played, await next_batch(runtime, latest)
            if not await runtime.db.write(save_progress, latest, before):
                return

    if len(runtime.tasks.running("balance")) < _AT_ONCE:
        runtime.tasks.start("balance", run.id, finish)


async def play_batch(
    runtime: Runtime,
    run: R,
    job: Callable[[BalanceSpec, int], object],
    sides: Sequence[BalanceSpec],
    add: Callable[..., None],
) -> R:
    """`job` plays a deal for each of the `sides`, and `add` then puts them all in the tally.

    Each match is a job of its own, so a computer move waits for one match at most.
    """
    if run.method != METHOD_VERSION:
        run = replace(run, tally=type(run.tally)(), spent=0, method=METHOD_VERSION)
    tally, spent = deepcopy(run.tally), run.spent
    for number in range(MATCHES_PER_RUN)[run.played :][: MATCHES_PER_BATCH // len(sides)]:
        results = []
        for side in sides:
            async with runtime.workers.acquire_spare("balance") as worker:
                began = monotonic()
                try:
                    results.append(await worker.run(job, side, number))
                except WorkerFailed:
                    return replace(run, status=RunStatus.FAILED, at=now())
                spent += round(1000 * (monotonic() - began))
        add(tally, *results)
        if spent >= MAX_RUN_MS:
            break
    run = replace(run, tally=tally, spent=spent, at=now())
    done = run.played >= MATCHES_PER_RUN or spent >= MAX_RUN_MS
    return replace(run, status=RunStatus.DONE) if done else run
