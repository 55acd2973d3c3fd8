"""Reviews a move: what it was worth, and what would have been better."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import tanh
from typing import Final

from msgspec import Struct

from hemloch.bots.analysis import ANALYST, Judgement, judge
from hemloch.bots.goals import seen_by
from hemloch.bots.kernel import kernel
from hemloch.bots.network import network_for
from hemloch.bots.search import Search
from hemloch.engine import CHANCE, Playthrough, Seat, State, result
from hemloch.engine.night import DAWN, turn_of
from hemloch.engine.seats import SEAT_INDEX

_LAST_SEIZURES_SPREAD: Final = 0.4


class Verdict(Struct, frozen=True):
    """The review of the move that is `steps[start:end]` of a match.

    `before` and `after` are orange's chances with the best move and with the one made, and
    `lead_before` and `lead_after` are orange's expected final lead; all four count both Agendas.
    `cost` is the chance that the mover gave away. `judgement` is on what the mover knew.
    """

    start: int
    end: int
    seat: Seat
    before: float
    after: float
    cost: float
    lead_before: float
    lead_after: float
    judgement: Judgement

    @property
    def influence(self) -> float:
        """The expected Influence that the mover gave away, however little."""
        return self.judgement.cost

    @property
    def is_mistake(self) -> bool:
        """Whether it gave away more than the reviewer's error."""
        return not self.judgement.good

    @property
    def better(self) -> tuple[str, ...]:
        """The best move, if the one made is a mistake."""
        return self.judgement.best.steps if self.is_mistake else ()


def move_spans(play: Playthrough) -> Iterator[tuple[int, int]]:
    """Where each of the seats' moves starts and ends among the steps."""
    start = 0
    for actor, steps in groupby(play.actors):
        end = start + len(list(steps))
        if actor != CHANCE:
            yield start, end
        start = end


def review_move(state: State, start: int, steps: Sequence[str]) -> Verdict:
    """The move is judged as the study board would, so that the two agree."""
    actor = state.seat_to_act
    known, sign = seen_by(state, SEAT_INDEX[actor]), 1 if actor == "orange" else -1
    judgement = judge(state, steps, ANALYST.reduced(kernel().slowdown))
    played = Playthrough(state).after(steps).state
    search = Search(steps=0)
    secret = sign * (search.static_merit(state, played) - search.static_merit(known, played))
    made, ideal = sign * judgement.tried.lead, sign * judgement.best.lead
    after = round(win_chance(made + secret, state), 4)
    if outcome := result(played):
        after = {"orange": 1, "draw": 0.5, "blue": 0}[outcome.winner]
    return Verdict(
        start=start,
        end=start + len(steps),
        seat=actor,
        before=round(win_chance(ideal + secret, state), 4),
        after=after,
        cost=round(abs(win_chance(ideal, state) - win_chance(made, state)), 4),
        lead_before=round(ideal + secret, 1),
        lead_after=round(made + secret, 1),
        judgement=judgement,
    )


def win_chance(lead: float, state: State) -> float:
    """How often an expected lead becomes a win, from the state's turn of the match."""
    spreads = (*network_for(state.setup.cards).spreads, _LAST_SEIZURES_SPREAD)
    spread = spreads[(len(state.nights) - 1) * DAWN + turn_of(state)]
    return (1 + tanh(lead / max(spread, _LAST_SEIZURES_SPREAD) / 2)) / 2
