"""The ways in which a seat can take its turn: a Spoil, a Special Action, or one Seizure pick."""

from collections.abc import Callable
from operator import attrgetter
from typing import Final

from app.bots.evaluation import Evaluation
from app.bots.markers import best_space
from app.bots.moment import SIGN
from app.engine import State
from app.engine.game import take
from app.engine.seats import SEAT_INDEX
from app.engine.seizure import worth
from app.engine.table import Table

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
    """Some steps, the table after them, and its value. A search hangs the replies from it."""

    __slots__ = ("replies", "steps", "table", "untried", "value")

    def __init__(self, steps: tuple[str, ...], table: Table, value: float) -> None:
        self.steps, self.table, self.value = steps, table, value
        self.replies: list[Turn] = []
        self.untried: list[str] | None = None


def at_weeks_end(position: State | Table) -> bool:
    return position.source is not None and position.source.kind in _WEEKS_END


def obvious_pick(table: Table) -> str:
    """At a Week's end: the best-looking space for a Marker, or the weakest card to discard."""
    district, task = table.setup.districts[table.here], table.pending[0]
    if task.do == "cull":
        return min(table.decision.options, key=lambda step: worth(step.split()[2], district))
    at = 2 * district.row
    own, rival = table.markers[at + task.seat], table.markers[at + 1 - task.seat]
    return f"mark {district.id} {best_space(district.spaces, own, rival)}"


class Turns:
    """Finds turns by a beam search over their steps."""

    def __init__(self, evaluation: Evaluation, budget: Budget, beam: int) -> None:
        self._value, self.budget, self._beam = evaluation.value, budget, beam

    def after(self, state: State, before: tuple[str, ...], step: str) -> Turn:
        """One step further. A Week's end is played out, since only its outcome can be valued."""
        table = Table(state)
        take(table, step)
        self.budget.steps -= 1
        while at_weeks_end(table):
            take(table, obvious_pick(table))
            self.budget.steps -= 1
        return Turn((*before, step), table, self._value(table))

    def starting_with(self, state: State, step: str) -> list[Turn]:
        """The promising whole turns that begin with `step`: at least one."""
        first = self.after(state, (), step)
        if first.table.source is None:
            return [first]
        sign = SIGN[SEAT_INDEX[state.decision.actor or ""]]
        whole: list[Turn] = []
        lines = [first]
        # A Spoil of many choices must leave some of the budget for the others.
        reserve = self.budget.steps - _STEPS_FOR_A_LINE * self._beam
        while lines:
            partial: list[Turn] = []
            for line in lines:
                position = line.table.freeze()
                for option in position.decision.options:
                    turn = self.after(position, line.steps, option)
                    (whole if turn.table.source is None else partial).append(turn)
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
            kind = len(line.table.pending), line.table.triggered
            counts[kind] = counts.get(kind, 0) + 1
            if counts[kind] <= self._beam:
                kept.append(line)
        return kept[:_MOST_LINES]
