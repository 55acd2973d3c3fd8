"""Endings that can be solved outright: proving that one is a puzzle, and playing one out."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct

from hemloch.bots.search import Search, Turn
from hemloch.engine import Playthrough, Seat, State, apply, parse, result, rival_of
from hemloch.engine.lookahead import limit_to_one_turn
from hemloch.engine.night import DAWN, turn_of
from hemloch.engine.seats import SEAT_INDEX

SOLVER: Final = "orange"
_DEFENCE: Final = rival_of(SOLVER)
TOP_GRADE: Final = 3
_UNLIMITED_STEPS: Final = 2_000_000_000
_WIN_WINDOW: Final = (0.2, 0.3)
"""The narrowest window that tells a win from a draw, as a win on placed Markers counts 0.5."""


class Solution(NamedTuple):
    """Every winning turn begins with `idea`. `tempting` is the best turn if nobody replies.

    `grade` is from 1 to 3: one for each turn that follows, and one more if the computer misses the
    idea when it does not look ahead.
    """

    idea: tuple[str, ...]
    tempting: tuple[str, ...]
    grade: int


class Reply(Struct, frozen=True):
    """The best defence to the solver's move, and the solver's final lead if both then play best.

    If placed Markers then decide against the solver, `placed` has the solver's and the defence's.
    """

    steps: tuple[str, ...]
    lead: float
    placed: tuple[int, int] | None = None


class Blunder(Struct, frozen=True):
    """The step that lost the win.

    Compared with the best step, it costs the solver `forgoes` final Influence and gives the defence
    `concedes`. Either may be negative.
    """

    step: str
    forgoes: int
    concedes: int


def solution_of(state: State) -> Solution | None:
    """None unless just one idea wins against every defence, and the tempting move loses."""
    seat, unanswered = state.seat_to_act, limit_to_one_turn(state)

    def wins(steps: tuple[str, ...]) -> bool:
        return _lead(seat, _after(state, steps), *_WIN_WINDOW) > _WIN_WINDOW[0]

    greedy = _solve(unanswered)
    if greedy.merit <= 0 or wins(greedy.steps):
        return None
    winning = filter(wins, _ideas(state))
    idea = next(winning, None)
    if idea is None or next(winning, None) or _lead(seat, _after(state, greedy.steps)) >= 0:
        return None
    # It is no puzzle if the right idea already looks best when the reply is ignored.
    if _lead(seat, _after(unanswered, idea)) >= greedy.merit:
        return None
    obvious = Search(_UNLIMITED_STEPS).ideas(state, beam=2)[0].steps[: len(idea)] == idea
    turns_to_foresee = DAWN - 1 - turn_of(state)
    return Solution(idea, greedy.steps, min(turns_to_foresee + (not obvious), TOP_GRADE))


def best_move(state: State) -> tuple[str, ...]:
    """One whole move with the greatest final lead against any answer."""
    actor, move = state.decision.actor, list[str]()
    while state.decision.actor == actor:
        move += (steps := _solve(state).steps)
        state = _after(state, steps)
    return tuple(move)


def best_reply(state: State) -> Reply:
    """The defence's best reply, given the state after the solver's move."""
    defence = () if state.over else best_move(state)
    answered = _after(state, defence)
    lead = _lead(SOLVER, answered)
    if not -1 < lead < 0:
        return Reply(defence, lead)
    end = _played_out(answered)
    return Reply(defence, lead, (end.placed(SEAT_INDEX[SOLVER]), end.placed(SEAT_INDEX[_DEFENCE])))


def blunder_in(play: Playthrough) -> Blunder | None:
    """The step at fault, given a puzzle just after the move that lost the win.

    None if the defence has another turn, which will show the reason, unless the fault was the
    choice of a Marker's space.
    """
    last_turn = play.state.over or play.state.at_weeks_end
    start = max(at for at, actor in enumerate(play.actors) if actor != SOLVER) + 1
    for at in reversed(range(start, len(play.steps))):
        if not last_turn and not any(parse(step).space for step in play.steps[start : at + 1]):
            break
        step, before = play.steps[at], play.until(at).state
        if _lead(SOLVER, before, *_WIN_WINDOW) > _WIN_WINDOW[0]:
            best, got = _final_influence(before), _final_influence(apply(before, step))
            return Blunder(step, best[SOLVER] - got[SOLVER], got[_DEFENCE] - best[_DEFENCE])
    return None


def _played_out(state: State) -> State:
    while not state.over:
        state = _after(state, best_move(state))
    return state


def _final_influence(state: State) -> dict[str, int]:
    outcome = result(_played_out(state))
    assert outcome and outcome.influence is not None
    return {seat: it.total for seat, it in outcome.influence.items()}


def _ideas(state: State) -> Iterator[tuple[str, ...]]:
    """Each Spoil with each place for its Minion, or each Special Action."""
    for first in state.decision.options:
        begun = apply(state, first)
        if begun.task.do == "bribe":
            yield from ((first, place) for place in begun.decision.options)
        else:
            yield (first,)


def _lead(seat: Seat, state: State, *window: float) -> float:
    """The seat's final lead with best play: exact inside the window, and otherwise a bound."""
    if outcome := result(state):
        assert outcome.influence is not None
        lead = outcome.influence[seat].total - outcome.influence[rival_of(seat)].total
        return lead or {seat: 0.5, "draw": 0}.get(outcome.winner, -0.5)
    if state.decision.actor == seat:
        return _solve(state, *window).merit
    return -_solve(state, *[-end for end in reversed(window)]).merit


def _solve(state: State, *window: float) -> Turn:
    turn = Search(_UNLIMITED_STEPS).solve(state, *window)
    assert turn is not None
    return turn


def _after(state: State, steps: tuple[str, ...]) -> State:
    return Playthrough(state).after(steps).state
