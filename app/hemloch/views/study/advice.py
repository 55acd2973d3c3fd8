"""The computer's moves and judgements in words, each with the line that plays it."""

from itertools import chain
from typing import NamedTuple

from hemloch.bots.analysis import Judgement, Line
from hemloch.engine import BySeat, Playthrough, Seat
from hemloch.views.study.position import line_fields
from hemloch.wording.analysis import move_text, reason_text


class Suggestion(NamedTuple):
    """`moves` are the move and then how play would go on. `at` and `fields` show it played."""

    lead: float
    moves: list[tuple[Seat, str]]
    at: int
    fields: dict[str, str]


class JudgedMove(NamedTuple):
    seat: Seat
    text: str
    judgement: Judgement
    reason: str
    better: Suggestion | None


def suggestion(play: Playthrough, branch: int, line: Line, names: BySeat[str]) -> Suggestion:
    """`play` left the record after `branch` steps, if it has that many."""
    state, moves, branch = play.state, [], min(branch, len(play.steps))
    for steps in (line.steps, *line.continuation):
        moves.append((state.seat_to_act, move_text(state, steps, names)))
        state = Playthrough(state).after(steps).state
    fields = line_fields(branch, [*play.steps[branch:], *line.steps, *chain(*line.continuation)])
    return Suggestion(line.lead, moves, len(play.steps) + len(line.steps), fields)


def judged_move(
    before: Playthrough, branch: int, judgement: Judgement, names: BySeat[str]
) -> JudgedMove:
    state, text = before.state, move_text(before.state, judgement.tried.steps, names)
    if judgement.good:
        return JudgedMove(state.seat_to_act, text, judgement, "", None)
    better = suggestion(before, branch, judgement.best, names)
    reason = reason_text(state, judgement, names)
    return JudgedMove(state.seat_to_act, text, judgement, reason, better)
