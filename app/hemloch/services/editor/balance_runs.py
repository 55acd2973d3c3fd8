"""A set's balance report: played in the workers' spare time, and kept."""

from functools import partial

from hemloch.bots.balance import Tally
from hemloch.model.credentials import Caller
from hemloch.model.editor.balance_runs import (
    METHOD_VERSION,
    BalanceRun,
    RunStatus,
)
from hemloch.model.guards import require_no_by_hand_cards
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_id
from hemloch.services.computer.jobs import play_balance_match
from hemloch.services.editor import runs, sets
from hemloch.storage.editor import balance_runs


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(runs.POLL_SECONDS, partial(resume_waiting, runtime))


async def resume_waiting(runtime: Runtime) -> None:
    for run in await runs.waiting(runtime, balance_runs.stalled):
        runs.start_task(runtime, run, _play_batch, balance_runs.save_progress)


async def begin(runtime: Runtime, set_id: str, caller: Caller, client: str) -> None:
    """Start a run, unless the set's current cards already have one that has not failed."""
    own = await sets.require_own(runtime, set_id, caller)
    cards = await sets.require_cards(own)
    require_no_by_hand_cards(cards)
    earlier = await runtime.db.read(balance_runs.find, set_id)
    if earlier and earlier.can_be_reused_for(cards):
        await runs.reuse(runtime, own, earlier)
        return
    run = BalanceRun(set_id, new_id(), cards, RunStatus.RUNNING, 0, now(), METHOD_VERSION, Tally())
    await runs.store_new(runtime, own, run, balance_runs.begin, client)
    runs.start_task(runtime, run, _play_batch, balance_runs.save_progress)


async def report(runtime: Runtime, set_id: str) -> BalanceRun | None:
    """The set's latest run, finished or not."""
    return await runtime.db.read(balance_runs.find, set_id)


async def _play_batch(runtime: Runtime, run: BalanceRun) -> BalanceRun:
    return await runs.play_batch(runtime, run, play_balance_match, [run.spec], Tally.add)
