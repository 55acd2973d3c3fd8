"""Helpers for plain text, for every layer: cleaning input, and formatting numbers and lists."""

import ipaddress
import re
import unicodedata
from collections.abc import Iterable
from typing import Final, Literal
from urllib.parse import urlsplit

from babel import Locale
from babel.lists import format_list

ENGLISH: Final = Locale("en", "GB")
SENTENCE_ENDS: Final = ".,;:!?…)]}>*'\"’”»«。、 "

_WHOLE_NUMBER: Final = re.compile(r"[-+]?[0-9]{1,30}")
# Several scripts and many emoji need the two joiners, and flags need the tag characters.
_KEPT_INVISIBLES: Final = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))
_PRIVATE_DOMAINS: Final = (
    ".localhost",
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".fritz.box",
)
_PLURALS: Final = {
    "Hero": "Heroes",
    "Ally": "Allies",
    "Fight Die": "Fight Dice",
    "match": "matches",
}


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def tidy(text: str) -> str:
    """One line, without control, invisible or direction-changing characters."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in _KEPT_INVISIBLES or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return one_line("".join(kept))


def is_blank(line: str) -> bool:
    return all(unicodedata.category(char).startswith(("Z", "M", "Cf")) for char in line)


def search_form(text: str) -> str:
    """The form in which names are searched: no letter case and no accents."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def printable(text: str) -> str:
    """Someone's text, made safe to put in a message on a terminal, a log or a page."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, most: int = 60) -> str:
    return f'"{printable(text[:most])}{"…" if len(text) > most else ""}"'


def link_candidates(received: str) -> list[str]:
    """What a link's last part may have been before a messaging app changed it.

    Apps append the punctuation that follows a link, and cut off a trailing `-` or `_`.
    """
    bare = received.strip().rstrip(SENTENCE_ENDS)
    return [bare + cut for cut in ("", "-", "_", "--", "-_", "_-", "__")]


def is_local_url(url: str) -> bool:
    """Whether an address means "this machine", and so is no use on any other."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def is_private_url(url: str) -> bool:
    """Whether an address is one that only this machine or its own network knows."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_PRIVATE_DOMAINS)


def whole_number(text: str, least: int = 0, most: int = 10**30) -> int | None:
    """None unless the text is a number in that range, in the digits 0 to 9."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text) and least <= int(text) <= most else None


def file_size(size: int) -> str:
    """For a host, in English."""
    if size >= 1000**3:
        return f"{size / 1000**3:,.1f} GB"
    return f"{size / 1000**2:.{1 if size < 10 * 1000**2 else 0}f} MB"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def join_list(
    parts: Iterable[object], style: Literal["standard", "or"] = "standard", locale: Locale = ENGLISH
) -> str:
    return format_list([str(part) for part in parts], style, locale)


def plural(count: int, noun: str) -> str:
    """The count with its noun, in English only: for the companions and the terminal."""
    return f"{count} {noun if count == 1 else _PLURALS.get(noun, f'{noun}s')}"
