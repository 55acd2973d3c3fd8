"""A step's parts. Options, logs and records hold steps as text, and only this module splits one."""

from functools import lru_cache
from typing import Any, Final

from msgspec import Struct

from hemloch.text import whole_number

FORMS: Final[dict[str, tuple[str, ...]]] = {
    "supremacy": ("seat",),
    "deal": ("seat", "minion"),
    "agenda": ("seat", "agenda"),
    "night": ("district", "markers"),
    "reveal": ("spoil",),
    "spoil": ("spoil",),
    "play": ("minion", "district"),
    "deploy": ("minion", "district"),
    "recruit": ("minion",),
    "withdraw": ("minion", "district"),
    "move": ("seat", "minion", "district", "to_district"),
    "discard": ("seat", "minion", "district"),
    "take": ("item",),
    "use": ("item",),
    "ready": ("item",),
    "mark": ("district", "space"),
    "shift": ("district", "space", "to_space"),
    "pass": (),
}


class Step(Struct, frozen=True, gc=False, cache_hash=True):
    """A part that the verb has no use for, or that the text stops short of, is empty."""

    text: str
    verb: str
    seat: str = ""
    minion: str = ""
    item: str = ""
    spoil: str = ""
    agenda: str = ""
    district: str = ""
    to_district: str = ""
    space: str = ""
    to_space: str = ""
    markers: int = 0

    @property
    def stem(self) -> str:
        """The text without its last word."""
        return self.text.rpartition(" ")[0]


def words_of(text: str) -> list[str]:
    return text.split(" ")


@lru_cache(maxsize=8192)
def parse(text: str) -> Step:
    """It checks nothing: a step is valid if it is among the options."""
    verb, *words = words_of(text)
    parts: dict[str, Any] = dict(zip(FORMS.get(verb, ()), words, strict=False))
    parts["markers"] = whole_number(parts.get("markers", "")) or 0
    return Step(text, verb, **parts)
