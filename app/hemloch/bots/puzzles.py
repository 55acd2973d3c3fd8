"""Endings that can be solved outright: proving that one is a puzzle, and playing one out."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct

from hemloch.bots.search import Search, Turn
from hemloch.engine import Playthrough, State, apply, result, rival_of
from hemloch.engine.lookahead import as_the_last_turn
from hemloch.engine.night import DAWN, turn_of

SOLVER: Final = "orange"
HARDEST: Final = 3
_AMPLE: Final = 2_000_000_000
_A_WIN: Final = (0.2, 0.3)
"""The narrowest window that tells a win from a draw, as a win on placed Markers counts 0.5."""


class Proof(NamedTuple):
    """`idea` is how every winning turn begins. `tempting` would be best if nobody could answer it.

    `grade` is from 1 to 3: one for each turn that follows, and one more if the computer's first
    glance misses the idea.
    """

    idea: tuple[str, ...]
    tempting: tuple[str, ...]
    grade: int


class Answer(Struct, frozen=True):
    """The best defence to the solver's move, and the solver's final lead if both then play best."""

    steps: tuple[str, ...]
    lead: float


def proof_of(state: State) -> Proof | None:
    """None unless just one idea wins against every defence, and the tempting move loses."""
    seat, unanswered = state.decision.actor or "", as_the_last_turn(state)

    def wins(steps: tuple[str, ...]) -> bool:
        return _lead(seat, _after(state, steps), *_A_WIN) > _A_WIN[0]

    greedy = _solved(unanswered)
    if greedy.merit <= 0 or wins(greedy.steps):
        return None
    winning = filter(wins, _ideas(state))
    idea = next(winning, None)
    if idea is None or next(winning, None) or _lead(seat, _after(state, greedy.steps)) >= 0:
        return None
    # If the right idea looked as good, it would be found without a thought for the answer.
    if _lead(seat, _after(unanswered, idea)) >= greedy.merit:
        return None
    at_a_glance = Search(_AMPLE).ideas(state, beam=2)[0].steps[: len(idea)] == idea
    turns_to_foresee = DAWN - 1 - turn_of(state)
    return Proof(idea, greedy.steps, min(turns_to_foresee + (not at_a_glance), HARDEST))


def best_move(state: State) -> tuple[str, ...]:
    """One whole move with the greatest final lead against any answer."""
    actor, move = state.decision.actor, list[str]()
    while state.decision.actor == actor:
        move += (steps := _solved(state).steps)
        state = _after(state, steps)
    return tuple(move)


def answer_to(state: State) -> Answer:
    """For the state after a move of the solver's."""
    defence = () if state.over else best_move(state)
    return Answer(defence, _lead(SOLVER, _after(state, defence)))


def _ideas(state: State) -> Iterator[tuple[str, ...]]:
    """Each Spoil with each place for its Minion, or each Special Action."""
    for first in state.decision.options:
        begun = apply(state, first)
        if begun.task.do == "bribe":
            yield from ((first, place) for place in begun.decision.options)
        else:
            yield (first,)


def _lead(seat: str, state: State, *window: float) -> float:
    """The seat's final lead with best play: exact inside the window, and otherwise a bound."""
    if outcome := result(state):
        assert outcome.influence is not None
        lead = outcome.influence[seat].total - outcome.influence[rival_of(seat)].total
        return lead or {seat: 0.5, "draw": 0}.get(outcome.winner, -0.5)
    if state.decision.actor == seat:
        return _solved(state, *window).merit
    return -_solved(state, *[-end for end in reversed(window)]).merit


def _solved(state: State, *window: float) -> Turn:
    turn = Search(_AMPLE).solve(state, *window)
    assert turn is not None
    return turn


def _after(state: State, steps: tuple[str, ...]) -> State:
    return Playthrough(state).after(steps).state
