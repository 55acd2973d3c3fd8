"""What can be wrong with a card set or a record. `wording.mistakes` words each code."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct


class Mistake(Struct, frozen=True):
    """`place` is for people, like `spoils[3] "Bone Crown"`; it is empty for the whole file.

    `path` leads to the value at fault, like `("spoils", 2, "name")`.
    """

    place: str
    code: str
    details: dict[str, Any] = {}
    path: tuple[str | int, ...] = ()


class BadDocument(ValueError):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes)

    @classmethod
    def because(cls, code: str, **details: object) -> "BadDocument":
        return cls([Mistake("", code, details)])
