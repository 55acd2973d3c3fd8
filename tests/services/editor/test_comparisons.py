import asyncio

import pytest

from hemloch.bots.paired_deals import play_deals
from hemloch.model.editor.balance_runs import RunStatus
from hemloch.model.editor.versions import VERSIONS_KEPT, version_id
from hemloch.model.refusal import Refusal
from hemloch.runtime.workers import Worker, WorkerFailed
from hemloch.services.editor import balance_runs, comparisons, links, runs, sets, versions
from hemloch.views.comparison import comparison_view
from hemloch.views.editor.versions import default_choice, listed_versions
from tests.support.editor import BY_HAND, HOUSE, OVERPOWERED, edit, guest
from tests.support.refusals import raises_with_text

pytestmark = pytest.mark.anyio


@pytest.fixture
async def changed(runtime, monkeypatch, jobs_run_here):
    """A changed set, whose comparisons have two deals, stored one at a time."""
    monkeypatch.setattr(runs, "MATCHES_PER_RUN", 2)
    monkeypatch.setattr(runs, "MATCHES_PER_BATCH", 2)
    monkeypatch.setattr(runs, "_ABANDONED_MS", -1000)
    user_set = await sets.create(runtime, owner := guest(), HOUSE, "")
    return await edit(runtime, user_set, owner, "spoil-3", OVERPOWERED), owner


async def finished(runtime, own):
    await comparisons.resume_waiting(runtime)
    await asyncio.gather(*runtime.tasks.running("balance").values())
    return await comparisons.latest(runtime, own)


async def compared_by_default(runtime, own, owner):
    listed = listed_versions(own.set_draft, await versions.of_set(runtime, own))
    await comparisons.begin(runtime, own.id, owner, default_choice(listed), "")
    return await finished(runtime, own)


async def test_another_server_finishes_it_with_the_figures_of_the_command(
    runtime, other, changed, monkeypatch
):
    own, owner = changed
    with monkeypatch.context() as busy:
        busy.setattr(runs, "_AT_ONCE", 0)
        await comparisons.begin(runtime, own.id, owner, "house-2", "")
    run = await finished(other, own)
    assert (run.status, run.tally) == (RunStatus.DONE, play_deals(run.spec, range(2)))
    await comparisons.begin(other, own.id, owner, "house-2", "")
    assert (await finished(other, own)).id == run.id


async def test_the_default_is_its_origin_and_then_its_last_tested_version(runtime, changed):
    own, owner = changed
    first = await compared_by_default(runtime, own, owner)
    assert (first.baseline.version, first.played) == (1, 2)
    own = await edit(runtime, own, owner, "spoil-1", {"name": "Orb"})
    renamed = await compared_by_default(runtime, own, owner)
    assert (renamed.baseline.cards, renamed.played) == (first.cards, 0)
    assert "same rules" in comparison_view(renamed.spec, renamed.tally).verdict


async def test_one_that_is_reused_keeps_its_version_again(runtime, changed, monkeypatch):
    monkeypatch.setattr(runs, "_AT_ONCE", 0)
    own, owner = changed
    own = await edit(runtime, own, owner, "spoil-1", {"name": "Orb"})
    await comparisons.begin(runtime, own.id, owner, "house-2", "")
    first, compared = await comparisons.latest(runtime, own), version_id(own.set_draft)
    for number in range(VERSIONS_KEPT):
        await edit(runtime, own, owner, "spoil-1", {"name": f"Orb {number}"})
        await balance_runs.begin(runtime, own.id, owner, "")
    assert compared not in [it.id for it in await versions.of_set(runtime, own)]

    await edit(runtime, own, owner, "spoil-1", {"name": "Orb"})
    await comparisons.begin(runtime, own.id, owner, "house-2", "")
    assert (await comparisons.latest(runtime, own)).id == first.id
    assert compared in [it.id for it in await versions.of_set(runtime, own) if it.tested]


async def test_one_that_is_cut_short_or_fails_claims_nothing(runtime, changed, monkeypatch):
    async def fail(self, job, *arguments):
        raise WorkerFailed

    with monkeypatch.context() as broken:
        broken.setattr(Worker, "run", fail)
        assert (await compared_by_default(runtime, *changed)).status == RunStatus.FAILED
    monkeypatch.setattr(runs, "MAX_RUN_MS", 0)
    run = await compared_by_default(runtime, *changed)
    assert (run.status, run.played) == (RunStatus.DONE, 1)
    assert "Too few deals" in comparison_view(run.spec, run.tally).verdict


async def test_only_its_owner_compares_it_and_only_with_what_they_may_play(runtime, changed):
    own, owner = changed
    theirs = await sets.create(runtime, friend := guest(), HOUSE, "")
    with raises_with_text(Refusal, "Only its owner"):
        await comparisons.begin(runtime, own.id, friend, "house-2", "")
    await edit(runtime, theirs, friend, "spoil-1", BY_HAND)
    with raises_with_text(Refusal, "The set that you chose has cards that are carried out by hand"):
        await comparisons.begin(runtime, own.id, owner, f"set_{theirs.id}", "")
    await links.withdraw(runtime, theirs.id, friend, theirs.id)
    for choice, why in ((f"set_{theirs.id}", "withdrawn"), ("version_1", "no longer kept")):
        with raises_with_text(Refusal, why):
            await comparisons.begin(runtime, own.id, owner, choice, "")
