"""Small random changes to a card set, of the kind that a designer would try."""

from copy import deepcopy
from random import Random
from typing import Any, Final

from hemloch.engine import CardSet
from hemloch.engine.cards import DEALT, ITEMS

_EFFECTS: Final[tuple[dict[str, Any], ...]] = (
    *({"do": "take", "item": item} for item in (*ITEMS, "any")),
    {"do": "ready"},
    {"do": "support"},
    {"do": "recruit", "minion": "any"},
    {"do": "play", "minion": "servitor", "where": "elsewhere"},
    {"do": "play", "minion": "any", "where": "here"},
    {"do": "deploy", "where": "anywhere"},
    {"do": "withdraw", "where": "anywhere"},
    {"do": "move", "whose": "own", "from": "anywhere", "to": "anywhere"},
    {"do": "move", "whose": "rival", "from": "here", "to": "elsewhere"},
    {"do": "discard", "whose": "rival", "where": "here"},
    {"do": "discard", "whose": "own", "where": "anywhere"},
    {"do": "mark", "where": "here"},
    {"do": "shift", "whose": "own", "where": "anywhere"},
    {"do": "shift", "whose": "rival", "where": "here"},
    {"do": "unmark", "whose": "rival", "where": "here"},
    {"do": "unmark", "whose": "either", "where": "anywhere"},
    {"do": "swap", "where": "anywhere"},
    {"do": "steal", "item": "any"},
)


def varied(cards: CardSet, rng: Random, changes: int) -> CardSet:
    data = cards.to_data()
    faces = [district[side] for district in data["districts"] for side in ("front", "back")]
    abilities = [it["ability"] for it in data["spoils"]] + [face["scheme"] for face in faces]
    for _ in range(changes):
        roll = rng.random()
        if roll < 0.7:
            _change(rng.choice(abilities), _EFFECTS, rng)
        elif roll < 0.8:
            anywhere = tuple(it for it in _EFFECTS if not {"here", "elsewhere"} & {*it.values()})
            _change(data["items"][rng.choice(ITEMS)], anywhere, rng)
        elif roll < 0.9:
            rng.choice(faces)["schemer"] = rng.choice(DEALT)
        else:
            rng.choice(data["districts"])["nights"] = [rng.randint(1, 2), rng.randint(2, 3)]
    return CardSet.from_data(data)


def _change(
    ability: list[dict[str, Any]], effects: tuple[dict[str, Any], ...], rng: Random
) -> None:
    """Drop an effect, add one, or do both."""
    if len(ability) > 1 or rng.random() < 0.6:
        del ability[rng.randrange(len(ability))]
    if not ability or rng.random() < 0.6:
        ability.append(deepcopy(rng.choice(effects)))
