"""Review: worked out once for a match that is over, and kept."""

from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.bots.review import move_spans
from hemloch.model.guards import require_no_by_hand_cards, require_over
from hemloch.model.match import Match, Mode
from hemloch.model.progress import summarise
from hemloch.model.review import Review
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.computer.health import require_computer
from hemloch.services.computer.jobs import PortableState, judge_move
from hemloch.storage import progress, reviews
from hemloch.storage.matches import Conflict

_AT_ONCE: Final = 8
_QUEUE_DELAY: Final = 8
_ABANDONED_MS: Final = 4_000


async def review(runtime: Runtime, match: Match, client: str) -> Review:
    """The review as far as it has got. If nobody is working on the rest, or only in spare time,
    this server starts.
    """
    require_over(match, "not-finished/review")
    require_no_by_hand_cards(match.play.state.setup.cards)
    stored = await runtime.db.read(reviews.find, match.id)
    found = Review(stored.verdicts, len(list(move_spans(match.play))))
    running = runtime.tasks.running("review")
    if not found.complete:
        require_computer(runtime)
    in_progress = match.id in running or (_is_fresh(stored.at) and not stored.in_spare_time)
    if not found.complete and not in_progress and len(running) < _AT_ONCE:
        if not stored.verdicts:
            runtime.limits.spend(limits.REVIEWS, client)
        runtime.tasks.start("review", match.id, partial(_finish, runtime, match, found))
    return found


async def is_in_progress(runtime: Runtime, match_id: str) -> bool:
    """Whether any server is working on it, in spare time or not."""
    if match_id in runtime.tasks.running("review"):
        return True
    return _is_fresh(await runtime.db.read(reviews.last_stored_at, match_id))


def _is_fresh(stored_at: int) -> bool:
    return now() - stored_at < _ABANDONED_MS


async def _finish(runtime: Runtime, match: Match, so_far: Review) -> None:
    """Each verdict is stored as it comes. A conflict means that another has stored it first, and
    they keep the job unless they do it in spare time.
    """
    spans = list(move_spans(match.play))
    while not so_far.complete:
        start, end = spans[len(so_far.verdicts)]
        async with runtime.workers.acquire("review", _QUEUE_DELAY) as worker:
            state = PortableState.of(match.play, start)
            verdict = await worker.run(judge_move, state, match.play.steps[start:end])
        try:
            await save(runtime, match, so_far := Review((*so_far.verdicts, verdict), so_far.total))
        except Conflict:
            stored = await runtime.db.read(reviews.find, match.id)
            if not stored.in_spare_time or len(stored.verdicts) < len(so_far.verdicts):
                return
            so_far = Review(stored.verdicts, so_far.total)


async def save(runtime: Runtime, match: Match, found: Review, in_spare_time: bool = False) -> None:
    """Store a review that is one verdict longer, and with the last verdict its summary. Raises
    Conflict if another was first, or the match is deleted.
    """
    counts = found.complete and match.mode != Mode.HOTSEAT
    losses = summarise(match.play, found, match.join) if counts else None

    def work(connection: Connection) -> None:
        reviews.extend(connection, match.id, found, now(), in_spare_time)
        if losses:
            progress.save_losses(connection, match.id, losses, now())

    await runtime.db.write(work)
