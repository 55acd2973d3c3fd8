from random import Random

import numpy as np
import pytest

import hemloch
from hemloch.engine import SEATS, Playthrough, apply, rival_of, setup_of, start
from hemloch.engine.cards import ITEMS, MINIONS
from hemloch.engine.view import board
from hemloch.environment import observations
from hemloch.environment.actions import CARDS, SPACES
from hemloch.environment.observations import DECISIONS, EFFECTS, HIGHEST, observation, parts_of
from tests.support.cardsets import random_card_set, random_match, random_setup

HOUSE = hemloch.house_card_set("house-2")


def states_of(play):
    state = start(play.state.setup)
    for step in play.steps:
        if (state := apply(state, step)).decision.actor != "chance":
            yield state


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("cards", [HOUSE, random_card_set(5)], ids=["house", "random"])
def test_the_rivals_agenda_never_changes_an_observation_and_the_own_one_does(cards, seat):
    own, rival = (f"player_{SEATS.index(it)}" for it in (seat, rival_of(seat)))
    envs = {}
    for other in cards.agendas[1:]:
        held = {seat: cards.agendas[0].id, rival_of(seat): other.id}
        env = envs[other.id] = hemloch.pettingzoo_env(cards, agendas=True, render_mode="ansi")
        env.reset(seed=1)
        steps = list(env.unwrapped._play.steps)
        steps[5:7] = [f"agenda {it} {held[it]}" for it in SEATS]
        env.unwrapped._play = Playthrough.of(setup_of(cards, agendas=True), steps)
    (first, *others), rng = envs.values(), Random(1)
    while True:
        for env in others:
            np.testing.assert_equal(env.observe(own), first.observe(own))
            assert (env.infos, env.agent_selection) == (first.infos, first.agent_selection)
            assert (env.observe(rival)["observation"] != first.observe(rival)["observation"]).any()
        if not (position := first.position()).to_act:
            break
        assert len({env.render() for env in envs.values()}) == 1
        if position.to_act == seat:
            assert {env.position().steps for env in others} == {position.steps}
        action = first.action_of(rng.choice(position.options))
        for env in envs.values():
            env.step(action)


def test_swapping_the_seats_swaps_the_observations():
    play = random_match(setup_of(HOUSE, agendas=True), 2)
    other = {"orange": "blue", "blue": "orange"}
    steps = [" ".join(other.get(word, word) for word in step.split()) for step in play.steps]
    steps[1:5] = [f"deal orange {card}" for card in play.until(5).state.cohorts[1]]
    steps[5:7] = steps[6], steps[5]
    mirrored = Playthrough.of(play.state.setup, steps)
    for state, mirror in zip(states_of(play), states_of(mirrored), strict=True):
        assert (observation(state, "orange") == observation(mirror, "blue")).all()


def listed(kinds, counts):
    return sorted(
        kind for kind, count in zip(kinds, counts, strict=True) for _ in range(int(count))
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_table_can_be_read_back(seed):
    setup = random_setup(seed)
    for state in list(states_of(random_match(setup, seed)))[::3]:
        vector, seen = observation(state, "blue"), board(state, ["blue"])
        parts = parts_of(vector)
        assert (vector <= HIGHEST).all()
        assert listed(setup.spoil, parts["spoils"]) == sorted(seen.spoils)
        assert listed(MINIONS, parts["cohort"]) == list(seen.blue.cohort)
        assert listed(DECISIONS, parts["decision"]) == ([seen.asking.do] if seen.asking else [])
        assert parts["nights"].sum(0).tolist() == [it.at_stake for it in seen.districts]
        assert parts["nights_to_come"].sum() == sum(it.markers for it in seen.nights_to_come)
        for whose, seat in enumerate(("blue", "orange")):
            assert parts["to_act"][whose] == (state.decision.actor == seat)
            assert parts["influence"][whose] == seen.houses[seat].influence.total
            assert listed(ITEMS, parts["face_up"][whose]) == list(seen.houses[seat].face_up)
            for row, district in enumerate(seen.districts):
                side = district.sides[seat]
                assert listed(CARDS, parts["cards"][whose, row]) == list(side.cards)
                assert listed(SPACES, parts["markers"][whose, row]) == list(side.markers)


def test_it_tells_how_far_a_move_has_come():
    data = HOUSE.to_data()
    for card in data["spoils"]:
        card |= {"minions": ["servitor"], "ability": [{"do": "mark", "where": "here"}] * 3}
    env = hemloch.pettingzoo_env(hemloch.CardSet.from_data(data))
    env.reset(seed=1)
    env.step(spoil := env.action_of(env.position().options[0]))
    env.step(env.action_of("play servitor boneyard"))
    for marks_to_follow in (2, 1, 0):
        parts = env.parts_of(env.last()[0])
        assert listed(DECISIONS, parts["decision"]) == ["mark"]
        assert listed(observations.SOURCES, parts["source"]) == ["spoil"]
        assert parts["source_spoil"].nonzero()[0].tolist() == [spoil - 1]
        assert listed(EFFECTS, parts["queued_effects"][0]) == ["mark"] * marks_to_follow
        for name in ("here", "queued_schemes", "triggered"):
            assert parts[name].tolist() == [0, 1, 0, 0]
        env.step(env.action_of(env.position().options[0]))
