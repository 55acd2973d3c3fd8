import asyncio

import pytest
from sqlalchemy import update

from hemloch.bots.balance import play_matches
from hemloch.model.editor.balance_runs import RunStatus
from hemloch.model.refusal import Refusal
from hemloch.runtime.workers import Worker, WorkerFailed
from hemloch.services.editor import balance_runs, runs, sets
from hemloch.storage.schema import trials
from hemloch.views.editor.balance import report
from tests.support.editor import BY_HAND, HOUSE, edit, guest
from tests.support.refusals import raises_with_text

pytestmark = pytest.mark.anyio


@pytest.fixture
async def begun(runtime, monkeypatch, jobs_run_here):
    """A report that waits its turn: four matches, stored two at a time, in this process."""
    monkeypatch.setattr(runs, "MATCHES_PER_RUN", 4)
    monkeypatch.setattr(runs, "MATCHES_PER_BATCH", 2)
    user_set = await sets.create(runtime, owner := guest(), HOUSE, "")
    with monkeypatch.context() as busy:
        busy.setattr(runs, "_AT_ONCE", 0)
        await balance_runs.begin(runtime, user_set.id, owner, "")
    monkeypatch.setattr(runs, "_ABANDONED_MS", -1000)
    return user_set, owner


async def finished(runtime, user_set):
    await balance_runs.resume_waiting(runtime)
    await asyncio.gather(*runtime.tasks.running("balance").values())
    return await balance_runs.report(runtime, user_set.id)


async def test_another_server_finishes_it_with_the_figures_of_the_command(other, begun):
    user_set, owner = begun
    run = await finished(other, user_set)
    tally = play_matches(run.spec, range(4))
    assert (run.status, +run.tally.times, run.tally.leads) == (
        RunStatus.DONE,
        tally.times,
        tally.leads,
    )
    charts = report(run)
    assert charts.first_player[0].value == 25 * tally.points["match",]
    assert all(it.low <= it.value <= it.high for it in charts.picked_first + charts.user_wins)
    assert sum(charts.leads.values()) == 4

    await balance_runs.begin(other, user_set.id, owner, "")
    assert (await finished(other, user_set)).id == run.id
    await sets.delete(other, user_set.id, owner)
    assert await balance_runs.report(other, user_set.id) is None


async def test_a_report_of_release_1_1_opens_and_can_be_made_again(runtime, begun):
    user_set, owner = begun
    old = update(trials).values(tally='[[[["match"],1,1]],{"30":2},{"0":1},{}]', played=1)
    await runtime.db.write(lambda connection: connection.execute(old).close())
    run = await finished(runtime, user_set)
    assert +run.tally.times == play_matches(run.spec, range(4)).times

    await runtime.db.write(lambda connection: connection.execute(old).close())
    assert (await balance_runs.report(runtime, user_set.id)).played == 1
    await balance_runs.begin(runtime, user_set.id, owner, "")
    assert (await finished(runtime, user_set)).tally.leads == run.tally.leads


async def test_changed_cards_take_its_place_and_a_slow_set_is_cut_short(
    runtime, begun, monkeypatch
):
    user_set, owner = begun
    monkeypatch.setattr(runs, "MAX_RUN_MS", 0)
    await balance_runs.resume_waiting(runtime)
    await edit(runtime, user_set, owner, "spoil-1", {"name": "Orb"})
    await balance_runs.begin(runtime, user_set.id, owner, "")
    run = await finished(runtime, user_set)
    assert (run.cards.spoils[0].name, run.played, run.status) == ("Orb", 1, RunStatus.DONE)


async def test_a_failure_is_kept_and_some_sets_are_declined(runtime, begun, monkeypatch):
    async def fail(self, job, *arguments):
        raise WorkerFailed

    user_set, owner = begun
    monkeypatch.setattr(Worker, "run", fail)
    assert (await finished(runtime, user_set)).status == RunStatus.FAILED
    with raises_with_text(Refusal, "Only its owner"):
        await balance_runs.begin(runtime, user_set.id, guest(), "")
    for fields, why in ((BY_HAND, "by hand"), ({"name": ""}, "has mistakes")):
        await edit(runtime, user_set, owner, "spoil-1", fields)
        with raises_with_text(Refusal, why):
            await balance_runs.begin(runtime, user_set.id, owner, "")
