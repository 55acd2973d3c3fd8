"""The earlier states of a user set that its owner can compare with, or go back to."""

from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hemloch.formats.editor.editing import without_change_marks
from hemloch.formats.editor.parts import SetDraft
from hemloch.model.credentials import digest

VERSIONS_KEPT: Final = 5
"""Of the tested ones, and as many again of those that going back put aside."""


class SetVersion(Struct, frozen=True):
    """`id` follows from the cards, and `number` counts a set's versions for its owner.

    The first is always kept. Its `origin` is the name of what the set was started from, or a house
    set's id, or empty if neither is known. `at` is when the version was last tested, or if it never
    was, last put aside.
    """

    id: str
    number: int
    set_draft: SetDraft
    origin: str | None
    tested: bool
    at: int


def version_id(set_draft: SetDraft) -> str:
    return digest(msgspec.json.encode(without_change_marks(set_draft), order="sorted").decode())[
        :16
    ]


def with_version(
    kept: Sequence[SetVersion], set_draft: SetDraft, tested: bool, at: int
) -> list[SetVersion]:
    """What is kept once this draft is. Both lists have the latest first."""
    id_ = version_id(set_draft)
    if same := next((it for it in kept if it.id == id_), None):
        latest = same if same.tested and not tested else replace(same, tested=tested, at=at)
    else:
        number = max((it.number for it in kept), default=0) + 1
        latest = SetVersion(id_, number, set_draft, None, tested, at)
    every = [latest, *(it for it in kept if it.id != id_)]
    alike = [it for it in every if it.origin is None and it.tested == latest.tested]
    return [it for it in every if it not in alike[VERSIONS_KEPT:]]
