"""What comes of a move: its expected lead, and how play would go on."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import chain
from typing import Final, TypeAlias

from msgspec import Struct

from hemloch.bots.levels import Level
from hemloch.bots.search import Search, Turn
from hemloch.engine import SEATS, State, apply

Move: TypeAlias = tuple[str, ...]

_MOVES_SHOWN: Final = 4
_QUICK_STEPS: Final = 5_000
_UNLIMITED_STEPS: Final = 2_000_000_000
_JUST: Final = 0.01


class Line(Struct, frozen=True, omit_defaults=True):
    """A whole move, and the final lead in Influence that its seat can then expect.

    `continuation` is how play would go on: the next few whole moves, the rival's first. `rest` has
    any further steps, up to chance or the end of the match.
    """

    steps: Move
    lead: float
    continuation: tuple[Move, ...] = ()
    rest: tuple[str, ...] = ()

    @property
    def reply(self) -> Move:
        """The rival's best answer. It is empty if chance comes next, or the match is over."""
        return self.continuation[0] if self.continuation else ()


def after(state: State, steps: Iterable[str]) -> State:
    return reduce(apply, steps, state)


def whole_move(state: State, start: Move) -> Move:
    """A move goes on past its turn at a Week's end, or if the rival can only pass."""
    seat, state = state.decision.actor, after(state, start)
    while state.decision.actor == seat:
        steps = _quick_turn(state).steps
        start, state = start + steps, after(state, steps)
    return start


def estimated_lines(
    state: State, moves: Sequence[Move], rounds: int, level: Level
) -> tuple[list[Line], int]:
    """The moves' lines, and for how many rounds all were searched: fewer if the budget is short."""
    outcomes, search = [after(state, it) for it in moves], Search(2 * level.steps, level.seconds)
    forecasts = [search.foresee(state, it, level.beam, rounds) for it in outcomes]
    while any(it.rounds < rounds for it in forecasts):
        # The first to run short has starved those after it, so its own rounds set the mark.
        rounds = next(it.rounds for it in forecasts if it.rounds < rounds)
        search = Search(_UNLIMITED_STEPS)
        forecasts = [search.foresee(state, it, level.beam, rounds) for it in outcomes]

    def line(move: Move, outcome: State, merit: float, turns: list[Turn]) -> Line:
        def next_turn(now: State) -> Turn:
            return turns.pop(0) if turns else _quick_turn(now)

        return _line(move, merit, outcome, next_turn)

    each = zip(moves, outcomes, forecasts, strict=True)
    return [line(move, outcome, it.merit, it.turns) for move, outcome, it in each], rounds


def solved_lines(state: State, moves: Sequence[Move], level: Level) -> list[Line]:
    """In the last Night, the moves' lines by trying everything; none if the budget runs out."""
    seat, search, leads = state.seat_to_act, Search(2 * level.steps, level.seconds), []
    for outcome in (outcomes := [after(state, it) for it in moves]):
        if outcome.over:
            leads.append(search.static_merit(state, outcome))
        elif reply := search.solve(outcome):
            leads.append(-reply.merit)
        else:
            return []

    def line(move: Move, outcome: State, lead: float) -> Line:
        def next_turn(now: State) -> Turn:
            own = lead if now.decision.actor == seat else -lead
            turn = Search(level.steps, level.seconds).solve(now, own - _JUST, own + _JUST)
            return turn if turn and turn.encoded else _quick_turn(now)

        return _line(move, lead, outcome, next_turn)

    return list(map(line, moves, outcomes, leads))


def _quick_turn(state: State) -> Turn:
    return Search(_QUICK_STEPS).best(state, beam=1)


def _line(move: Move, lead: float, state: State, next_turn: Callable[[State], Turn]) -> Line:
    moves: list[Move] = []
    while (seat := state.decision.actor) in SEATS:
        moves.append(())
        while state.decision.actor == seat:
            steps = next_turn(state).steps
            moves[-1] += steps
            state = after(state, steps)
    rest = tuple(chain.from_iterable(moves[_MOVES_SHOWN:]))
    # Adding zero turns -0.0 into 0.0.
    return Line(move, round(lead, 1) + 0, tuple(moves[:_MOVES_SHOWN]), rest)
