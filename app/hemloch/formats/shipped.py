"""The card sets that come with the program."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Final

from hemloch.engine import CardSet

HOUSE: Final = "house-1"


def house_text() -> str:
    """The house set's file, comments included."""
    return files("hemloch.formats").joinpath(f"{HOUSE}.toml").read_text(encoding="utf-8")


@cache
def house_cards() -> CardSet:
    return CardSet.from_data(tomllib.loads(house_text()))
