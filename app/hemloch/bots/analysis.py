"""Analysis: the best moves in a position, and what a tried move gives away."""

from collections.abc import Sequence
from random import Random
from typing import Final

from msgspec import Struct

from hemloch.bots.goals import seen_by
from hemloch.bots.levels import Level
from hemloch.bots.player import move_at
from hemloch.bots.search import Search
from hemloch.engine import SEATS, Playthrough, State
from hemloch.engine.night import DAWN
from hemloch.engine.seats import SEAT_INDEX

ANALYST: Final = Level(steps=60_000, seconds=0.8, beam=2, depth=DAWN)
_FOLLOWER: Final = Level(steps=1_500, depth=1)
_MOVES_SHOWN: Final = 4
_ERROR: Final = 0.7


class Line(Struct, frozen=True):
    """A whole move, and the final lead in Influence that its seat can then expect.

    `continuation` is how play would go on: the next few whole moves, the rival's first, up to
    chance or the end of the match.
    """

    steps: tuple[str, ...]
    lead: float
    continuation: tuple[tuple[str, ...], ...] = ()

    @property
    def reply(self) -> tuple[str, ...]:
        """The rival's best answer. It is empty if chance comes next, or the match is over."""
        return self.continuation[0] if self.continuation else ()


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


def analyse(state: State, count: int = 3, level: Level = ANALYST) -> tuple[Line, ...]:
    """Up to `count` really different moves, best first, on what the seat to act knows."""
    known = seen_by(state, SEAT_INDEX[state.seat_to_act])
    best = move_at(known, level, Random(0))
    others = [it.steps for it in Search(level.steps).ideas(known, level.beam)]
    moves = [best, *[_whole(known, it) for it in others if it[:2] != best[:2]]][:count]
    lines = [_compared(known, it, best, level)[0] for it in moves]
    return tuple(sorted(lines, key=lambda it: -it.lead))


def judge(state: State, steps: Sequence[str], level: Level = ANALYST) -> Judgement:
    """`steps` are one whole move of the seat to act, which is judged on what that seat knows."""
    known = seen_by(state, SEAT_INDEX[state.seat_to_act])
    tried, best = _compared(known, tuple(steps), move_at(known, level, Random(0)), level)
    return Judgement(
        tried, best if best.lead > tried.lead else tried, best.lead - tried.lead < _ERROR
    )


def _whole(state: State, steps: tuple[str, ...]) -> tuple[str, ...]:
    after = Playthrough(state).after(steps).state
    more = after.decision.actor == state.decision.actor
    return steps + move_at(after, _FOLLOWER, Random(0)) if more else steps


def _compared(
    state: State, one: tuple[str, ...], other: tuple[str, ...], level: Level
) -> tuple[Line, Line]:
    first, second = (Playthrough(state).after(it).state for it in (one, other))
    leads = Search(level.steps, level.seconds).compare(state, first, second, level.beam)
    return _line(one, leads[0], first), _line(other, leads[1], second)


def _line(steps: tuple[str, ...], lead: float, state: State) -> Line:
    moves: list[tuple[str, ...]] = []
    while state.decision.actor in SEATS and len(moves) < _MOVES_SHOWN:
        moves.append(move_at(state, _FOLLOWER, Random(0)))
        state = Playthrough(state).after(moves[-1]).state
    return Line(steps, round(lead, 1), tuple(moves))
