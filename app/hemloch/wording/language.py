"""The language being spoken, and the calls that Babel looks for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, Final, Literal, TypeAlias

from babel import Locale

from hemloch import text

Wordings: TypeAlias = Mapping[str, Callable[[Any], object]]


@dataclass(frozen=True, eq=False)
class Language:
    locale: Locale
    catalogue: NullTranslations


ENGLISH: Final = Language(text.ENGLISH, NullTranslations())
_spoken: Final = ContextVar("language", default=ENGLISH)

spoken: Final = _spoken.get
"""The language now. It belongs in the key of any cache of words."""


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def _(message: str, /, **parts: object) -> str:
    return spoken().catalogue.gettext(message).format_map(parts)


def ngettext(singular: str, plural: str, count: int, /, **parts: object) -> str:
    return spoken().catalogue.ngettext(singular, plural, count).format(count=count, **parts)


def N_(message: str) -> str:
    """Mark a message that `_` is given later."""
    return message


def in_words(message: str, details: Mapping[str, Any], wordings: Wordings) -> str:
    """A marked message, with each detail put into words by the function of its name, if any."""
    return _(message, **{key: wordings.get(key, str)(it) for key, it in details.items()})


def joined(parts: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    return text.listed(parts, style, spoken().locale)
