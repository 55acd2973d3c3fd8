"""Reads the effects of a Spoil, Scheme or Item."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import msgspec

from hemloch.engine.cards import ITEMS, NEIGHBOURING, Effect
from hemloch.formats.fields import Field, keyword, surely_meant
from hemloch.formats.vocabulary import (
    EFFECT_KEYS,
    LONGEST_TEXT,
    OPTIONAL_KEYS,
    SCOPE_KEYS,
    keys_of_format_2,
    words_for,
)

_NOT_ONE_DISTRICT: Final = ("", "anywhere", "elsewhere", NEIGHBOURING)
_UNKNOWN: Final = {"whose": "owner", **dict.fromkeys(SCOPE_KEYS, "scope")}


class Known(NamedTuple):
    """What the rest of the set says that an effect depends on."""

    format: int
    districts: Sequence[str]


def effects_in(field: Field, known: Known, has_here: bool = True) -> tuple[Effect, ...]:
    return tuple(_effect(entry, known, has_here) for entry in field.entries(1, 4))


def _effect(field: Field, known: Known, has_here: bool) -> Effect:
    written = field.peek("do")
    do = _meant(field, keyword(written)) if isinstance(written, str) else None
    if do is None:
        # Which keys belong is anyone's guess, so they are left alone.
        verb = field.fields(("do",), open_ended=True)["do"]
        verb.expected("unknown-effect", effects=tuple(EFFECT_KEYS))
        return Effect("")
    keys = field.fields(("do", *EFFECT_KEYS[do]), OPTIONAL_KEYS.get(do, ()))
    said: dict[str, Any] = {"do": keys["do"].word("effect", EFFECT_KEYS)}
    for key in (*EFFECT_KEYS[do], *OPTIONAL_KEYS.get(do, ())):
        if key in EFFECT_KEYS[do] or keys[key].given:
            said[key] = _value(keys[key], known, has_here)
    if said.get("minion") == "any" and do in OPTIONAL_KEYS:
        del said["minion"]
    if do == "move" and said["from"] == said["to"] and said["to"] not in _NOT_ONE_DISTRICT:
        keys["to"].note("here-to-here", value=said["to"])
    for key in keys_of_format_2(said) if known.format < 2 else ():
        keys[key].expected("needs-format-2")
    return msgspec.convert(said, Effect)


def _meant(effect: Field, word: str) -> str | None:
    """The effect, even if misspelt, provided that the keys beside it bear the guess out."""
    do = surely_meant(word, EFFECT_KEYS)
    if do is None or do == word or not isinstance(effect.value, dict):
        return do
    keys = {keyword(str(key)) for key in effect.value} - {"do", *OPTIONAL_KEYS.get(do, ())}
    return do if keys == set(EFFECT_KEYS[do]) else None


def _value(field: Field, known: Known, has_here: bool) -> str | bool | tuple[str, ...]:
    key = field.key
    if key == "leaders":
        return field.flag()
    if key == "text":
        return field.text(LONGEST_TEXT)
    if key == "item" and isinstance(field.value, list | tuple):
        listed = {entry.word("item", ITEMS) for entry in field.entries(1, len(ITEMS))}
        items = tuple(item for item in ITEMS if item in listed)
        return "any" if items == ITEMS else items[0] if len(items) == 1 else items
    districts = list(filter(None, known.districts))
    word = field.word(_UNKNOWN.get(key, key), words_for(key, districts))
    if word and word not in words_for(key, districts, has_here):
        field.note("no-here", value=word)
        return ""
    return word
