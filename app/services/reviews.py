"""Review: a verdict on every move of a match that is over, worked out once and kept."""

from contextlib import suppress
from functools import partial
from typing import Final

import msgspec
from msgspec import Struct

from app.bots.review import Verdict, moves_of
from app.engine import Playthrough
from app.services import keys
from app.services.core import Core
from app.services.jobs import Position, verdict_on
from app.services.limits import Rate
from app.services.match import OPEN, Match
from app.services.refusal import Refusal
from app.services.thinking import Errands, Workers
from app.storage import reviews
from app.storage.matches import Conflict

REVIEWS: Final = Rate("new reviews", 20, 30)
COSTLIEST: Final = 3
_AT_ONCE: Final = 8
_PATIENCE: Final = 8
_ABANDONED_MS: Final = 4_000


class Review(Struct, frozen=True):
    """The verdicts so far, of `total`."""

    verdicts: tuple[Verdict, ...]
    total: int

    @property
    def complete(self) -> bool:
        return len(self.verdicts) >= self.total

    def costliest(self, seat: str) -> list[Verdict]:
        faulted = [v for v in self.verdicts if v.seat == seat and v.better]
        return sorted(faulted, key=lambda v: (v.cost, v.influence), reverse=True)[:COSTLIEST]


class Reviews:
    def __init__(self, core: Core, workers: Workers) -> None:
        self._core, self._workers = core, workers
        self.errands = Errands()

    async def review(self, match: Match, client: str) -> Review:
        """The review as far as it has got. If nobody is working on the rest, this server starts."""
        play = match.playthrough()
        if match.status in OPEN:
            raise Refusal(403, "not-finished", "A match can be reviewed once it is over.")
        stored = await self._core.db.read(partial(reviews.find, match_id=match.id))
        verdicts = msgspec.json.decode(stored.body, type=tuple[Verdict, ...]) if stored else ()
        review = Review(verdicts, len(list(moves_of(play))))
        attended = match.id in self.errands or (stored and keys.now() - stored.at < _ABANDONED_MS)
        if not review.complete and not attended and len(self.errands) < _AT_ONCE:
            if not stored:
                self._core.limits.spend(REVIEWS, client)
            self.errands.start(match.id, partial(self._finish, match.id, play, review))
        return review

    async def _finish(self, match_id: str, play: Playthrough, review: Review) -> None:
        """Each verdict is stored as it comes. A conflict means that another server has the job."""
        with suppress(Conflict):
            for start, end in list(moves_of(play))[len(review.verdicts) :]:
                async with self._workers.one(_PATIENCE) as worker:
                    position = Position.of(play, start)
                    verdict = await worker.run(verdict_on, position, play.steps[start:end])
                review = Review((*review.verdicts, verdict), review.total)
                stored = reviews.StoredReview(
                    match_id,
                    "done" if review.complete else "running",
                    len(review.verdicts),
                    review.total,
                    msgspec.json.encode(review.verdicts).decode(),
                    keys.now(),
                )
                await self._core.db.write(partial(reviews.extend, review=stored))
