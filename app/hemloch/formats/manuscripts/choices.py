"""What the editor offers for each key of an effect."""

from itertools import combinations
from typing import Final

from hemloch.engine.cards import ITEMS
from hemloch.formats.manuscripts.parts import PLACES, Part, Sort
from hemloch.formats.vocabulary import EFFECT_KEYS, OPTIONAL_KEYS, words_for

TEXT: Final = "text"
"""The one key that is typed, and not chosen."""
_PAIRS: Final = tuple(map(" ".join, combinations(ITEMS, 2)))
_USUAL: Final = {"item": "any", "minion": "any", "where": "here", "from": "here", "to": "elsewhere"}
_AIMED_AT_THE_RIVAL: Final = ("discard", "unmark")


def choices_for(part: Part, do: str) -> dict[str, tuple[str, ...]]:
    """By key, in the order of asking. An empty word leaves its key out."""
    optional = OPTIONAL_KEYS.get(do, ())
    keys = (*EFFECT_KEYS.get(do, ()), *optional)
    asked = sorted(keys, key=lambda key: {"whose": 0, "minion": 1}.get(key, 2))
    return {key: _words(part, key, key in optional) for key in asked}


def _words(part: Part, key: str, optional: bool) -> tuple[str, ...]:
    if key in (TEXT, "leaders"):
        return ("", "true") if key == "leaders" else ()
    words = words_for(key, PLACES, has_here=part.sort != Sort.ITEM)
    if optional:
        return ("", *(word for word in words if word != "any"))
    return (*words, *_PAIRS) if key == "item" else words


def first_choices(part: Part, do: str) -> dict[str, str]:
    """Those of an effect that has just been chosen, which then has no mistake but a blank text."""
    usual = {**_USUAL, "whose": "rival" if do in _AIMED_AT_THE_RIVAL else "own"}
    return {
        key: usual[key] if usual.get(key) in words and words[0] else words[0]
        for key, words in choices_for(part, do).items()
        if words
    }
