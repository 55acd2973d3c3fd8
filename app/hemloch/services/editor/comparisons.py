"""Comparing a set with another. It is played, kept and limited as a balance run is."""

from functools import partial

from hemloch.bots.counterparts import line_up
from hemloch.bots.differences import PairedTally
from hemloch.model.credentials import Caller
from hemloch.model.editor.balance_runs import METHOD_VERSION, RunStatus
from hemloch.model.editor.comparisons import Baseline, Comparison
from hemloch.model.editor.sets import USER_SET_PREFIX, VERSION_PREFIX, UserSet
from hemloch.model.guards import require_no_by_hand_cards
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_id
from hemloch.services import cardsets
from hemloch.services.computer.jobs import play_compared_match
from hemloch.services.editor import runs, sets, versions
from hemloch.storage.editor import comparisons


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(runs.POLL_SECONDS, partial(resume_waiting, runtime))


async def resume_waiting(runtime: Runtime) -> None:
    for run in await runs.waiting(runtime, comparisons.stalled):
        runs.start_task(runtime, run, _play_batch, comparisons.save_progress)


async def begin(runtime: Runtime, set_id: str, caller: Caller, choice: str, client: str) -> None:
    """Start one, unless the latest is of the same two sets and has not failed.

    `choice` is an offered set's id, or a prefix and then a user set's address or a version's id.
    """
    own = await sets.require_own(runtime, set_id, caller)
    cards, baseline = await sets.require_cards(own), await _baseline(runtime, own, caller, choice)
    require_no_by_hand_cards(cards)
    if baseline.cards.by_hand:
        raise Refusal("by-hand/other")
    earlier = await latest(runtime, own)
    if earlier and earlier.can_be_reused_for(cards) and earlier.baseline == baseline:
        await runs.reuse(runtime, own, earlier)
        return
    status = RunStatus.DONE if line_up(cards, baseline.cards).same_rules else RunStatus.RUNNING
    run = Comparison(
        set_id, new_id(), cards, status, 0, now(), METHOD_VERSION, PairedTally(), baseline
    )
    await runs.store_new(runtime, own, run, comparisons.begin, client)
    runs.start_task(runtime, run, _play_batch, comparisons.save_progress)


async def latest(runtime: Runtime, own: UserSet) -> Comparison | None:
    return await runtime.db.read(comparisons.find, own.id)


async def _baseline(runtime: Runtime, own: UserSet, caller: Caller, choice: str) -> Baseline:
    if choice.startswith(VERSION_PREFIX):
        version = await versions.require(runtime, own, choice.removeprefix(VERSION_PREFIX))
        if not (cards := (await sets.read(version.set_draft)).cards):
            raise Refusal("bad-cards/version")
        return Baseline(choice, cards, version.number, version.origin)
    if choice.startswith(USER_SET_PREFIX):
        other = await sets.find(runtime, choice.removeprefix(USER_SET_PREFIX), caller)
        return Baseline(choice, await sets.require_cards(other))
    return Baseline(choice, await cardsets.find(runtime, choice))


async def _play_batch(runtime: Runtime, run: Comparison) -> Comparison:
    """A deal counts once both sets have played it, so one that is cut short is still paired."""
    sides = run.spec.sides
    return await runs.play_batch(runtime, run, play_compared_match, sides, PairedTally.add_deal)
