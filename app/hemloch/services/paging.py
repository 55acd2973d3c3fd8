"""Pages of a list that runs newest first. A page starts at a key, so a late one costs no more."""

import re
from collections.abc import Callable, Sequence
from typing import Final, Generic, TypeAlias, TypeVar

from msgspec import Struct

from hemloch.model.refusal import Refusal

T = TypeVar("T")
Key: TypeAlias = tuple[int, str]

PAGE_SIZE: Final = 50
_KEY: Final = re.compile(r"([0-9]{1,15})-([\w-]{1,64})", re.ASCII)


class Page(Struct, Generic[T], frozen=True):
    """`older` is where the next page starts, or empty on the last."""

    items: Sequence[T]
    older: str


def key_from(text: str) -> Key | None:
    if not text:
        return None
    if found := _KEY.fullmatch(text):
        return int(found[1]), found[2]
    raise Refusal("malformed/before")


def key_text(key: Key) -> str:
    return "{}-{}".format(*key)


def page_of(found: Sequence[T], size: int, key: Callable[[T], Key]) -> Page[T]:
    """`found` has more than `size` items if another page follows."""
    older = key_text(key(found[size - 1])) if len(found) > size else ""
    return Page(found[:size], older)
