import asyncio
import re

import pytest

from hemloch.bots.review import move_spans
from hemloch.model.credentials import SPECTATOR
from hemloch.model.refusal import Refusal
from hemloch.model.review import Review
from hemloch.runtime import limits
from hemloch.runtime.limits import Limits, Rate
from hemloch.services.computer import hints, reviews
from hemloch.services.matches import endings, moves
from hemloch.wording.gains import hint_text
from tests.support.computer import FakeWorkers, new_match, until
from tests.support.selfplay import sensible_match
from tests.support.verdicts import made_up_verdict

pytestmark = pytest.mark.anyio

PLAY = sensible_match()
MOVES = list(move_spans(PLAY))
AT_A_SPECIAL_ACTION = PLAY.steps[: MOVES[5][0]]


async def refusal_of(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.code


async def test_a_hint_is_a_move_that_can_be_made_and_is_thought_of_once(runtime):
    desk = runtime.workers = FakeWorkers()
    match, host = await new_match(runtime, "hotseat", steps=AT_A_SPECIAL_ACTION)
    hint, _ = await asyncio.gather(hints.hint(runtime, match, host, match.seq, "c"), desk.answer())
    assert await hints.hint(runtime, match, host, match.seq, "c") == hint
    assert re.match(r"Hint: [^.]+\. This ", hint_text(match.play.state, hint))
    moved = await moves.move(runtime, match.id, host, match.seq, hint)
    assert await refusal_of(hints.hint(runtime, moved, host, match.seq, "c")) == "stale"


async def test_who_gets_no_hint(runtime):
    remote, host = await new_match(runtime, "remote")
    assert await refusal_of(hints.hint(runtime, remote, host, remote.seq, "c")) == "no-hints"
    match, host = await new_match(runtime, "bot", first="blue")
    assert await refusal_of(hints.hint(runtime, match, host, match.seq, "c")) == "not-your-turn"
    assert await refusal_of(hints.hint(runtime, match, SPECTATOR, match.seq, "c")) == "no-token"


async def test_a_review_shows_progress_is_kept_and_is_resumed_by_another_server(
    runtime, other, monkeypatch
):
    match, host = await new_match(runtime, "hotseat", steps=PLAY.steps[: MOVES[3][0]])
    first, desk, other_desk = runtime, FakeWorkers(), FakeWorkers()
    first.workers, other.workers = desk, other_desk
    assert await refusal_of(reviews.review(first, match, "c")) == "not-finished"
    match = await endings.resign(runtime, match.id, host)
    monkeypatch.setattr(reviews, "judge_move", lambda position, move: verdict(len(position.steps)))

    assert await reviews.review(first, match, "c") == Review((), 3)
    await desk.answer()
    await desk.asked()
    monkeypatch.setattr(reviews, "_ABANDONED_MS", 600_000)
    assert len((await reviews.review(other, match, "c")).verdicts) == 1
    assert not other.tasks.running("review")

    monkeypatch.setattr(reviews, "_ABANDONED_MS", 0)
    await reviews.review(other, match, "c")
    await other_desk.answer()
    await other_desk.answer()
    await until(lambda: not other.tasks.running("review"))
    await desk.answer()
    await until(lambda: not first.tasks.running("review"))

    kept = await reviews.review(first, match, "c")
    assert kept.complete and not first.tasks.running("review")
    assert [each.start for each in kept.verdicts] == [start for start, _ in MOVES[:3]]


def verdict(start, seat="orange", cost=0.0):
    return made_up_verdict(start, start + 1, seat, cost=cost, influence=10 * cost)


async def test_the_costliest_moves_are_a_seats_worst_three():
    costs = [("orange", 0.1), ("blue", 0.9), ("orange", 0.4), ("blue", 0), ("orange", 0.2)]
    verdicts = [verdict(n, *each) for n, each in enumerate([*costs, ("orange", 0.3)])]
    review = Review(tuple(verdicts), 6)
    assert [each.start for each in review.costliest("orange")] == [2, 5, 4]
    assert [each.start for each in review.costliest("blue")] == [1]


async def test_one_client_cannot_keep_the_workers_busy(runtime, monkeypatch):
    monkeypatch.setattr(runtime, "limits", Limits(enabled=True))
    match, host = await new_match(runtime, "hotseat", steps=AT_A_SPECIAL_ACTION)
    once_a_day = Rate("requests", 1, 86_400)
    monkeypatch.setattr(limits, "HINTS", once_a_day)
    monkeypatch.setattr(limits, "REVIEWS", once_a_day)
    runtime.limits.spend(once_a_day, "greedy")
    refused = hints.hint(runtime, match, host, match.seq, "greedy")
    assert await refusal_of(refused) == "rate-limited"
    match = await endings.resign(runtime, match.id, host)
    assert await refusal_of(reviews.review(runtime, match, "greedy")) == "rate-limited"
