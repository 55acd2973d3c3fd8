import copy
import doctest
import json
import re
import subprocess
import sys
from math import prod
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import hemloch
from hemloch.engine import SEATS
from hemloch.environment.actions import ACTIONS, SIZES, WORDS_AFTER
from hemloch.environment.observations import LAYOUT
from tests.support.cardsets import by_hand_data, random_card_set
from tests.support.server import ROOT

HOUSE = hemloch.house_card_set("house-2")
MANUAL = ROOT / "docs" / "pettingzoo.md"


def started(cards=HOUSE, seed=1, **options):
    env = hemloch.pettingzoo_env(cards, **options)
    env.reset(seed=seed)
    return env


def play_on(env, seed=1):
    """Random steps to the end. Gives each agent's reward."""
    rng, rewards = Random(seed), {}
    for agent in env.agent_iter():
        observed, rewards[agent], over, _, _ = env.last()
        env.step(None if over else rng.choice(observed["action_mask"].nonzero()[0].tolist()))
    return rewards


# Only PettingZoo 1.24 gives these two. It dislikes a dict with a mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cards", [None, HOUSE, random_card_set(1)], ids=["default", "2", "random"])
def test_it_passes_pettingzoos_own_tests(cards):
    def make(**options):
        return hemloch.pettingzoo_env(cards, agendas=cards is not None, **options)

    api_test(make())
    seed_test(make)
    render_test(make)


@pytest.mark.parametrize("seed", range(12))
def test_the_mask_is_the_engines_options_and_the_waiting_seat_has_none(seed):
    env, rng = started(random_card_set(seed), seed, agendas=seed % 3 > 0), Random(seed)
    while (position := env.position()).to_act:
        assert env.agent_selection == f"player_{SEATS.index(position.to_act)}"
        for agent in env.agents:
            observed = env.observe(agent)
            actions = observed["action_mask"].nonzero()[0].tolist()
            offered = position.options if agent == env.agent_selection else ()
            assert sorted(map(env.step_of, actions)) == sorted(offered)
            assert env.observation_space(agent).contains(observed)
            assert (env.infos[agent], env.rewards[agent]) == ({}, 0)
        env.step(env.action_of(step := rng.choice(position.options)))
        assert env.position().steps[len(position.steps)] == step
    assert not any(env.observe(agent)["action_mask"].any() for agent in env.agents)


def test_every_set_shares_one_numbering_from_the_actors_side():
    for cards in (HOUSE, random_card_set(3)):
        env, data = hemloch.pettingzoo_env(cards), cards.to_data()
        first, last = data["districts"][0]["id"], data["districts"][3]["id"]
        for seat, rival in (SEATS, SEATS[::-1]):
            steps = [env.step_of(action, seat) for action in range(ACTIONS)]
            assert [env.action_of(step, seat) for step in steps] == list(range(ACTIONS))
            assert [steps[it] for it in (0, 10, 285, 340, 498, 3196)] == [
                "pass",
                f"spoil {data['spoils'][9]['id']}",
                f"discard {seat} alchemist {first}",
                f"discard {rival} leader {last}",
                f"mark {first} b1",
                f"shift {last} e5 e5",
            ]


def test_the_winner_gets_one_and_the_loser_minus_one():
    winners = set()
    for seed in range(6):
        env = started(seed=seed, agendas=True)
        rewards = play_on(env, seed)
        winners.add(winner := env.position().result["winner"])
        sign = {"orange": 1, "draw": 0, "blue": -1}[winner]
        assert (rewards, env.agents) == ({"player_0": sign, "player_1": -sign}, [])
    assert winners >= set(SEATS)


def test_a_draw_rewards_nobody():
    data = HOUSE.to_data()
    for card in data["spoils"]:
        card |= {"minions": ["masqued"], "leader": "", "ability": [{"do": "ready"}]}
    data["supply"] |= {"masqued": 0, "servitor": 0}
    for card in data["districts"]:
        card["front"]["grid"], card["nights"] = ["##"], [1, 1]
    env = started(hemloch.CardSet.from_data(data))
    while (position := env.position()).to_act:
        env.step(env.action_of("pass" if "pass" in position.options else position.options[0]))
    assert position.result["winner"] == "draw"
    assert play_on(env) == {"player_0": 0, "player_1": 0}


