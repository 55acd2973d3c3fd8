"""The projected score, against worked examples and against the engine playing the Seizures."""

import random

import pytest
from msgspec.structs import replace

from hemloch.engine import SEATS, BySeat, apply, parse, setup_of, start
from hemloch.engine.game import run_to_decision
from hemloch.engine.grid import BIT, neighbours
from hemloch.engine.influence import influence
from hemloch.engine.mutable import MutableState
from hemloch.engine.projection import Projection, projected
from hemloch.engine.seats import NOBODY
from hemloch.engine.state import Task
from hemloch.engine.view import board
from hemloch.formats.shipped import default_cards
from tests.support.positions import WEEK, special_action

TWICE = ("boneyard 1", "alleys 1", "boneyard 2", "spires 1")


def random_match(seed):
    rng, cards = random.Random(seed), default_cards()
    backs = [it.id for it in cards.districts if rng.random() < 0.5]
    state = start(setup_of(cards, backs, agendas=True))
    while not state.over:
        yield state
        state = apply(state, rng.choice(state.decision.options))
    yield state


def by_the_stated_rule(state):
    seat_index, at = state.task.seat_index, 2 * state.here
    taken = state.markers[at] | state.markers[at + 1]
    empty = state.setup.districts[state.here].spaces & ~taken

    def rank(option):
        alone = apply(replace(state, pending=state.pending[:1]), option)
        beside = neighbours(BIT[parse(option).space]) & empty
        return -influence(alone, seat_index).markers, -beside.bit_count(), option

    return min(state.decision.options, key=rank)


def seized_now(state):
    """The state after the engine has played the Week's Seizures out."""
    table = MutableState(state)
    if not state.in_seizure:
        table.nights, table.pending = state.weeks_nights, (Task("seizure", NOBODY),)
        run_to_decision(table)
    state = table.freeze()
    while state.in_seizure:
        state = apply(state, by_the_stated_rule(state))
    return state


def markers_held(state, seat_index):
    return state.placed(seat_index) + state.support[seat_index]


@pytest.mark.parametrize("seed", range(12))
def test_the_projection_is_what_the_engine_gives_by_the_stated_rule(seed):
    for state in random_match(seed):
        between_weeks = not state.nights or (state.task.do == "night" and len(state.nights) == 4)
        settled = state.over or between_weeks or state.task.do == "cull"
        then = state if settled else seized_now(state)
        assert projected(state, SEATS).values() == tuple(
            Projection(markers_held(then, it) - markers_held(state, it), influence(then, it).total)
            for it in (0, 1)
        )


def test_a_leader_earns_at_each_seizure_of_its_district_even_when_it_loses():
    state = special_action(
        nights=TWICE[:3],
        orange={"boneyard": "leader"},
        blue={"boneyard": "masqued masqued", "alleys": "ghoul"},
    )
    assert [it.markers for it in projected(state, ()).values()] == [2, 4]


def test_two_empty_sides_both_earn_and_a_pair_scores_four():
    state = special_action(nights=["boneyard 2"])
    assert projected(state, ()) == BySeat(Projection(2, 4), Projection(2, 4))


@pytest.mark.parametrize(("supremacy", "earned"), [("orange", [1, 0]), ("blue", [0, 1])])
def test_the_last_supporting_marker_goes_to_the_supremacy_holder(supremacy, earned):
    state = special_action(nights=["boneyard 2"], supremacy=supremacy, blue={"support": 23})
    district = state.setup.district["boneyard"]
    markers = [0] * 8
    markers[2 * district.row] = district.spaces
    full = replace(state, markers=tuple(markers))
    assert [it.markers for it in projected(full, ()).values()] == earned


def test_an_agenda_counts_only_for_one_who_may_see_it():
    agenda, goal = next(
        (agenda, goal)
        for agenda in default_cards().agendas
        for goal in agenda.goals
        if goal.need == "majority"
    )
    table = {"nights": [it for it in WEEK if it.startswith(goal.district)]}
    plain = special_action(orange={goal.district: "ghoul"}, **table)
    state = special_action(orange={goal.district: "ghoul", "agenda": agenda.id}, **table)
    assert board(state, ["orange"]).projected.orange == Projection(1, 1 + goal.influence)
    assert board(state, ["blue"]).projected == board(plain, SEATS).projected
    assert board(state, []).projected.orange == Projection(1, 1)
