"""Analysis: the best moves in a position, and what a tried move gives away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.bots.goals import seen_by
from hemloch.bots.levels import Level
from hemloch.bots.lines import Line, after, estimated_lines, solved_lines, whole_move
from hemloch.bots.search import Search
from hemloch.engine import State
from hemloch.engine.night import DAWN, turn_of
from hemloch.engine.seats import SEAT_INDEX
from hemloch.engine.setup import NIGHTS

__all__ = [
    "ANALYST", "Analysis", "Judgement", "Line", "analyse", "analysis_of", "judge", "judge_against",
]  # fmt: skip

ANALYST: Final = Level(steps=200_000, seconds=0.4, beam=2, depth=DAWN)
LINES: Final = 3
_MOST_LINES: Final = 50
ERROR: Final = 0.7
"""In Influence. A smaller loss may be the search's own error: `python -m benchmarks.analysis`."""
_SOLVED_ERROR: Final = 0.5
"""The least that can change a result, since a tie won on placed Markers counts as a half."""
_MOST_SPOILS_SOLVED: Final = 3
_WIDEST_BEAMS: Final = (2, 4, 8, 8, 8, 8, 2)
"""By the Night's turn."""
_STEPS_PER_BEAM: Final = 10_000
_ROUNDING: Final = 0.1


class Analysis(Struct, frozen=True):
    """The best lines, best first, and how they were seen: `solved`, or by `rounds` of a `beam`."""

    lines: tuple[Line, ...]
    rounds: int
    beam: int
    solved: bool

    def judgement_of(self, move: Sequence[str]) -> "Judgement | None":
        """None unless the move is one of the lines."""
        listed = (it for it in self.lines if it.steps == tuple(move))
        return next((_judgement(it, self.lines[0], self.solved) for it in listed), None)


class Judgement(Struct, frozen=True):
    """A tried move beside the best one, both seen equally far.

    If nothing better was found, `best` is `tried`. `good` says that it is about as good as the
    best: the difference is within the search's error.
    """

    tried: Line
    best: Line
    good: bool

    @property
    def cost(self) -> float:
        """In Influence, and never negative."""
        return round(self.best.lead - self.tried.lead, 1)


def analyse(state: State, count: int = LINES, level: Level = ANALYST) -> tuple[Line, ...]:
    """Up to `count` really different moves, best first, on what the seat to act knows."""
    # Asking for fewer must not change which comes first.
    return analysis_of(state, min(max(count, LINES), _MOST_LINES), level).lines[:count]


def judge(state: State, steps: Sequence[str], level: Level = ANALYST) -> Judgement:
    """`steps` are one whole move of the seat to act, which is judged on what that seat knows."""
    return judge_against(analysis_of(state, LINES, level), state, steps, level)


def analysis_of(
    state: State, count: int = LINES, level: Level = ANALYST, solving: bool = True
) -> Analysis:
    """Without `solving`, an ending is only searched, as every earlier position is."""
    known, level = _known(state), _widened(level, state)
    turns, rounds = Search(level.steps, level.seconds).ranked(known, level.beam, count)
    moves = _moves(known, [turn.steps for turn in turns], count, level)
    may_be_solved = len(known.nights) == NIGHTS and len(known.spoils) <= _MOST_SPOILS_SOLVED
    if solving and may_be_solved and (lines := solved_lines(known, moves, level)):
        lines += _overlooked(known, max(it.lead for it in lines), level)
        return Analysis(_best_of(lines, count), rounds, level.beam, solved=True)
    lines, rounds = estimated_lines(known, moves, rounds, level)
    return Analysis(_best_of(lines, count), rounds, level.beam, solved=False)


def judge_against(
    analysis: Analysis, state: State, steps: Sequence[str], level: Level = ANALYST
) -> Judgement:
    """Like `judge`, given the state's analysis, with whose figures it then agrees."""
    if listed := analysis.judgement_of(steps):
        return listed
    known, move, best = _known(state), tuple(steps), analysis.lines[0]
    level = replace(level, beam=analysis.beam)
    if analysis.solved and (solved := solved_lines(known, [move], level)):
        return _judgement(solved[0], best, solved=True)
    (tried,), rounds = estimated_lines(known, [move], analysis.rounds, level)
    if analysis.solved or rounds < analysis.rounds:
        (tried, best), _ = estimated_lines(known, [move, best.steps], rounds, level)
    return _judgement(tried, best, solved=False)


def _judgement(tried: Line, best: Line, solved: bool) -> Judgement:
    cost = round(best.lead - tried.lead, 1)
    good = cost < (_SOLVED_ERROR if solved else ERROR)
    return Judgement(tried, best if cost > 0 else tried, good)


def _widened(level: Level, state: State) -> Level:
    """With few turns left to look at, the budget goes into more ways to take each."""
    widest = min(_WIDEST_BEAMS[turn_of(state)], level.steps // _STEPS_PER_BEAM)
    return replace(level, beam=max(level.beam, widest))


def _known(state: State) -> State:
    return seen_by(state, SEAT_INDEX[state.seat_to_act])


def _overlooked(state: State, lead: float, level: Level) -> list[Line]:
    """A line with more than that lead, if trying everything finds one within the budget."""
    turn = Search(2 * level.steps, level.seconds).solve(state, low=lead + _ROUNDING)
    if not turn or not turn.encoded:
        return []
    # With Agendas, the rival may place Markers better than the solver supposed from here.
    found = solved_lines(state, [whole_move(state, turn.steps)], level)
    return [it for it in found if it.lead > lead]


def _moves(
    state: State, starts: list[tuple[str, ...]], count: int, level: Level
) -> list[tuple[str, ...]]:
    """Up to `count` whole moves that lead to different positions, those with these starts first."""
    found: dict[State, tuple[str, ...]] = {}
    for start in chain(starts, _variations(state, starts[0], level)):
        move = whole_move(state, start)
        found.setdefault(after(state, move), move)
        if len(found) == count:
            break
    return list(found.values())


def _variations(state: State, start: tuple[str, ...], level: Level) -> Iterator[tuple[str, ...]]:
    """Other ways to begin the move, or to go on with it, for a position with too few ideas."""
    move, found = whole_move(state, start), []
    for at, step in enumerate(move):
        ideas = Search(level.steps, level.seconds).ideas(state, level.beam)
        found += [(it.merit, move[:at] + it.steps) for it in ideas]
        state = after(state, [step])
    yield from (steps for _merit, steps in sorted(found, key=lambda it: -it[0]))


def _best_of(lines: Iterable[Line], count: int) -> tuple[Line, ...]:
    return tuple(sorted(lines, key=lambda it: -it.lead)[:count])
