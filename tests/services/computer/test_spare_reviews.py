import asyncio
from itertools import count

import pytest
from sqlalchemy import select, update

from hemloch.bots.review import move_spans
from hemloch.engine import CardSet
from hemloch.formats.shipped import default_cards
from hemloch.model.progress import ReviewState
from hemloch.runtime.clock import now
from hemloch.services.computer import reviews, spare_reviews
from hemloch.services.computer.spare_reviews import request_reviews
from hemloch.services.matches import endings, seating
from hemloch.services.players import deletion
from hemloch.storage import progress, schema
from tests.support.cardsets import by_hand_data
from tests.support.computer import FakeWorkers, until
from tests.support.matches import SeatedMatch, new_browser
from tests.support.selfplay import sensible_match
from tests.support.verdicts import made_up_verdict

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def no_search(monkeypatch):
    def judge_move(position, move):
        start = len(position.steps)
        return made_up_verdict(start, start + len(move), position.play().to_act, influence=1.5)

    monkeypatch.setattr(spare_reviews, "judge_move", judge_move)
    monkeypatch.setattr(reviews, "judge_move", judge_move)


async def finished(runtime, browser, moves=2, cards=None):
    """The id of a match against a person that `browser` has resigned."""
    request = seating.NewMatch("remote", "Orange", cards or default_cards(), first="orange")
    match, _ = await seating.create(runtime, request, "client", browser)
    await seating.join(runtime, match.id, "Blue", match.invite_of(browser), blue := new_browser())
    for _ in range(moves):
        await SeatedMatch.of(runtime, match.id, browser, blue).move()
    await asyncio.sleep(0.002)  # so that no two end in the same millisecond
    return (await endings.resign(runtime, match.id, browser)).id


async def states(runtime, browser):
    found = await runtime.db.read(progress.past_matches, browser.digest, now())
    return {it.id: it.state for it in found}


async def rows(runtime, table):
    return await runtime.db.read(lambda it: it.execute(select(table)).all())


async def idle(runtime):
    await until(lambda: not runtime.tasks.running("spare-reviews"))


async def test_those_who_ask_take_turns_and_their_newest_match_comes_first(runtime):
    workers = runtime.workers = FakeWorkers()
    ada, ben, silent = new_browser(), new_browser(), new_browser()
    old, new = [await finished(runtime, ada, moves=1) for _ in range(2)]
    bens, unasked = await finished(runtime, ben, moves=1), await finished(runtime, silent)
    assert await request_reviews(runtime, ada)
    await workers.asked()
    assert await request_reviews(runtime, ben)
    await asyncio.sleep(0.002)

    for reviewed in ({new}, {new, bens}):
        await workers.answer()
        await workers.asked()
        assert {it.match_id for it in await rows(runtime, schema.reviews)} == reviewed
    await workers.answer()
    await idle(runtime)
    assert await states(runtime, ada) == dict.fromkeys((new, old), ReviewState.REVIEWED)
    assert await states(runtime, silent) == {unasked: ReviewState.PENDING}
    assert not await request_reviews(runtime, ada)
    assert not await rows(runtime, schema.review_requests)


async def test_one_request_is_good_for_only_so_many_matches(lite, monkeypatch):
    monkeypatch.setattr(spare_reviews, "MATCHES_PER_REQUEST", 2)
    lite.workers, ada = FakeWorkers(), new_browser()
    oldest, *_ = [await finished(lite, ada, moves=0) for _ in range(3)]
    for expected in (ReviewState.PENDING, ReviewState.REVIEWED):
        assert await request_reviews(lite, ada)
        await idle(lite)
        assert (await states(lite, ada))[oldest] == expected


