import asyncio

import msgspec
import pytest
from sqlalchemy import insert

import hemloch
from hemloch.bots.analysis import ANALYST
from hemloch.bots.review import move_spans
from hemloch.engine import Playthrough
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.limits import Limits, Rate
from hemloch.services.computer import analysis, reviews
from hemloch.services.matches import endings
from hemloch.storage import schema
from tests.support.cardsets import random_setup
from tests.support.computer import FakeWorkers, new_match, until
from tests.support.selfplay import sensible_match

pytestmark = pytest.mark.anyio

PLAY = sensible_match()
MOVES = list(move_spans(PLAY))
POSITION = PLAY.until(MOVES[4][0])


@pytest.fixture
def workers(runtime, monkeypatch):
    monkeypatch.setattr(analysis, "_cache", {})
    monkeypatch.setattr(analysis, "monotonic", lambda: 0)
    monkeypatch.setattr("hemloch.services.computer.load.monotonic", lambda: 0)
    runtime.workers = FakeWorkers()
    return runtime.workers


async def answered(workers, question):
    return (await asyncio.gather(question, workers.answer()))[0]


async def refusal_of(question):
    with pytest.raises(Refusal) as refused:
        await question
    return refused.value.code


async def test_a_position_is_analysed_once_and_python_gives_the_same(runtime, workers):
    lines = await answered(workers, analysis.analyse(runtime, POSITION, "c"))
    assert await analysis.analyse(runtime, POSITION, "another") == lines
    second = await analysis.judge(runtime, POSITION, lines[1].steps, "c")
    assert second.tried == lines[1] and second.best.lead == lines[0].lead

    assert hemloch.Position().after(*POSITION.steps).analyse() == [
        {"steps": it.steps, "lead": it.lead, "continuation": it.continuation} for it in lines
    ]


async def test_another_move_takes_one_more_job(runtime, workers):
    lines = await answered(workers, analysis.analyse(runtime, POSITION, "c"))
    judged = await answered(workers, analysis.judge(runtime, POSITION, ["pass"], "c"))
    assert (judged.tried.steps, judged.best, judged.good) == (("pass",), lines[0], False)
    assert await analysis.judge(runtime, POSITION, ("pass",), "c") == judged


async def test_a_busy_server_thinks_less_and_thinks_again_when_it_is_idle(runtime, workers):
    async def steps_allowed():
        asking = asyncio.create_task(analysis.analyse(runtime, POSITION, "c"))
        answer, job, (position, level) = await workers.jobs.get()
        answer.set_result(job(position, level))
        await asking
        return level.steps

    workers.backlog = 3
    assert await steps_allowed() == ANALYST.steps // 4
    assert await analysis.analyse(runtime, POSITION, "c")
    workers.backlog = 0
    assert await steps_allowed() == ANALYST.steps


async def test_what_is_not_analysed(runtime, workers, monkeypatch):
    assert await analysis.analyse(runtime, PLAY, "c") == ()
    assert await analysis.analyse(runtime, PLAY.until(0), "c") == ()
    by_hand = Playthrough.of(random_setup(1, by_hand=True))
    assert await refusal_of(analysis.analyse(runtime, by_hand, "c")) == "by-hand"

    failing = refusal_of(analysis.analyse(runtime, POSITION, "c"))
    assert (await asyncio.gather(failing, workers.fail()))[0] == "coach-busy"

    monkeypatch.setattr(runtime, "limits", Limits(enabled=True))
    monkeypatch.setattr(limits, "HINTS", once_a_day := Rate("requests", 1, 86_400))
    runtime.limits.spend(once_a_day, "greedy")
    assert await refusal_of(analysis.analyse(runtime, POSITION, "greedy")) == "rate-limited"

    monkeypatch.setattr(runtime.computer, "error", "no kernel")
    assert await refusal_of(analysis.judge(runtime, POSITION, ["pass"], "c")) == "no-computer"


async def test_an_earlier_releases_review_is_worked_out_again(runtime, workers):
    match, host = await new_match(runtime, "hotseat", steps=PLAY.steps[: MOVES[0][1]])
    match, (start, end) = await endings.resign(runtime, match.id, host), MOVES[0]
    old = {"start": start, "end": end, "seat": PLAY.actors[start], "before": 0.5, "after": 0.4}
    body = msgspec.json.encode([old | {"cost": 0.1, "influence": 1.0, "better": ["pass"]}])
    row = {"match_id": match.id, "status": "done", "done": 1, "total": 1, "at": 0}
    await runtime.db.write(
        lambda it: it.execute(insert(schema.reviews), row | {"body": body.decode()})
    )

    assert not (await reviews.review(runtime, match, "c")).verdicts
    await workers.answer()
    await until(lambda: not runtime.tasks.running("review"))
    (verdict,) = (await reviews.review(runtime, match, "c")).verdicts
    assert verdict.judgement.tried.steps == PLAY.steps[start:end]
