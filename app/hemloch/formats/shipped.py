"""The card sets that come with the program."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Final

from hemloch.engine import CardSet

DEFAULT_SET: Final = "house-1"
"""What a program gets unless it names a set."""

NEWEST_SET: Final = "house-2"
"""The one that the pages offer."""

SHIPPED: Final = (NEWEST_SET, DEFAULT_SET)


def shipped_text(id_: str) -> str:
    """A set's file, comments included."""
    return files("hemloch.formats").joinpath(f"{id_}.toml").read_text(encoding="utf-8")


@cache
def shipped_cards(id_: str) -> CardSet:
    return CardSet.from_data(tomllib.loads(shipped_text(id_)))


def is_shipped(cards: CardSet) -> bool:
    return cards.id in SHIPPED and cards == shipped_cards(cards.id)


def default_cards() -> CardSet:
    return shipped_cards(DEFAULT_SET)
