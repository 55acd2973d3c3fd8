"""Players' names, of which no two may be taken for each other."""

import unicodedata
from functools import cache
from typing import Final, NamedTuple

from confusable_homoglyphs.utils import load

from hemloch.model.refusal import Refusal
from hemloch.model.typed import NAME_LENGTH, clean
from hemloch.text import folded

FORMER_PLAYER: Final = "(deleted)"
_GUEST: Final = " (guest)"
_BLANK_LETTERS: Final = "\u115f\u1160\u2800"


class Likeness(NamedTuple):
    """Two names are the same if either part is: `key` has no case or accents, and `look` has one
    letter for all that look alike."""

    key: str
    look: str

    @classmethod
    def of(cls, name: str) -> "Likeness":
        plain = unicodedata.normalize("NFKD", name).translate(_prototypes())
        # "I" looks like "l", and is "i" in another case.
        look = folded(folded(plain).translate(_prototypes())).replace("i", "l")
        return cls(folded(name), "".join(filter(_shows, look)))


def own_name(typed: str) -> str:
    """As a player may take it. Brackets are kept for what the server says of a name."""
    name = clean(typed, "name")
    if {"(", ")"} & set(Likeness.of(name).look):
        raise Refusal("bad-name")
    return name


def as_guest(name: str) -> str:
    """For someone who plays under a name that is another's."""
    return name[: NAME_LENGTH - len(_GUEST)] + _GUEST


def _shows(char: str) -> bool:
    return char not in _BLANK_LETTERS and not unicodedata.category(char).startswith(
        ("Z", "Mn", "C")
    )


@cache
def _prototypes() -> dict[int, str]:
    """Unicode's table of confusables. The library lists each pair both ways, so the prototype is
    the one with more look-alikes."""
    alike = {char: [it["c"] for it in some] for char, some in load("confusables.json").items()}
    pairs = [(char, some[0]) for char, some in alike.items() if len(some) == 1]
    table = {
        char.strip("\u200e"): other.strip("\u200e")
        for char, other in pairs
        if len(alike[other]) > 1 or len(other.strip("\u200e")) > 1 or other < char
    }
    return {ord(char): other for char, other in table.items() if len(char) == 1}
