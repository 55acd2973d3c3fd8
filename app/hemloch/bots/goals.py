"""Agendas, as far as a seat knows them."""

from collections.abc import Sequence
from math import tanh
from typing import TypeAlias

from msgspec.structs import replace

from hemloch.bots.moment import SIGN, Moment
from hemloch.engine import State
from hemloch.engine.cards import Goal
from hemloch.engine.grid import largest_group
from hemloch.engine.influence import progress
from hemloch.engine.mutable import MutableState, put

Hopes: TypeAlias = list[tuple[int, Goal, float]]
"""A seat, a goal that it may have, and what meeting it would add to orange's lead on average."""


def seen_by(state: State, seat: int) -> State:
    """The state without the rival's Agenda, which is all that a seat cannot work out (R17)."""
    return replace(state, agendas=put(state.agendas, 1 - seat, ""))


def hopes_in(state: State) -> Hopes:
    """An Agenda that the state does not name is any of the others, each as likely."""
    hopes: Hopes = []
    if state.setup.agendas:
        unknown = [id_ for id_ in state.setup.agenda if id_ not in state.agendas]
        for seat, held in enumerate(state.agendas):
            possible = [held] if held else unknown
            hopes += [
                (seat, goal, SIGN[seat] * goal.influence / len(possible))
                for id_ in possible
                for goal in state.setup.agenda[id_].goals
            ]
    return hopes


def fulfilled(hopes: Hopes, state: State) -> float:
    """What the goals add to orange's lead at the end."""
    total = 0.0
    for seat, goal, worth in hopes:
        have, need = progress(state, seat, goal)
        total += worth * (have >= need)
    return total


def expected(hopes: Hopes, state: MutableState, moment: Moment, earned: Sequence[float]) -> float:
    """What the goals are likely to add. `earned` forecasts the count of each `state.markers`."""
    total, left = 0.0, moment.match_left
    doubt = 0.3 + 2.5 * left
    for seat, goal, worth in hopes:
        if goal.need == "majority":
            at = 2 * state.setup.district[goal.district].row
            spare = earned[at + seat] - earned[at + 1 - seat] - 1
        elif goal.need == "districts":
            spare = 2 * (sum([min(count, 1) for count in earned[seat::2]]) - goal.count)
        elif goal.need == "group":
            count, markers = max(zip(earned[seat::2], state.markers[seat::2], strict=True))
            spare = count - markers.bit_count() + largest_group(markers) - goal.count
        elif goal.need == "cohort":
            spare = len(state.cohorts[seat]) + 6 * left - goal.count
        else:
            spare = len(set(state.face_up[seat])) + left - goal.count
        total += worth * (1 + tanh((spare + 0.5) / doubt)) / 2
    return total
