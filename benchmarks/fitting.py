"""Fit a network by self-play: `python -m benchmarks.fitting FILE --cards my-set.toml`.

It goes on from the network in FILE, if there is one, and rewrites it after each round. Without
`--cards` it fits the network for any set, on random sets and on variations of the house cards.
"""

import argparse
from collections import deque
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Final

import msgspec
from msgspec.structs import replace

from benchmarks.learning import INPUTS, Experience, Learner
from benchmarks.variations import varied
from hemloch.bots.encoding import state_bytes
from hemloch.bots.goals import seen_by
from hemloch.bots.kernel import kernel
from hemloch.bots.network import Network
from hemloch.bots.search import Search, load_state
from hemloch.cli.files import read_cards
from hemloch.engine import CHANCE, CardSet, Setup, State, apply, setup_of, start
from hemloch.engine.chance import draw
from hemloch.formats.shipped import SHIPPED, shipped_cards

_STEPS: Final = 3_000
_BLUR: Final = 0.3
_WHIMS: Final = 0.06
"""The share of turns that are picked at random, so that poor positions are known as such."""


def describe(before: State, after: State, network: Network) -> bytes:
    """The `description` of kernel/kernel.c, for a state that follows `before` in one Night."""
    load_state(kernel(), before, network)
    kernel().write("outcome", state_bytes(after))
    kernel().call("describe_outcome")
    return kernel().read("description", 4 * (3 + INPUTS))


def self_play(setup: Setup, network: Network, rng: Random) -> Experience:
    """One match. Both seats know one of the Agendas, or both, as the positions in a search do."""
    state, descriptions, regrets = start(setup), [], []
    viewer = rng.choice((0, 1, 0, 1, None))
    while state.decision.actor:
        if state.decision.actor == CHANCE:
            state = apply(state, draw(state.decision, rng.randrange))
            continue
        before = state = state if viewer is None else seen_by(state, viewer)
        if len(state.spoils) == len(state.revealed) > 0:
            descriptions.append(describe(state, state, network))
            regrets.append(0.0)
        ideas = Search(_STEPS, network=network).ideas(state, beam=1)
        if state.at_weeks_end:
            turn = ideas[0]
        elif rng.random() < _WHIMS:
            turn = rng.choice(ideas)
        else:
            turn = max(ideas[:8], key=lambda idea: idea.merit + rng.gauss(0, _BLUR))
        for step in turn.steps:
            state = apply(state, step)
        if before.at_weeks_end:
            continue
        sign = 1 if before.decision.actor == "orange" else -1
        regrets[-1] = sign * (ideas[0].merit - turn.merit)
        descriptions.append(describe(before, state, network))
        regrets.append(0.0)
        if state.in_seizure and state.week == 2:
            break
    return Experience.of(descriptions, regrets)


def any_cards(rng: Random) -> CardSet:
    if rng.random() < 0.5:
        return varied(shipped_cards(rng.choice(SHIPPED)), rng, changes=rng.randint(0, 12))
    cards: CardSet = import_module("tests.support.cardsets").random_card_set(rng.getrandbits(48))
    return cards


def mixed_setup(cards: CardSet, rng: Random) -> Setup:
    """The default options half the time."""
    if rng.random() < 0.5:
        return setup_of(cards)
    backs = [district.id for district in cards.districts if rng.random() < 0.5]
    return setup_of(cards, backs, agendas=rng.random() < 0.8)


def fit(
    file: Path,
    fitted_to: CardSet | None,
    cards: Callable[[Random], CardSet],
    rounds: int,
    matches: int,
    rate: float,
) -> None:
    begun = msgspec.msgpack.decode(file.read_bytes(), type=Network) if file.exists() else None
    learner, rng = Learner(begun), Random(begun.weights if begun else 0)
    recent: deque[Experience] = deque(maxlen=6)
    network = replace(learner.network(None), cards=fitted_to)
    for number in range(1, rounds + 1):
        played = [self_play(mixed_setup(cards(rng), rng), network, rng) for _ in range(matches)]
        recent.append(Experience.joined(played))
        seen = Experience.joined(list(recent))
        errors = [learner.learn(seen, rate) for _ in range(1 if len(recent) > 3 else 2)]
        network = learner.network(fitted_to)
        file.write_bytes(msgspec.msgpack.encode(network))
        print(f"round {number}: off by {errors[0]:.3f} Influence", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--cards", metavar="FILE")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--matches", type=int, default=1000, help="in a round")
    parser.add_argument("--rate", type=float, default=0.002, help="of learning")
    arguments = parser.parse_args()
    cards = read_cards(arguments.cards) if arguments.cards else None
    fit(
        arguments.file,
        cards,
        lambda rng: cards or any_cards(rng),
        arguments.rounds,
        arguments.matches,
        arguments.rate,
    )


if __name__ == "__main__":
    main()
