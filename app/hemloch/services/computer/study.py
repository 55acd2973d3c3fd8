"""What the computer says of a position under study, and of the move that led to it."""

from typing import NamedTuple

from hemloch.bots.analysis import Judgement, Line
from hemloch.bots.review import move_spans
from hemloch.engine import Playthrough
from hemloch.model.match import Match
from hemloch.model.review import Review
from hemloch.model.study import Study
from hemloch.runtime.context import Runtime
from hemloch.services.computer.analysis import analyse, judge
from hemloch.storage import reviews


class Advice(NamedTuple):
    """`before` is where the judged move began. `best` is None until the computer is asked."""

    before: Playthrough | None = None
    judgement: Judgement | None = None
    best: tuple[Line, ...] | None = None


async def stored_review(runtime: Runtime, match: Match) -> Review | None:
    """The review, if it is ready. It starts no work."""
    verdicts = (await runtime.db.read(reviews.find, match.id)).verdicts
    found = Review(verdicts, len(list(move_spans(match.play))))
    return found if found.complete and verdicts else None


def reviewed_advice(study: Study, review: Review | None) -> Advice:
    """What the review already says of the last move, if that was the match's own."""
    span = _last_move(study)
    for it in review.verdicts if review else ():
        if (it.start, it.end) == span and it.end <= study.branch:
            return Advice(study.play.until(it.start), it.judgement)
    return Advice()


async def advise(runtime: Runtime, study: Study, known: Advice, client: str) -> Advice:
    if not known.judgement and (span := _last_move(study)):
        before, steps = study.play.until(span[0]), study.play.steps[slice(*span)]
        known = Advice(before, await judge(runtime, before, steps, client))
    return known._replace(best=await analyse(runtime, study.play, client))


def _last_move(study: Study) -> tuple[int, int] | None:
    """None while a seat is in the middle of its move."""
    spans, play = list(move_spans(study.play)), study.play
    return spans[-1] if spans and play.actors[-1] != play.to_act else None
