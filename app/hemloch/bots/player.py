"""The computer's levels, and how it makes a whole move."""

from collections.abc import Callable
from random import Random
from time import thread_time
from typing import Final

from msgspec import Struct

from hemloch.bots.evaluation import Evaluation, Weights
from hemloch.bots.goals import seen_by
from hemloch.bots.moment import SIGN
from hemloch.bots.search import Search
from hemloch.bots.turns import Budget, Turns, at_weeks_end, obvious_pick
from hemloch.bots.weights import WEIGHTS
from hemloch.engine import State, apply
from hemloch.engine.seats import SEAT_INDEX


class Level(Struct, frozen=True):
    """`blur` is how far the level misjudges a turn: a standard deviation, in Influence."""

    steps: int
    seconds: float
    beam: int
    looks_ahead: bool = False
    blur: float = 0


LEVELS: Final = {
    "easy": Level(steps=3_000, seconds=0.18, beam=1, blur=2.2),
    "normal": Level(steps=3_000, seconds=0.18, beam=2, blur=0.5),
    "hard": Level(steps=20_000, seconds=1.7, beam=2, looks_ahead=True),
}


def choose_move(
    state: State, level: str, rng: Random, clock: Callable[[], float] = thread_time
) -> tuple[str, ...]:
    """One whole move for the seat to act. Raises ValueError if no seat is."""
    return move_at(state, LEVELS[level], rng, clock)


def move_at(
    state: State,
    level: Level,
    rng: Random,
    clock: Callable[[], float] = thread_time,
    weights: Weights = WEIGHTS,
) -> tuple[str, ...]:
    actor = state.decision.actor
    if actor not in SEAT_INDEX:
        raise ValueError("no seat is to act")
    seat = SEAT_INDEX[actor]
    state = seen_by(state, seat)
    budget = Budget(level.steps, level.seconds, clock)
    search = Search(Turns(Evaluation(state, weights), budget, level.beam))
    move: tuple[str, ...] = ()
    while state.decision.actor == actor:
        if at_weeks_end(state):
            spent = budget.spent
            steps = (obvious_pick(state),) if spent else search.candidates(state)[0].steps
        elif level.looks_ahead:
            steps = search.best(state, search.candidates(state)).steps
        else:
            best, *others = search.candidates(state)
            # Even a misjudged turn should be one that a person might take, and nobody passes.
            steps = max(
                [best, *[turn for turn in others if turn.steps != ("pass",)]],
                key=lambda turn: SIGN[seat] * turn.value + rng.gauss(0, level.blur),
            ).steps
        for step in steps:
            state = apply(state, step)
        move += steps
    return move
