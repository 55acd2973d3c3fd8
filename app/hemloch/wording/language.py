"""The language being spoken, and the calls that Babel looks for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, Final, Literal, TypeAlias

from babel import Locale
from babel.numbers import format_decimal, format_percent

from hemloch import text
from hemloch.wording.phrases import Phrase, forms_of, phrase_from

Wordings: TypeAlias = Mapping[str, Callable[[Any], object]]

CARD_NAME: Final = "card name"
"""The context of the shipped cards' names in a catalogue."""

_GROUPED_FROM: Final = 10_000  # so that a rating stays four plain digits


@dataclass(frozen=True, eq=False)
class Language:
    """`code` is as in `lang` and Accept-Language, like `pt-BR`."""

    code: str
    locale: Locale
    catalogue: NullTranslations


ENGLISH: Final = Language("en", text.ENGLISH, NullTranslations())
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
    return _filled(spoken().catalogue.gettext(message), parts)


def pgettext(context: str, message: str, /, **parts: object) -> str:
    """For English words that mean different things in different places."""
    return _filled(spoken().catalogue.pgettext(context, message), parts)


def ngettext(singular: str, plural: str, count: int, /, **parts: object) -> str:
    return _filled(spoken().catalogue.ngettext(singular, plural, count), {"count": count, **parts})


def N_(message: str) -> str:
    """Mark a message that `_` is given later."""
    return message


def printed(name: str) -> str:
    """A card's or a set's name: translated if it is a shipped one, and else as it was typed."""
    said = spoken().catalogue.pgettext(CARD_NAME, name)
    return name if said == name else phrase_from(said, {})


def number(value: float) -> str:
    """To one decimal place at most."""
    grouped = abs(value) >= _GROUPED_FROM
    return format_decimal(value, "#,##0.#", spoken().locale, group_separator=grouped)


def percent(share: int) -> str:
    return format_percent(share / 100, locale=spoken().locale)


def inflectable(part: object) -> Phrase:
    """What fills a placeholder of a translation, which may ask it for any form."""
    if isinstance(part, Phrase):
        return part
    if isinstance(part, float) or (isinstance(part, int) and abs(part) >= _GROUPED_FROM):
        return Phrase(number(part))
    return Phrase(str(part))


def _filled(message: str, parts: Mapping[str, object]) -> str:
    if spoken() is ENGLISH:
        return message.format_map(parts)
    return phrase_from(message, {name: inflectable(part) for name, part in parts.items()})


def in_words(message: str, details: Mapping[str, Any], wordings: Wordings) -> str:
    """A marked message, with each detail put into words by the function of its name, if any."""
    parts = {key: wordings[key](it) if key in wordings else it for key, it in details.items()}
    return _(message, **parts)


def joined(parts: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """The list has every form that any of its parts has."""
    listed, locale = list(parts), spoken().locale
    forms = {
        form: text.listed([format(inflectable(it), form) for it in listed], style, locale)
        for form in forms_of(listed)
    }
    plain = text.listed(listed, style, locale)
    return Phrase(plain, forms) if forms else plain
