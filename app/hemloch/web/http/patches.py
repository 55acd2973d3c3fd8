"""HTML for a page that holds most of it already. `patched` in swaps.js puts it together again.

A patch has an item for each piece: its text, or the number of an equal piece that the page has.
Each text takes the next number.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, TypeAlias
from zlib import crc32

import msgspec

Patch: TypeAlias = list[int | str]


class Held:
    """The pieces that a page holds, by their hashes."""

    def __init__(self, hashes: Iterable[int]) -> None:
        self._next = count()
        self._numbers = dict(zip(hashes, self._next, strict=False))

    def patch(self, pieces: Sequence[str], hashes: Sequence[int] = ()) -> Patch:
        numbers, hashes = self._numbers, hashes or list(map(hash, pieces))
        patch: list[Any] = list(map(numbers.get, hashes))
        for at in [at for at, number in enumerate(patch) if number is None]:
            patch[at] = numbers.get(hashes[at], pieces[at])
            if hashes[at] not in numbers:
                numbers[hashes[at]] = next(self._next)
        return patch


def tag_of(pieces: Sequence[str]) -> int:
    """What a page quotes to say which table it holds. Any server of one release gives the same.

    The first piece names the position, and the size of the rest tells one release from another.
    """
    return crc32(b"%b %d %d" % (pieces[0].encode(), len(pieces), sum(map(len, pieces))))


class Patcher:
    """Writes each of a stream's events of one name as a patch to the one before."""

    __slots__ = ("_hashes", "_name")

    def __init__(self, name: str) -> None:
        self._name, self._hashes = name.encode(), array("q")

    def event(self, pieces: Sequence[str]) -> bytes:
        hashes = list(map(hash, pieces))
        sent = {"tag": tag_of(pieces), "patch": Held(self._hashes).patch(pieces, hashes)}
        self._hashes = array("q", hashes)
        return b"event: %b\ndata: %b\n\n" % (self._name, msgspec.json.encode(sent))
