"""Finding matches."""

import re
from functools import partial
from typing import Final, TypeAlias
from urllib.parse import unquote

from msgspec import Struct
from sqlalchemy import Connection

from hemloch.model.ending import OPEN, Status
from hemloch.model.match import MATCH_ID, Mode, Summary
from hemloch.model.refusal import Refusal
from hemloch.model.typed import require_one_of
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.paging import PAGE_SIZE, Page, key_from, page_of
from hemloch.storage import faults, listing
from hemloch.text import folded, tidy

STATUSES: Final = tuple(Status)
DAMAGED: Final = "damaged"
MODES: Final = tuple(Mode)
_WORDS: Final = 12
_ID: Final = re.compile(rf"(?<![a-z0-9]){MATCH_ID.pattern}(?![a-z0-9])")
_SPAN: Final = re.compile(r"([0-9]{1,6}) ?([smhd])")
_UNIT_SECONDS: Final = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Wanted(Struct, frozen=True):
    """As typed. `text` is an id, a link or parts of names; `idle` is like `10m`, `2h` or `7d`."""

    text: str = ""
    status: str = ""
    mode: str = ""
    idle: str = ""


Found: TypeAlias = tuple[Summary, str | None]
"""A match, and what verification last found wrong with it."""


def ids_in(text: str) -> list[str]:
    """Whatever could be a match's id in a link or a message, in any letter case."""
    return _ID.findall(folded(tidy(unquote(text))))[:_WORDS]


async def identify(runtime: Runtime, text: str) -> str | None:
    """The id of the stored match that an id or a link names."""
    rows = await runtime.db.read(partial(listing.with_ids, ids=ids_in(text)))
    return rows[0].id if rows else None


async def find(
    runtime: Runtime, wanted: Wanted, before: str = "", size: int = PAGE_SIZE
) -> Page[Found]:
    """Newest first. An id or a link gives its match whatever the filters say."""
    criteria, key = _criteria(wanted), key_from(before)

    def read(connection: Connection) -> list[Found]:
        rows = listing.with_ids(connection, ids_in(wanted.text))
        rows = rows or listing.newest(connection, criteria, key, size + 1)
        flagged = faults.of(connection, [row.id for row in rows])
        return [(row, flagged.get(row.id)) for row in rows]

    return page_of(await runtime.db.read(read), size, lambda it: (it[0].created_at, it[0].id))


def _criteria(wanted: Wanted) -> listing.Criteria:
    status = _one_of("status", wanted.status, (*STATUSES, DAMAGED))
    mode, idle_since = _one_of("mode", wanted.mode, MODES), _idle_since(wanted.idle)
    statuses: tuple[str, ...] = ()
    if status in STATUSES:
        statuses = (status,)
    elif idle_since:
        statuses = OPEN
    elif mode:
        statuses = STATUSES
    words = tuple(folded(tidy(wanted.text[:500])).split()[:_WORDS])
    return listing.Criteria(words, statuses, mode, idle_since, damaged=status == DAMAGED)


def _one_of(what: str, text: str, known: tuple[str, ...]) -> str:
    if word := text.strip().lower():
        require_one_of(what, word, known)
    return word


def _idle_since(text: str) -> int | None:
    if not text.strip():
        return None
    if span := _SPAN.fullmatch(text.strip().lower()):
        return max(1, now() - 1000 * int(span[1]) * _UNIT_SECONDS[span[2]])
    raise Refusal("bad-option/idle")
