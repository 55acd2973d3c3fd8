"""Second thoughts on a move: what it was worth, and what would have been better."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from time import thread_time
from typing import Final

from msgspec import Struct

from hemloch.bots.evaluation import Evaluation, chance_of
from hemloch.bots.goals import seen_by
from hemloch.bots.moment import SIGN
from hemloch.bots.player import Level, move_at
from hemloch.bots.search import Search
from hemloch.bots.turns import Budget, Turn, Turns
from hemloch.engine import CHANCE, Playthrough, State, result
from hemloch.engine.seats import SEAT_INDEX

REVIEWER: Final = Level(steps=5_000, seconds=0.8, beam=2, looks_ahead=True)


class Verdict(Struct, frozen=True):
    """On the move that is `steps[start:end]` of a match.

    `before` and `after` are orange's chances with the best move and with the one made. `cost` is
    the chance that the mover gave away, and `influence` the same in expected Influence; when it is
    0, `better` is empty.
    """

    start: int
    end: int
    seat: str
    before: float
    after: float
    cost: float
    influence: float
    better: tuple[str, ...]


def moves_of(play: Playthrough) -> Iterator[tuple[int, int]]:
    """Where each of the seats' moves starts and ends among the steps."""
    start = 0
    for actor, steps in groupby(play.actors):
        end = start + len(list(steps))
        if actor != CHANCE:
            yield start, end
        start = end


def judge(state: State, start: int, steps: Sequence[str]) -> Verdict:
    """The move is judged on what its seat knew; the chances count both Agendas."""
    actor = state.decision.actor or ""
    seat = SEAT_INDEX[actor]
    known, evaluation = seen_by(state, seat), Evaluation(seen_by(state, seat))
    best = move_at(known, REVIEWER, Random(0))
    turns = Turns(evaluation, Budget(REVIEWER.steps, REVIEWER.seconds, thread_time), REVIEWER.beam)
    moves = [_whole(turns, known, move) for move in dict.fromkeys([tuple(steps), best])]
    values = Search(turns).values(known, moves)
    loss = round(max(SIGN[seat] * (values[-1] - values[0]), 0), 1)
    made, ideal = values[0], values[-1] if loss else values[0]
    secret = Evaluation(state).value(moves[0].state) - moves[0].value
    after = round(chance_of(made + secret, state), 4)
    if outcome := result(Playthrough(state).after(steps).state):
        after = {"orange": 1, "draw": 0.5, "blue": 0}[outcome.winner]
    return Verdict(
        start=start,
        end=start + len(steps),
        seat=actor,
        before=round(chance_of(ideal + secret, state), 4),
        after=after,
        cost=round(abs(chance_of(ideal, state) - chance_of(made, state)), 4),
        influence=loss,
        better=best if loss else (),
    )


def _whole(turns: Turns, state: State, move: tuple[str, ...]) -> Turn:
    return turns.after(Playthrough(state).after(move[:-1]).state, move[:-1], move[-1])
