"""A number for each step that a seat can take. Trained agents rely on it, so it only ever grows."""

from functools import lru_cache
from itertools import product
from math import prod
from typing import Final

from hemloch.engine import CardSet, Seat, rival_of
from hemloch.engine.cards import ITEMS, LEADER, MINIONS

CARDS: Final = (*MINIONS, LEADER)
SPACES: Final = tuple(f"{column}{row}" for row in "12345" for column in "abcde")

SIZES: Final = {
    "spoil": 10,
    "district": 4,
    "whose": 2,
    "minion": len(MINIONS),
    "card": len(CARDS),
    "item": len(ITEMS),
    "space": len(SPACES),
}
WORDS_AFTER: Final[dict[str, tuple[str, ...]]] = {
    "pass": (),
    "spoil": ("spoil",),
    "play": ("card", "district"),
    "deploy": ("minion", "district"),
    "recruit": ("minion",),
    "withdraw": ("minion", "district"),
    "move": ("whose", "minion", "district", "district"),
    "discard": ("whose", "card", "district"),
    "swap": ("minion", "district", "minion"),
    "take": ("item",),
    "use": ("item",),
    "ready": ("item",),
    "steal": ("item",),
    "mark": ("district", "space"),
    "unmark": ("district", "space"),
    "shift": ("district", "space", "space"),
}
ACTIONS: Final = sum(prod(SIZES[word] for word in words) for words in WORDS_AFTER.values())


@lru_cache(maxsize=32)
def steps_by_action(cards: CardSet, seat: Seat) -> tuple[str, ...]:
    """Cards go by their place in the set, and seats by whose they are, so every set shares it."""
    choices = {
        "spoil": tuple(card.id for card in cards.spoils),
        "district": tuple(card.id for card in cards.districts),
        "whose": (seat, rival_of(seat)),
        "minion": MINIONS,
        "card": CARDS,
        "item": ITEMS,
        "space": SPACES,
    }
    return tuple(
        " ".join((verb, *chosen))
        for verb, words in WORDS_AFTER.items()
        for chosen in product(*(choices[word] for word in words))
    )


@lru_cache(maxsize=32)
def actions_by_step(cards: CardSet, seat: Seat) -> dict[str, int]:
    return {step: action for action, step in enumerate(steps_by_action(cards, seat))}
