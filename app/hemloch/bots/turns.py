"""The ways in which a seat can take its turn: a Spoil, a Special Action, or one Seizure pick."""

from collections.abc import Callable
from operator import attrgetter
from typing import Final

from hemloch.bots.evaluation import Evaluation
from hemloch.bots.markers import best_space
from hemloch.bots.moment import SIGN
from hemloch.engine import State, parse
from hemloch.engine.game import take
from hemloch.engine.mutable import MutableState
from hemloch.engine.seats import SEAT_INDEX
from hemloch.engine.seizure import worth

_WEEKS_END: Final = frozenset({"seizure", "leader", "week"})
_MOST_LINES: Final = 12
_STEPS_FOR_A_LINE: Final = 250
_STEPS_BETWEEN_LOOKS: Final = 100
_VALUE: Final = attrgetter("value")


class Budget:
    """What a move may spend, in steps tried. The clock only guards against a slow machine."""

    def __init__(self, steps: int, seconds: float, clock: Callable[[], float]) -> None:
        self.steps = steps
        self._clock, self._deadline = clock, clock() + seconds
        self._next_look = steps - _STEPS_BETWEEN_LOOKS

    @property
    def spent(self) -> bool:
        if 0 < self.steps <= self._next_look:
            self._next_look = self.steps - _STEPS_BETWEEN_LOOKS
            if self._clock() >= self._deadline:
                self.steps = 0
        return self.steps <= 0


class Turn:
    """Some steps, the state after them, and its value. A search hangs the replies from it."""

    __slots__ = ("replies", "state", "steps", "untried", "value")

    def __init__(self, steps: tuple[str, ...], state: MutableState, value: float) -> None:
        self.steps, self.state, self.value = steps, state, value
        self.replies: list[Turn] = []
        self.untried: list[str] | None = None


def at_weeks_end(state: State | MutableState) -> bool:
    return state.source is not None and state.source.kind in _WEEKS_END


def obvious_pick(state: State | MutableState) -> str:
    """At a Week's end: the best-looking space for a Marker, or the weakest card to discard."""
    district, task = state.setup.districts[state.here], state.task
    if task.do == "cull":
        return min(state.decision.options, key=lambda step: worth(parse(step).minion, district))
    at = 2 * district.row
    own, rival = state.markers[at + task.seat], state.markers[at + 1 - task.seat]
    return f"mark {district.id} {best_space(district.spaces, own, rival)}"


class Turns:
    """Finds turns by a beam search over their steps."""

    def __init__(self, evaluation: Evaluation, budget: Budget, beam: int) -> None:
        self._value, self.budget, self._beam = evaluation.value, budget, beam

    def after(self, state: State, before: tuple[str, ...], step: str) -> Turn:
        """One step further. A Week's end is played out, since only its outcome can be valued."""
        after = MutableState(state)
        take(after, step)
        self.budget.steps -= 1
        while at_weeks_end(after):
            take(after, obvious_pick(after))
            self.budget.steps -= 1
        return Turn((*before, step), after, self._value(after))

    def starting_with(self, state: State, step: str) -> list[Turn]:
        """The promising whole turns that begin with `step`: at least one."""
        first = self.after(state, (), step)
        if first.state.source is None:
            return [first]
        sign = SIGN[SEAT_INDEX[state.decision.actor or ""]]
        whole: list[Turn] = []
        lines = [first]
        # A Spoil of many choices must leave some of the budget for the others.
        reserve = self.budget.steps - _STEPS_FOR_A_LINE * self._beam
        while lines:
            partial: list[Turn] = []
            for line in lines:
                position = line.state.freeze()
                for option in position.decision.options:
                    turn = self.after(position, line.steps, option)
                    (whole if turn.state.source is None else partial).append(turn)
                    if self.budget.spent:
                        break
                if self.budget.steps < reserve or self.budget.spent:
                    break
            lines = self._promising(partial, sign)
        return whole

    def _promising(self, partial: list[Turn], sign: int) -> list[Turn]:
        """The best few of each kind. Only lines with the same work still owed compare fairly."""
        partial.sort(key=_VALUE, reverse=sign > 0)
        kept: list[Turn] = []
        counts: dict[object, int] = {}
        for line in partial:
            kind = line.state.work_owed
            counts[kind] = counts.get(kind, 0) + 1
            if counts[kind] <= self._beam:
                kept.append(line)
        return kept[:_MOST_LINES]
