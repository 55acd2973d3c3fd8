"""Reads values as people type them, and notes every mistake with its place.

A value that is wrong or missing reads as a blank, so that checking can go on.
"""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from app.formats.text import quoted

LONGEST_ID: Final = 40
LONGEST_NAME: Final = 80
MOST_MISTAKES: Final = 200
ID: Final = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
MISSING: Final = object()

_WHOLE_NUMBER: Final = re.compile(r"([+-]?[0-9]{1,9})(?:\.0)?")
_FLAGS: Final = {"true": True, "yes": True, "false": False, "no": False}
_TURNS_TEXT: Final = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# A list that is far too long is a mistake already, so its tail need not be read.
_ENTRIES_READ: Final = 60


class TooManyMistakes(Exception):
    pass


def keyword(text: str) -> str:
    """Letter case and stray spaces make no difference to a keyword."""
    return " ".join(text.split()).lower()


def described(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value) if not abs(value) >= 10**12 else "a huge number"
        case list() | tuple():
            return "a list"
        case dict():
            return "a table"
        case None:
            return "null"
    return f"a {type(value).__name__}"


def either(words: Sequence[str], joint: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def nearest(word: str, known: Collection[str]) -> str | None:
    close = difflib.get_close_matches(word[: 2 * LONGEST_ID], known, n=1)
    return close[0] if close else None


def advice(word: str, known: Collection[str]) -> str:
    if close := nearest(word, known):
        return f'did you mean "{close}"?'
    return f"use {either([quoted(option) for option in known])}"


def tidy_name(text: str) -> str:
    """Raises ValueError, with what is wrong, if the text cannot be shown as a name."""
    if len(text) > 10 * LONGEST_NAME:
        raise ValueError(f"is longer than {LONGEST_NAME} characters")
    for char in text.strip():
        if char in _TURNS_TEXT or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"):
            raise ValueError(f"has the unprintable character U+{ord(char):04X}")
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > LONGEST_NAME:
        raise ValueError(f"is longer than {LONGEST_NAME} characters")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise ValueError("is blank")
    return name


@dataclass(frozen=True, slots=True)
class Field:
    """The value under `key` in the table at `place`."""

    value: object
    key: str
    place: str
    mistakes: list[str]

    @property
    def title(self) -> str:
        """The key, and the name on the card if this is one."""
        name = self.peek("name")
        named = self.key and isinstance(name, str)
        return f"{self.key} {quoted(str(name).strip())}" if named else self.key

    @property
    def inside(self) -> "Field":
        """This table, as the place of the mistakes within it."""
        joint = ", " if self.place.endswith('"') else "." if self.place else ""
        return Field(self.value, "", f"{self.place}{joint}{self.title}", self.mistakes)

    @property
    def given(self) -> bool:
        return self.value is not MISSING and self.value is not None and self.value != ""

    def note(self, mistake: str) -> None:
        if len(self.mistakes) >= MOST_MISTAKES:
            raise TooManyMistakes
        self.mistakes.append(f"{self.place}: {mistake}" if self.place else mistake)

    def expected(self, what: str) -> None:
        # A missing key is noted by its table.
        if self.value is not MISSING:
            self.note(f"{self.key} must be {what}, not {described(self.value)}")

    def word(self, noun: str, known: Collection[str]) -> str:
        if not isinstance(self.value, str):
            self.expected(either([quoted(word) for word in known]))
        elif (word := keyword(self.value)) in known:
            return word
        else:
            self.note(f"unknown {noun} {quoted(self.value)}; {advice(word, known)}")
        return ""

    def number(self, least: int, most: int) -> int:
        value = self.value
        if isinstance(value, str) and (digits := _WHOLE_NUMBER.fullmatch(value.strip())):
            value = int(digits[1])
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is int and least <= value <= most:
            return value
        self.expected(f"a whole number from {least} to {most}" if least < most else str(least))
        return least

    def flag(self) -> bool:
        """False if left out."""
        if isinstance(self.value, bool):
            return self.value
        if isinstance(self.value, str) and keyword(self.value) in _FLAGS:
            return _FLAGS[keyword(self.value)]
        if self.value is not None:
            self.expected("true or false")
        return False

    def name(self) -> str:
        if not isinstance(self.value, str):
            self.expected("text in quotes")
            return ""
        try:
            return tidy_name(self.value)
        except ValueError as fault:
            self.note(f"{self.key} {fault}")
            return ""

    def id(self) -> str:
        if not isinstance(self.value, str):
            self.expected("text in quotes")
            return ""
        word = keyword(self.value)
        if len(word) > LONGEST_ID:
            self.note(f"id {quoted(self.value)} is longer than {LONGEST_ID} characters")
        elif ID.fullmatch(word):
            return word
        else:
            plain = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
            slug = "-".join(re.findall("[a-z0-9]+", plain.replace("'", "").lower()))
            self.note(
                f"id {quoted(self.value)} must be words of a to z and 0 to 9, joined by hyphens"
                + (f'; did you mean "{slug}"?' if slug else "")
            )
        return ""

    def entries(self, least: int, most: int) -> Iterator["Field"]:
        """A list's entries, counted from 1 as a person would."""
        if not isinstance(self.value, list | tuple):
            self.expected("a list in square brackets")
            return
        if not least <= len(self.value) <= most:
            wanted = f"exactly {least}" if least == most else f"{least} to {most}"
            self.note(f"{self.key} must have {wanted} entries, not {len(self.value)}")
        for number, value in enumerate(self.value[:_ENTRIES_READ], 1):
            yield Field(value, f"{self.key}[{number}]", self.place, self.mistakes)

    def peek(self, key: str) -> object:
        """A value of this table, unchecked."""
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return next((v for k, v in pairs if isinstance(k, str) and keyword(k) == key), MISSING)

    def table(
        self, required: Sequence[str], optional: Sequence[str] = (), *, open_ended: bool = False
    ) -> dict[str, "Field"]:
        """A field for each key. Any other key is a mistake, unless the table is `open_ended`."""
        inside = self.inside
        found: dict[str, object] = {}
        if isinstance(self.value, dict):
            found = inside._known(self.value, (*required, *optional), open_ended)
            for key in required:
                if key not in found:
                    inside.note(f'missing key "{key}"')
        else:
            self.expected(f"a table with {either(required, 'and')}")
        return {
            key: Field(found.get(key, MISSING), key, inside.place, self.mistakes)
            for key in (*required, *optional)
        }

    def _known(
        self, table: dict[object, object], keys: Sequence[str], open_ended: bool
    ) -> dict[str, object]:
        found: dict[str, object] = {}
        spelt: dict[str, str] = {}
        strays = []
        for written, value in table.items():
            written = written if isinstance(written, str) else described(written)
            key = keyword(written)
            if key in found:
                self.note(
                    f"the key {quoted(spelt[key])} is also written {quoted(written)};"
                    " keep to one spelling"
                )
            elif key in keys:
                found[key], spelt[key] = value, written
            elif not open_ended:
                strays.append((written, value))
        for written, value in strays:
            self.note(f"unknown key {quoted(written)}; {advice(keyword(written), keys)}")
            # One slip is one mistake: the key that was meant is not also missing.
            if meant := nearest(keyword(written), keys):
                found.setdefault(meant, value)
        return found