async def test_one_server_has_the_turn_and_another_goes_on_if_it_stops(runtime, other, monkeypatch):
    runtime.workers, other.workers, ada = FakeWorkers(), FakeWorkers(), new_browser()
    match_id = await finished(runtime, ada)
    await request_reviews(runtime, ada)
    await runtime.workers.answer()
    await runtime.workers.asked()
    await request_reviews(other, ada)
    await idle(other)
    assert other.workers.jobs.empty()

    await runtime.tasks.cancel()
    for module in (spare_reviews, reviews):
        monkeypatch.setattr(module, "now", lambda: now() + 60_000)
    _, second = await asyncio.gather(spare_reviews.serve_requests(other), other.workers.answer())
    assert second.seat == "blue"
    assert await states(other, ada) == {match_id: ReviewState.REVIEWED}


@pytest.mark.parametrize("first", ["spare", "opened"])
async def test_a_review_that_somebody_opens_leaves_spare_time(runtime, other, first):
    spare, queue = runtime.workers, other.workers = FakeWorkers(), FakeWorkers()
    match = await runtime.matches.fetch(await finished(runtime, ada := new_browser(), moves=4))
    await request_reviews(runtime, ada)
    await spare.answer()
    await spare.asked()
    assert len((await reviews.review(other, match, "client")).verdicts) == 1
    if first == "spare":
        await spare.answer()
        await spare.asked()
        await queue.answer()
    await queue.answer()
    await queue.asked()
    await spare.answer()
    await idle(runtime)

    for _ in range(1 if first == "spare" else 2):
        await queue.answer()
    await until(lambda: not other.tasks.running("review"))
    assert spare.jobs.empty()
    assert await states(runtime, ada) == {match.id: ReviewState.REVIEWED}


async def test_a_match_that_cannot_be_reviewed_is_left_out_and_not_tried_again(lite):
    workers = lite.workers = FakeWorkers()
    ada = new_browser()
    by_hand = await finished(lite, ada, moves=0, cards=CardSet.from_data(by_hand_data()))
    damaged, failing = await finished(lite, ada), await finished(lite, ada)
    moves = schema.entries.c.match_id == damaged, schema.entries.c.kind == "move"
    await lite.db.write(
        lambda it: it.execute(update(schema.entries).where(*moves), {"payload": ""})
    )

    await request_reviews(lite, ada)
    await workers.fail()
    await idle(lite)
    assert await states(lite, ada) == {
        by_hand: ReviewState.BY_HAND,
        damaged: ReviewState.FAILED,
        failing: ReviewState.FAILED,
    }
    assert not await request_reviews(lite, ada)
    tomorrow = now() + progress.RETRY_FAILED_MS
    assert await lite.db.read(progress.unsummarised, ada.digest, tomorrow, 9) == [failing, damaged]


async def test_of_a_match_played_on_from_a_position_only_the_later_moves_count(lite):
    workers, ada = FakeWorkers(), new_browser()
    play = next(it for it in map(sensible_match, count()) if it.first_player == "orange")
    steps = play.steps[: list(move_spans(play))[2][0]]
    request = seating.NewMatch("bot", "Ada", default_cards(), steps=steps)
    match, _ = await seating.create(lite, request, "client", ada)
    lite.workers = FakeWorkers()  # the computer's turn never comes to an end
    await SeatedMatch.of(lite, match.id, ada, ada).move()
    await endings.resign(lite, match.id, ada)
    await lite.tasks.cancel()

    lite.workers = workers
    await request_reviews(lite, ada)
    for _ in range(3):
        await workers.answer()
    await idle(lite)
    (past,) = await lite.db.read(progress.past_matches, ada.digest, now())
    assert (past.played_on, past.points, past.moves, past.influence_lost) == (True, 0, 1, 1.5)


async def test_deleting_a_player_ends_their_request(runtime):
    workers = runtime.workers = FakeWorkers()
    await finished(runtime, ada := new_browser())
    await request_reviews(runtime, ada)
    await workers.asked()
    await deletion.delete(runtime, ada, "")
    assert not await rows(runtime, schema.review_requests)
    await workers.answer()
    await idle(runtime)
    assert workers.jobs.empty()
