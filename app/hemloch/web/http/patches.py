"""HTML for a page that holds most of it already. `patched` in swaps.js puts it together again.

A patch has an item for each line: its text, or the number of an equal line that the page has.
Each text takes the next number.
"""

from array import array
from collections.abc import Sequence
from typing import TypeAlias
from zlib import crc32

import msgspec

Patch: TypeAlias = list[int | str]


class Held:
    """The lines that a page holds, by their hashes."""

    def __init__(self, hashes: Sequence[int] = ()) -> None:
        self._numbers, self._count = dict(zip(hashes, range(len(hashes)), strict=True)), len(hashes)

    @classmethod
    def of(cls, html: str) -> "Held":
        return cls(list(map(hash, html.split("\n"))))

    def patch(self, lines: Sequence[str]) -> Patch:
        numbers = self._numbers
        patch: Patch = []
        for line in lines:
            if (number := numbers.get(key := hash(line))) is None:
                numbers[key] = self._count
                self._count += 1
            patch.append(line if number is None else number)
        return patch


def tag_of(html: str) -> int:
    """What a page quotes to say that it holds this very text."""
    return crc32(html.encode())


class Patcher:
    """Writes each of a stream's events of one name as a patch to the one before."""

    __slots__ = ("_hashes", "_name")

    def __init__(self, name: str) -> None:
        self._name, self._hashes = name.encode(), array("q")

    def event(self, html: str) -> bytes:
        lines = html.split("\n")
        sent = {"tag": tag_of(html), "patch": Held(self._hashes).patch(lines)}
        self._hashes = array("q", map(hash, lines))
        return b"event: %b\ndata: %b\n\n" % (self._name, msgspec.json.encode(sent))
