"""Players' names, and whether two of them could be mistaken for each other."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from confusable_homoglyphs.utils import load

from hemloch.engine import Seat
from hemloch.formats.bot_mark import BOT_MARK
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import BLANK_LETTERS, NAME_LENGTH, clean_text
from hemloch.text import search_form, tidy

DELETED_NAME: Final = "(deleted)"
_GUEST: Final = " (guest)"
_LIKE_BOT_MARK: Final = re.compile(r"\W*\(\W*bot\W*\)")
_STROKES: Final = frozenset("il|")
_ACCENTED: Final = ("LATIN", "GREEK", "CYRILLIC")
_POINTED: Final = ("ARABIC", "HEBREW", "SYRIAC")
"""The scripts whose vowel marks may be written or left out."""


class NameKeys(NamedTuple):
    """The two keys that a name is indexed by: `key` drops case and accents, and `look` is the
    skeleton, which merges look-alike letters. `are_same` compares names that share either.
    """

    key: str
    look: str

    @classmethod
    def of(cls, name: str) -> "NameKeys":
        return cls(search_form(name), _skeleton(name))


def are_same(one: str, other: str) -> bool:
    """They differ only in case, accents, spaces, or letters that look alike."""
    if search_form(one) != search_form(other):
        strokes = zip(_strokes(one), _strokes(other), strict=False)
        if _skeleton(one) != _skeleton(other) or not all(ours & theirs for ours, theirs in strokes):
            return False
    return _spelling_marks(one) == _spelling_marks(other)


def clean_player_name(typed: str) -> str:
    """Parentheses are refused, so that nobody can imitate "(guest)", "(deleted)" or "(BOT)"."""
    name = clean_text(typed, "name")
    if {"(", ")"} & set(NameKeys.of(name).look):
        raise Refusal("bad-name")
    return name


def clean_guest_name(typed: str) -> str:
    """A name that begins like a bot's loses its parentheses, and is marked as a guest's."""
    name = clean_text(typed, "name")
    if not _LIKE_BOT_MARK.match(_skeleton(name)):
        return name
    bare = "".join(" " if {"(", ")"} & set(_skeleton(it)) else it for it in name)
    return with_guest_suffix(tidy(bare))


def without_typed_mark(name: str) -> str:
    """A bot's name may be typed or pasted as it is shown."""
    mark, _, rest = tidy(name).partition(" ")
    return rest if mark.upper() == BOT_MARK.strip() else name


def is_deleted(match: Match, seat: Seat) -> bool:
    """Whether the seat's owner is deleted. The name cannot tell, as a guest may type any."""
    held = any(it.seat == seat for it in match.credentials)
    return match.mode == Mode.REMOTE and match.names[seat] == DELETED_NAME and not held


def with_guest_suffix(name: str) -> str:
    """For a guest who has typed a registered player's name."""
    return name[: NAME_LENGTH - len(_GUEST)] + _GUEST


def _skeleton(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).translate(_prototypes())
    # "I" looks like "l", and is "i" in another case.
    look = search_form(search_form(plain).translate(_prototypes())).replace("i", "l")
    return "".join(filter(_is_visible, look))


def _strokes(name: str) -> Iterator[set[str]]:
    """What each "l" of the skeleton can be read as. "I" is an "i" or a bare stroke, and "l" is an
    "L" or a bare stroke, so "I" and "L" have nothing in common.
    """
    for char in unicodedata.normalize("NFKD", name):
        letter = search_form(search_form(char).translate(_prototypes()))
        bare = "|" * ("l" in char.translate(_prototypes()))
        yield from [(set(letter + bare) & _STROKES) or set(_STROKES)] * _skeleton(char).count("l")


def _spelling_marks(name: str) -> set[tuple[int, str]]:
    """The marks that are no accents but make another letter or sound, such as a Devanagari vowel,
    a Thai tone or the dots of an Arabic letter. Each comes with its skeleton index."""
    found: set[tuple[int, str]] = set()
    place, script = 0, ""
    for char in unicodedata.normalize("NFKD", name):
        words = re.split("[ -]", unicodedata.name(char, ""))
        is_mark = unicodedata.category(char).startswith("M")
        script = words[0] if char.isalpha() else script
        place += len(_skeleton(char))
        written = script in words and not (is_mark and script in _POINTED)
        if written and script not in _ACCENTED:
            pieces = char.translate(_prototypes())
            found |= {(place, it) for it in pieces if unicodedata.category(it) == "Mn"}
    return found


def _is_visible(char: str) -> bool:
    category = unicodedata.category(char)
    return char not in BLANK_LETTERS and not category.startswith(("Z", "Mn", "C"))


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
