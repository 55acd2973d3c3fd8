"""The one cache of what macros and messages render."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Final

from hemloch.wording.language import current_language

_KEPT: Final = 5000
"""For all macros, messages and languages together, so that adding any takes no more memory."""


def cached(render: Callable[..., str], /, *given: Hashable, **named: Hashable) -> str:
    """For what seldom changes between renders."""
    # A Markup equals its text, but is not escaped like it, so the key has the types too.
    variant = current_language(), *map(type, (*given, *named.values()))
    return cached_as(variant, render, *given, **named)


@lru_cache(_KEPT)
def cached_as(variant: Hashable, render: Callable[..., str], /, *given: Any, **named: Any) -> str:
    """`variant` is all else that the result depends on, which is at least the language."""
    return render(*given, **named)
