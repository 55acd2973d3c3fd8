"""Reviewing somebody's past matches in spare time, for their progress and their puzzles.

Those who have asked take turns, a match each. A server claims a turn by putting the request off,
and does so again with each verdict, so any server takes over from one that has stopped.
"""

import logging
from contextlib import suppress
from functools import partial
from typing import Final

import msgspec

from hemloch.bots.review import move_spans
from hemloch.model.credentials import Caller
from hemloch.model.match import Match
from hemloch.model.progress import ReviewState, summarise
from hemloch.model.refusal import Refusal
from hemloch.model.review import Review
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.workers import WorkerFailed
from hemloch.services.computer import reviews
from hemloch.services.computer.jobs import PortableState, judge_move
from hemloch.storage import progress, review_requests
from hemloch.storage import reviews as stored_reviews
from hemloch.storage.matches import Conflict
from hemloch.storage.review_requests import Turn

MATCHES_PER_REQUEST: Final = 100
_POLL_SECONDS: Final = 5
_CLAIM_MS: Final = 15_000
_CANDIDATES: Final = 4
"""A few, since somebody else may be reviewing the newest."""

log = logging.getLogger("hemloch.computer")


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(_POLL_SECONDS, partial(_resume, runtime))


async def request_reviews(runtime: Runtime, owner: Caller) -> bool:
    """Have the owner's newest unreviewed matches reviewed in spare time. Says whether there are
    any. It is cheap, and may be called on every visit to a page.
    """
    holder = owner.digest
    if not holder or not await runtime.db.read(progress.unsummarised, holder, now(), most=1):
        return False
    if not runtime.computer.error:
        if await runtime.db.read(review_requests.matches_left, holder) <= MATCHES_PER_REQUEST // 2:
            await runtime.db.write(review_requests.add, holder, MATCHES_PER_REQUEST, now())
        await _resume(runtime)
    return True


async def _resume(runtime: Runtime) -> None:
    runtime.tasks.start("spare-reviews", None, partial(serve_requests, runtime))


async def serve_requests(runtime: Runtime) -> None:
    """Until no request is due. The process that did the work is then stopped."""
    while not runtime.computer.error and (
        due := await runtime.db.read(review_requests.first_due, now())
    ):
        if turn := await runtime.db.write(review_requests.put_off, due, now() + _CLAIM_MS):
            await _take_turn(runtime, turn)
    await runtime.workers.background.retire()


async def _take_turn(runtime: Runtime, turn: Turn) -> None:
    """If others are reviewing all that is left, the claim stays until it runs out."""
    ids = await runtime.db.read(progress.unsummarised, turn.holder, now(), most=_CANDIDATES)
    if not ids:
        await runtime.db.write(review_requests.drop, turn.holder)
    for match_id in ids:
        if not await reviews.is_in_progress(runtime, match_id):
            await _SpareReview(runtime, match_id, turn).run()
            return


class _SpareReview:
    def __init__(self, runtime: Runtime, match_id: str, turn: Turn) -> None:
        self._runtime, self._match_id = runtime, match_id
        self._turn: Turn | None = turn

    async def run(self) -> None:
        """Whatever comes of it is charged to the request, so no match can be tried for ever."""
        # The match may be deleted at any moment, and another server may store a verdict first.
        with suppress(Refusal, Conflict):
            if why := await self._review_or_why_not():
                await self._runtime.db.write(progress.leave_out, self._match_id, why, now())
        await self._put_off(now(), reviewed=1)

    async def _review_or_why_not(self) -> ReviewState | None:
        match = await self._runtime.matches.reload(self._match_id)
        if why := _why_left_out(match):
            return why
        try:
            await self._review(match)
        except (WorkerFailed, msgspec.DecodeError):  # or its stored review is damaged
            log.warning("match %s could not be reviewed", match.id)
            return ReviewState.FAILED
        return None

    async def _review(self, match: Match) -> None:
        runtime, spans = self._runtime, list(move_spans(match.play))
        stored = await runtime.db.read(stored_reviews.find, match.id)
        so_far = Review(stored.verdicts, len(spans))
        if so_far.complete:
            losses = summarise(match.play, so_far, match.join)
            await runtime.db.write(progress.save_losses, match.id, losses, now())
        for start, end in spans[len(so_far.verdicts) :]:
            async with runtime.workers.acquire_background("spare-review") as worker:
                is_opened = match.id in runtime.tasks.running("review")
                if is_opened or not await self._put_off(now() + _CLAIM_MS):
                    return
                state = PortableState.of(match.play, start)
                verdict = await worker.run(judge_move, state, match.play.steps[start:end])
            so_far = Review((*so_far.verdicts, verdict), so_far.total)
            await reviews.save(runtime, match, so_far, in_spare_time=True)

    async def _put_off(self, until: int, reviewed: int = 0) -> bool:
        """Says whether the turn is still this server's."""
        if turn := self._turn:
            write = self._runtime.db.write
            self._turn = await write(review_requests.put_off, turn, until, reviewed)
        return self._turn is not None


def _why_left_out(match: Match) -> ReviewState | None:
    if match.damage or len(match.entries) < 2:
        return ReviewState.FAILED
    return ReviewState.BY_HAND if match.play.state.setup.cards.by_hand else None
