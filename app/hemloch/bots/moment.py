"""Where a match stands in time, and what each District still has to give."""

from typing import Final

from msgspec import Struct

from hemloch.engine import State
from hemloch.engine.chance import nights_to_come
from hemloch.engine.night import DAWN, FIRST_SPECIAL
from hemloch.engine.setup import NIGHTS, NIGHTS_IN_A_WEEK

SIGN: Final = (1, -1)
"""Values are orange's lead: what is good for blue counts against it."""

STAGES: Final = NIGHTS + 2
"""Each Night has its own weights, and so have the Special Actions that end each Week."""


class Stake(Struct, frozen=True, gc=False):
    """A District's expected Markers and Seizures this Week, and its Markers in the next."""

    markers: float
    seizures: float
    later: float


class Moment(Struct, frozen=True, gc=False):
    """`mover` has the next turn and `closer` the Week's last. `left` runs from 1 down to 0."""

    stage: int
    turn: int
    mover: int
    closer: int
    week_left: float
    match_left: float
    stakes: tuple[Stake, ...]


def moment_of(state: State, turn: int) -> Moment:
    """The moment at which the state's Night reaches `turn`."""
    night, holder = len(state.nights) - 1, state.supremacy
    if turn == DAWN:
        night += 1
        # While the Night lasts, Supremacy has yet to pass.
        holder ^= bool(state.revealed and night % NIGHTS_IN_A_WEEK)
    week, night_of_week = divmod(night, NIGHTS_IN_A_WEEK)
    taken = turn % DAWN
    closing = night_of_week == NIGHTS_IN_A_WEEK - 1 and taken >= FIRST_SPECIAL
    return Moment(
        stage=night + week + closing,
        turn=turn,
        mover=(holder + taken) % 2,
        closer=(holder + night_of_week) % 2,
        week_left=1 - (night_of_week + taken / DAWN) / NIGHTS_IN_A_WEEK,
        match_left=1 - (night + taken / DAWN) / NIGHTS,
        stakes=stakes_in(state, week + 1),
    )


def stakes_in(state: State, week: int) -> tuple[Stake, ...]:
    """Each District's stake in Week 1 or 2, given the Night cards seen so far."""
    seen = state.nights[(week - 1) * NIGHTS_IN_A_WEEK :]
    unseen = nights_to_come(state.setup.nights, state.nights)
    this_week = (NIGHTS_IN_A_WEEK - len(seen)) / max(len(unseen), 1)
    stakes = []
    for district in state.setup.districts:
        sure = [night.markers for night in seen if night.district == district.id]
        maybe = [night.markers for night in unseen if night.district == district.id]
        stakes.append(
            Stake(
                markers=sum(sure) + this_week * sum(maybe),
                seizures=len(sure) + this_week * len(maybe),
                later=(1 - this_week) * sum(maybe),
            )
        )
    return tuple(stakes)
