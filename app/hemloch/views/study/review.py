"""The review of a match: its charts, and each seat's mistakes."""

from bisect import bisect_left
from math import ceil
from typing import Final, NamedTuple

from hemloch.bots.review import Verdict
from hemloch.engine import CHANCE, BySeat, Playthrough
from hemloch.engine.events import is_nightfall
from hemloch.engine.setup import NIGHTS_IN_A_WEEK
from hemloch.model.review import Review
from hemloch.views.study.advice import JudgedMove, judged_move

_LEAST_REACH: Final = 4


class ReviewedMove(NamedTuple):
    """`new_cards` says that chance has acted since the move before."""

    verdict: Verdict
    judged: JudgedMove
    week: int
    night: int
    new_cards: bool


class ReviewView(NamedTuple):
    """`chances` and `leads` are orange's, from 0 to 1, by the steps taken. They jump at new cards.

    The chart of leads has `reach` Influence to either side. `nights` has each Night's first step.
    """

    moves: list[ReviewedMove]
    chances: list[tuple[int, float]]
    leads: list[tuple[int, float]]
    reach: int
    nights: list[int]
    mistakes: BySeat[list[ReviewedMove]]


def night_starts(play: Playthrough) -> list[int]:
    """The step at which each Night fell. A forced Night card has no step of its own."""
    return [at for at, events in enumerate(play.events) if any(map(is_nightfall, events))]


def week_and_night(starts: list[int], step: int) -> tuple[int, int]:
    """Of the move that begins at that step. Both count from 1."""
    week, night = divmod(bisect_left(starts, step) - 1, NIGHTS_IN_A_WEEK)
    return week + 1, night + 1


def review_view(play: Playthrough, review: Review, names: BySeat[str]) -> ReviewView:
    review = review.reconciled()
    nights = night_starts(play)
    moves, chances, leads, before = {}, [], [], play.until(0)
    for it in review.verdicts:
        before = before.after(play.steps[len(before.steps) : it.start])
        judged = judged_move(before, it.start, it.judgement, names)
        new_cards = before.actors[-1] == CHANCE
        moves[it.start] = ReviewedMove(it, judged, *week_and_night(nights, it.start), new_cards)
        chances += [(it.start, it.before)] * new_cards + [(it.end, it.after)]
        leads += [(it.start, it.lead_before)] * new_cards + [(it.end, it.lead_after)]
    reach = ceil(max([_LEAST_REACH, *[abs(lead) for _, lead in leads]]))
    leads = [(at, (1 + lead / reach) / 2) for at, lead in leads]
    mistakes = BySeat.of(lambda seat: [moves[it.start] for it in review.mistakes(seat)])
    return ReviewView(list(moves.values()), chances, leads, reach, nights, mistakes)