def test_an_illegal_action_loses_at_once_and_the_next_match_is_whole():
    env = started()
    culprit, before = env.agent_selection, env.position().steps
    with pytest.raises(AssertionError, match="not in action space"):
        env.step(ACTIONS)
    assert env.position().steps == before
    env.step(env.action_of("pass"))
    assert not env.observe(culprit)["action_mask"].any()
    assert play_on(env) == dict.fromkeys(env.possible_agents, 0) | {culprit: -1}
    env.reset(seed=1)
    assert sorted(play_on(env).values()) == [-1, 1]


def test_a_seed_fixes_the_deals_that_follow_and_a_copy_plays_on_alone():
    def deals(seed):
        env = started(seed=seed)
        first = env.position().steps
        env.reset()
        return first, env.position().steps

    assert deals(1) == deals(np.int64(1)) != deals(2)
    assert len({*deals(1), *deals(-1)}) == 4
    env = started()
    play_on(twin := copy.deepcopy(env.unwrapped))
    assert env.position().to_act
    play_on(env)
    assert env.position().steps == twin.position().steps


def test_the_next_deal_is_the_same_however_a_match_ends():
    following = set()
    for end in (play_on, lambda env: env.step(env.action_of("pass")), lambda env: None):
        end(env := started())
        env.reset()
        following.add(env.position().steps)
    assert len(following) == 1


def test_a_position_is_observed_as_in_the_environment():
    env = started(agendas=True)
    np.testing.assert_equal(env.observation_of(env.position()), env.last()[0])


def test_the_rendering_is_a_spectators():
    env = started(agendas=True, render_mode="ansi")
    assert re.match(r"Week 1, Night 1; \w+ holds Supremacy\nSpoils: \w", env.render())
    assert not any(card.id in env.render() for card in HOUSE.agendas)
    play_on(env)
    assert env.position().result["winner"] in env.render().splitlines()[-1]


def test_a_mistake_is_named():
    fresh, env = hemloch.pettingzoo_env(), started()
    by_hand = hemloch.read_card_set(json.dumps(by_hand_data()))
    for mistake, told in (
        (lambda: hemloch.pettingzoo_env("house-2"), "must be a CardSet"),
        (lambda: hemloch.pettingzoo_env(by_hand), "by hand"),
        (lambda: hemloch.pettingzoo_env(render_mode="rgb_array"), "ansi, human or None"),
        (fresh.position, "before reset"),
        (lambda: fresh.step_of(0), "before reset"),
        (lambda: env.step_of(-1), "from 0 to 3196"),
        (lambda: env.step_of(0, "player_0"), "orange, blue or None"),
        (lambda: env.action_of("supremacy blue"), "not a step that a seat can take"),
        (lambda: env.observation_of(hemloch.Position()), "other cards"),
        (lambda: env.observation_of(hemloch.Position(HOUSE)), "no seat is to act"),
    ):
        with pytest.raises((TypeError, ValueError), match=told):
            mistake()


@pytest.mark.slow
def test_the_extra_is_needed_only_when_it_is_used():
    program = """
import sys, hemloch, hemloch.cli.main
assert not {"numpy", "gymnasium", "pettingzoo"} & set(sys.modules)
sys.modules["gymnasium"] = None
hemloch.pettingzoo_env()
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stderr.endswith('run: pip install -c constraints.txt ".[pettingzoo]"\n')


def test_the_manuals_examples_run_and_its_tables_are_the_real_layout():
    outcome = doctest.testfile(str(MANUAL), module_relative=False)
    assert outcome.attempted and not outcome.failed
    rows = re.findall(r"^\| (\d+) \| `(\w+)(.*?)` \| (.*?) \|", MANUAL.read_text("utf-8"), re.M)
    expected, first = [], 0
    for verb, words in WORDS_AFTER.items():
        count = prod(SIZES[word] for word in words)
        expected.append((str(first), verb, "".join(f" {it.upper()}" for it in words), str(count)))
        first += count
    first = 0
    for name, (shape, _) in LAYOUT.items():
        expected.append((str(first), name, "", " × ".join(map(str, shape))))
        first += prod(shape)
    assert rows == expected
