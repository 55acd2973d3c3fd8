"""Alpha-beta over whole turns, as far as the end of the Night, where chance takes over."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Final

from hemloch.bots.moment import SIGN
from hemloch.bots.turns import Turn, Turns
from hemloch.engine import State
from hemloch.engine.mutable import MutableState
from hemloch.engine.night import DAWN, turn_of
from hemloch.engine.seats import SEAT_INDEX
from hemloch.engine.setup import SPOILS_REVEALED

# A second way to use the same Spoil is seldom as instructive as another Spoil's best.
_SAMENESS: Final = 0.25
_WIDTH: Final = 3
_WIDEST: Final = 12
_ROOT_FACTOR: Final = 3


class _OutOfBudget(Exception):
    pass


def _sign(state: State | MutableState) -> int:
    """1 if orange is to act, -1 if blue is, and 0 if the search ends here."""
    seat = SEAT_INDEX.get(state.decision.actor or "")
    return 0 if seat is None else SIGN[seat]


def _shortlist(turns: list[Turn], sign: int) -> list[Turn]:
    """The turns that lead to different positions, the best first and with variety."""
    distinct: dict[object, Turn] = {}
    for turn in sorted(turns, key=lambda turn: -sign * turn.value):
        t = turn.state
        distinct.setdefault((t.spoils, t.sides, t.markers, t.cohorts, t.face_up, t.support), turn)
    seen: Counter[str] = Counter()

    def appeal(turn: Turn) -> float:
        seen[turn.steps[0]] += 1
        return _SAMENESS * seen[turn.steps[0]] - sign * turn.value

    return sorted(distinct.values(), key=appeal)


class Search:
    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._refutations: Counter[str] = Counter()

    def candidates(self, state: State) -> list[Turn]:
        """The seat's turns by their look alone, the best first: at least one, on any budget."""
        found: list[Turn] = []
        for step in state.decision.options:
            found += self._turns.starting_with(state, step)
            if len(found) >= SPOILS_REVEALED and self._turns.budget.spent:
                break
        return _shortlist(found, _sign(state))

    def best(self, state: State, candidates: list[Turn]) -> Turn:
        """Look ever further ahead, then ever wider, until the budget is spent."""
        best, sign = candidates[0], _sign(state)
        with suppress(_OutOfBudget):
            for depth, width in _rounds(DAWN - turn_of(state)):
                rivals = [turn for turn in candidates[: width * _ROOT_FACTOR] if turn is not best]
                floor = sign * self._value(best, depth, width)
                for turn in rivals:
                    window = (floor, inf) if sign > 0 else (-inf, -floor)
                    if (found := sign * self._value(turn, depth, width, *window)) > floor:
                        best, floor = turn, found
        return best

    def values(self, state: State, turns: list[Turn]) -> list[float]:
        """The turns' values, all seen equally far ahead."""
        values = [turn.value for turn in turns]
        with suppress(_OutOfBudget):
            for depth, width in _rounds(DAWN - turn_of(state)):
                values = [self._value(turn, depth, width) for turn in turns]
        return values

    def _value(
        self, turn: Turn, depth: int, width: int, low: float = -inf, high: float = inf
    ) -> float:
        """The turn's value `depth` turns later: exact between `low` and `high`, else a bound."""
        sign = _sign(turn.state)
        if not sign or not depth:
            return turn.value
        if depth == 1:
            return self._best_reply(turn, sign, high if sign > 0 else low)
        self._best_reply(turn, sign, sign * inf)
        replies, best, chosen = turn.replies, -inf, 0
        for index, reply in enumerate(replies[:width]):
            found = self._value(reply, depth - 1, width, low, high)
            if sign * found > best:
                best, chosen = sign * found, index
                low, high = (max(low, found), high) if sign > 0 else (low, min(high, found))
                if low >= high:
                    break
        replies.insert(0, replies.pop(chosen))
        return sign * best

    def _best_reply(self, turn: Turn, sign: int, enough: float) -> float:
        """Find replies only until one is `enough` to refute the turn."""
        if turn.untried is None:
            turn.untried = sorted(turn.state.decision.options, key=self._refutations.__getitem__)
        best = max([sign * reply.value for reply in turn.replies], default=-inf)
        while turn.untried and best < sign * enough:
            step = turn.untried.pop()
            found = self._turns.starting_with(turn.state.freeze(), step)
            if self._turns.budget.spent:
                raise _OutOfBudget
            turn.replies += found
            best = max(best, *[sign * reply.value for reply in found])
            if best >= sign * enough:
                self._refutations[step] += 1
            if not turn.untried:
                turn.replies = _shortlist(turn.replies, sign)[:_WIDEST]
        return sign * best


def _rounds(turns_left: int) -> Iterator[tuple[int, int]]:
    """Each round's depth after the seat's own turn, and how many replies it tries at a turn."""
    for depth in range(1, turns_left):
        yield depth, _WIDTH
    for width in (2 * _WIDTH, _WIDEST):
        yield max(turns_left - 1, 0), width
