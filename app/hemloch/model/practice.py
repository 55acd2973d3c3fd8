"""Learning from the mistakes that a review found: one of them as an exercise, and a try at it."""

from msgspec import Struct

from hemloch.bots.analysis import Judgement
from hemloch.bots.review import Verdict
from hemloch.engine import Playthrough, Seat
from hemloch.model.credentials import Caller
from hemloch.model.log import Steps
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.model.repetition import Repetition
from hemloch.model.review import Review


def mistakes_in_order(review: Review, seat: Seat) -> list[Verdict]:
    return sorted(review.mistakes(seat), key=lambda it: it.start)


def was_played_here(verdict: Verdict, join: Steps) -> bool:
    """False for a move of the record that a match began from, which may be anybody's."""
    return verdict.start >= len(join.steps)


class Exercise(Struct, frozen=True):
    """`play` is the match just before the mistake. `steps` has where each of that seat's mistakes
    begins, and `own` says that the caller alone holds the seat.
    """

    match: Match
    verdict: Verdict
    play: Playthrough
    steps: tuple[int, ...]
    own: bool

    @classmethod
    def at(cls, match: Match, review: Review, step: int | None, caller: Caller) -> "Exercise":
        found = (it for it in review.verdicts if it.start == step and it.is_mistake)
        if not (verdict := next(found, None)):
            raise Refusal("no-such-mistake")
        steps = tuple([it.start for it in mistakes_in_order(review, verdict.seat)])
        own = match.seat_held_by(caller) == verdict.seat
        return cls(match, verdict, match.play.until(verdict.start), steps, own)

    @property
    def number(self) -> int:
        return self.steps.index(self.verdict.start) + 1

    @property
    def repeats(self) -> bool:
        """Whether it comes round among the caller's puzzles."""
        return self.own and was_played_here(self.verdict, self.match.join)

    @property
    def untried(self) -> Repetition:
        return Repetition(self.match.id, self.verdict.start, self.verdict.seat)


class TriedMove(Struct, frozen=True):
    """`play` has the move, and if it is wrong the rival's reply. `is_as_played` says that it comes
    to the same as the mistake itself.
    """

    judgement: Judgement
    play: Playthrough
    is_as_played: bool = False

    @property
    def right(self) -> bool:
        return self.judgement.good
