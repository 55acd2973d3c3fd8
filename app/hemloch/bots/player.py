"""How the computer makes a whole move."""

from collections.abc import Callable
from math import ceil
from random import Random
from time import thread_time
from typing import Final

from hemloch.bots.beginner import beginners_step
from hemloch.bots.goals import seen_by
from hemloch.bots.levels import LEVELS, Level
from hemloch.bots.network import Network
from hemloch.bots.search import Search, Turn
from hemloch.engine import SEATS, Playthrough, State, apply
from hemloch.engine.seats import SEAT_INDEX
from hemloch.engine.setup import NIGHTS

_MIN_IDEAS: Final = 2
_BLUNDER: Final = 4.0
"""Levels 1 to 5 never pick a turn that they rate this much Influence below their best."""


def choose_move(
    state: State, level: str, rng: Random, clock: Callable[[], float] = thread_time
) -> tuple[str, ...]:
    """One whole move for the seat to act. Raises ValueError if no seat is."""
    return move_at(state, LEVELS[level], rng, clock)


def advice(play: Playthrough, level: str) -> tuple[str, ...]:
    """A repeatable move: the seed is the number of steps, which gives away no secret."""
    return choose_move(play.state, level, Random(len(play.steps)))


def move_at(
    state: State,
    level: Level,
    rng: Random,
    clock: Callable[[], float] = thread_time,
    network: Network | None = None,
) -> tuple[str, ...]:
    actor = state.decision.actor
    if actor not in SEATS:
        raise ValueError("no seat is to act")
    state = seen_by(state, SEAT_INDEX[actor])
    search = Search(level.steps, level.seconds, clock, network)
    move: tuple[str, ...] = ()
    while state.decision.actor == actor:
        if level.beginner:
            steps: tuple[str, ...] = (beginners_step(state, rng),)
        elif state.at_weeks_end:
            steps = search.ideas(state, level.beam)[0].steps
        elif level.depth:
            steps = _searched_turn(search, state, level).steps
        else:
            steps = _noisy_turn(search.ideas(state, level.beam), level, rng).steps
        for step in steps:
            state = apply(state, step)
            move += (step,)
    return move


def _searched_turn(search: Search, state: State, level: Level) -> Turn:
    """Look ahead. Late in the last Night, first spend half the budget on an exhaustive search."""
    if len(state.nights) == NIGHTS and len(state.spoils) <= min(level.depth, 3):
        reserve = search.steps_left // 2
        search.steps_left -= reserve
        if solved := search.solve(state):
            return solved
        search.steps_left += reserve
    return search.best(state, level.beam, level.depth)


def _noisy_turn(ideas: list[Turn], level: Level, rng: Random) -> Turn:
    """The best of a random sample of the ideas, judged with noise.

    Blunders are left out, and so is a pass unless it is the best idea.
    """
    best, *others = ideas
    sensible = [best]
    sensible += [it for it in others if best.merit - it.merit < _BLUNDER and not it.is_a_pass]
    count = max(ceil(level.idea_share * len(sensible)), _MIN_IDEAS)
    noticed = rng.sample(sensible, min(count, len(sensible)))
    return max(noticed, key=lambda idea: idea.merit + rng.gauss(0, level.noise))
