import asyncio

import pytest

from app.bots.review import Verdict, moves_of
from app.services import moves, reviews
from app.services.hints import Hints
from app.services.limits import Limits, Rate
from app.services.match import SPECTATOR
from app.services.refusal import Refusal
from app.services.reviews import Review, Reviews
from tests.support.computer import Desk, new_match, until
from tests.support.selfplay import sensible_match

pytestmark = pytest.mark.anyio

PLAY = sensible_match()
MOVES = list(moves_of(PLAY))
AT_A_SPECIAL_ACTION = PLAY.steps[: MOVES[5][0]]


async def refusal_of(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.code


async def test_a_hint_is_a_move_that_can_be_made_and_is_thought_of_once(core):
    desk = Desk()
    hints = Hints(core, desk)
    match, host = await new_match(core, "hotseat", steps=AT_A_SPECIAL_ACTION)
    hint, _ = await asyncio.gather(hints.hint(match, host, match.seq, "c"), desk.answer())
    assert await hints.hint(match, host, match.seq, "c") == hint
    assert hint.sentence.startswith("This ")
    moved = await moves.move(core, match.id, host, match.seq, hint.steps)
    assert await refusal_of(hints.hint(moved, host, match.seq, "c")) == "stale"


async def test_who_gets_no_hint(core):
    hints = Hints(core, Desk())
    remote, host = await new_match(core, "remote")
    assert await refusal_of(hints.hint(remote, host, remote.seq, "c")) == "no-hints"
    match, host = await new_match(core, "bot", first="blue")
    assert await refusal_of(hints.hint(match, host, match.seq, "c")) == "not-your-turn"
    assert await refusal_of(hints.hint(match, SPECTATOR, match.seq, "c")) == "no-token"


async def test_a_review_shows_progress_is_kept_and_is_resumed_by_another_server(core, monkeypatch):
    match, host = await new_match(core, "hotseat", steps=PLAY.steps[: MOVES[3][0]])
    desk, other_desk = Desk(), Desk()
    first, other = Reviews(core, desk), Reviews(core, other_desk)
    assert await refusal_of(first.review(match, "c")) == "not-finished"
    match = await moves.resign(core, match.id, host)
    monkeypatch.setattr(reviews, "verdict_on", lambda position, move: verdict(len(position.steps)))

    assert await first.review(match, "c") == Review((), 3)
    await desk.answer()
    await desk.asked()
    monkeypatch.setattr(reviews, "_ABANDONED_MS", 600_000)
    assert len((await other.review(match, "c")).verdicts) == 1
    assert not other.errands

    monkeypatch.setattr(reviews, "_ABANDONED_MS", 0)
    await other.review(match, "c")
    await other_desk.answer()
    await other_desk.answer()
    await until(lambda: not other.errands)
    await desk.answer()
    await until(lambda: not first.errands)

    kept = await first.review(match, "c")
    assert kept.complete and not first.errands
    assert [each.start for each in kept.verdicts] == [start for start, _ in MOVES[:3]]


def verdict(start, seat="orange", cost=0.0):
    return Verdict(start, start + 1, seat, 0.5, 0.5, cost, cost, ("pass",) if cost else ())


async def test_the_costliest_moves_are_a_seats_worst_three():
    costs = [("orange", 0.1), ("blue", 0.9), ("orange", 0.4), ("blue", 0), ("orange", 0.2)]
    verdicts = [verdict(n, *each) for n, each in enumerate([*costs, ("orange", 0.3)])]
    review = Review(tuple(verdicts), 6)
    assert [each.start for each in review.costliest("orange")] == [2, 5, 4]
    assert [each.start for each in review.costliest("blue")] == [1]


async def test_one_client_cannot_keep_the_workers_busy(core, monkeypatch):
    monkeypatch.setattr(core, "limits", Limits(enabled=True))
    match, host = await new_match(core, "hotseat", steps=AT_A_SPECIAL_ACTION)
    once_a_day = Rate("requests", 1, 86_400)
    monkeypatch.setattr("app.services.hints.HINTS", once_a_day)
    monkeypatch.setattr(reviews, "REVIEWS", once_a_day)
    core.limits.spend(once_a_day, "greedy")
    refused = Hints(core, Desk()).hint(match, host, match.seq, "greedy")
    assert await refusal_of(refused) == "rate-limited"
    match = await moves.resign(core, match.id, host)
    assert await refusal_of(Reviews(core, Desk()).review(match, "greedy")) == "rate-limited"
