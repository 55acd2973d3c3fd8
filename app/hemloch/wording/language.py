"""The current language, and the translation calls that Babel extracts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, Final, Literal, ParamSpec, TypeAlias, TypeVar

from babel import Locale
from babel.numbers import format_decimal, format_percent

from hemloch import text
from hemloch.wording.phrases import Phrase, forms_of, phrase_from

P = ParamSpec("P")
T = TypeVar("T")
Formatters: TypeAlias = Mapping[str, Callable[[Any], object]]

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
_language: Final = ContextVar("language", default=ENGLISH)

current_language: Final = _language.get
"""Any cache of translated text needs this in its key."""


@contextmanager
def use_language(language: Language) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def _(message: str, /, **parts: object) -> str:
    return _fill(current_language().catalogue.gettext(message), parts)


def ngettext(singular: str, plural: str, count: int, /, **parts: object) -> str:
    message = current_language().catalogue.ngettext(singular, plural, count)
    return _fill(message, {"count": count, **parts})


def cached_in_language(function: Callable[P, T]) -> Callable[P, T]:
    """For words that every preview of a pick asks for. The arguments must be hashable."""

    @lru_cache(maxsize=2048)
    def cached(_language: Language, /, *given: Any, **named: Any) -> T:
        return function(*given, **named)

    @wraps(function)
    def in_current_language(*given: P.args, **named: P.kwargs) -> T:
        return cached(current_language(), *given, **named)  # type: ignore[arg-type]

    return in_current_language


def N_(message: str) -> str:
    """Mark a message that `_` is given later."""
    return message


def card_name(name: str) -> str:
    """A card's or a set's name: translated if it is a shipped one, and else as it was typed."""
    translated = current_language().catalogue.pgettext(CARD_NAME, name)
    return name if translated == name else phrase_from(translated, {})


def number(value: float) -> str:
    """To one decimal place at most."""
    grouped = abs(value) >= _GROUPED_FROM
    return format_decimal(value, "#,##0.#", current_language().locale, group_separator=grouped)


def percent(share: int) -> str:
    return format_percent(share / 100, locale=current_language().locale)


def as_phrase(part: object) -> Phrase:
    """A placeholder's value as a Phrase, so that a translation may ask for any grammatical form."""
    if isinstance(part, Phrase):
        return part
    if isinstance(part, float) or (isinstance(part, int) and abs(part) >= _GROUPED_FROM):
        return Phrase(number(part))
    return Phrase(str(part))


def _fill(message: str, parts: Mapping[str, object]) -> str:
    if current_language() is ENGLISH:
        return message.format_map(parts)
    return phrase_from(message, {name: as_phrase(part) for name, part in parts.items()})


def translate(message: str, details: Mapping[str, Any], formatters: Formatters) -> str:
    """Translate a message, passing each detail through the formatter of its name, if any."""
    parts = {key: formatters[key](it) if key in formatters else it for key, it in details.items()}
    return _(message, **parts)


def join_list(parts: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """Join as "a, b and c". The result has every grammatical form that any of its parts has."""
    listed, locale = list(parts), current_language().locale
    forms = {
        form: text.join_list([format(as_phrase(it), form) for it in listed], style, locale)
        for form in forms_of(listed)
    }
    plain = text.join_list(listed, style, locale)
    return Phrase(plain, forms) if forms else plain
