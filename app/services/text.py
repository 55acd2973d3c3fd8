"""Names, chat and other text that people type."""

import unicodedata
from typing import Final

from app.services.refusal import Refusal

NAME_LENGTH: Final = 40
CHAT_LENGTH: Final = 500

# Several scripts and many emoji need the two joiners, and flags need the tag characters.
_KEPT_FORMATS: Final = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))
_BLANK_LETTERS: Final = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def tidy(text: str) -> str:
    """One line, without control, invisible or direction-changing characters."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in _KEPT_FORMATS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def clean(text: str, what: str, longest: int) -> str:
    """`tidy`, refusing text that is too long or shows nothing. `what` is like "name"."""
    if len(text) > 4 * longest or len(line := tidy(text)) > longest:
        raise Refusal(422, "too-long", f"The {what} is too long: at most {longest} characters.")
    if all(
        c in _BLANK_LETTERS or unicodedata.category(c)[0] in "ZM" or c in _KEPT_FORMATS
        for c in line
    ):
        raise Refusal(422, "empty", f"The {what} is empty.")
    return line


def clean_name(text: str) -> str:
    return clean(text, "name", NAME_LENGTH)


def folded(text: str) -> str:
    """The form in which names are searched: no letter case and no accents."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))
