"""The table's macros, each behind a cache."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Final, TypeAlias

from hemloch.web.http.rendering import templates
from hemloch.wording.language import Language

Pieces: TypeAlias = list[str]

_FILES: Final = ("board", "city", "clock", "dock", "drawers", "house", "pieces", "story", "table")
_KEPT: Final = 2048


class Macros:
    """An attribute for each macro. Its arguments must be hashable, and none may be Markup."""

    def __init__(self) -> None:
        for file in _FILES:
            for name, macro in vars(templates.get_template(f"table/{file}.html").module).items():
                if callable(macro):
                    setattr(self, name, _cached(macro))

    def __getattr__(self, name: str) -> Callable[..., str]:
        raise AttributeError(f"templates/table has no macro {name}")


def _cached(macro: Callable[..., str]) -> Callable[..., str]:
    return lru_cache(_KEPT)(lambda *arguments: str(macro(*arguments)))


@cache
def macros_in(language: Language) -> Macros:
    return Macros()
