"""Finding matches."""

import re
from functools import partial
from typing import Final
from urllib.parse import unquote

from msgspec import Struct
from sqlalchemy import Connection

from app.services import keys
from app.services.admin.paging import PAGE_SIZE, Page, key_from, page_of
from app.services.core import Core
from app.services.match import OPEN
from app.services.refusal import Refusal
from app.services.seating import MODES as PLAYED_MODES
from app.services.text import folded, tidy
from app.storage import faults, listing
from app.storage.rows import MatchRow

STATUSES: Final = (*OPEN, "finished", "closed")
DAMAGED: Final = "damaged"
MODES: Final = (*PLAYED_MODES, "companion")
_WORDS: Final = 12
_ID: Final = re.compile(rf"(?<![a-z0-9]){keys.MATCH_ID.pattern}(?![a-z0-9])")
_SPAN: Final = re.compile(r"([0-9]{1,6}) ?([smhd])")
_UNIT_SECONDS: Final = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Search(Struct, frozen=True):
    """As typed. `text` is an id, a link or parts of names; `idle` is like `10m`, `2h` or `7d`."""

    text: str = ""
    status: str = ""
    mode: str = ""
    idle: str = ""


class Listed(Struct, frozen=True):
    """`fault` is what verification last found wrong."""

    row: MatchRow
    fault: str | None


def ids_in(text: str) -> list[str]:
    """Whatever could be a match's id in a link or a message, in any letter case."""
    return _ID.findall(folded(tidy(unquote(text))))[:_WORDS]


async def identify(core: Core, text: str) -> str | None:
    """The id of the stored match that an id or a link names."""
    rows = await core.db.read(partial(listing.with_ids, ids=ids_in(text)))
    return rows[0].id if rows else None


async def find(core: Core, search: Search, before: str = "", size: int = PAGE_SIZE) -> Page[Listed]:
    """Newest first. An id or a link gives its match whatever the filters say."""
    criteria, key = _criteria(search), key_from(before)

    def read(connection: Connection) -> list[Listed]:
        rows = listing.with_ids(connection, ids_in(search.text))
        rows = rows or listing.newest(connection, criteria, key, size + 1)
        flagged = faults.of(connection, [row.id for row in rows])
        return [Listed(row, flagged.get(row.id)) for row in rows]

    return page_of(await core.db.read(read), size, lambda it: (it.row.created_at, it.row.id))


def _criteria(search: Search) -> listing.Criteria:
    status = _one_of("status", search.status, (*STATUSES, DAMAGED))
    mode, idle_since = _one_of("mode", search.mode, MODES), _idle_since(search.idle)
    statuses: tuple[str, ...] = ()
    if status in STATUSES:
        statuses = (status,)
    elif idle_since:
        statuses = OPEN
    elif mode:
        statuses = STATUSES
    words = tuple(folded(tidy(search.text[:500])).split()[:_WORDS])
    return listing.Criteria(words, statuses, mode, idle_since, damaged=status == DAMAGED)


def _one_of(what: str, text: str, known: tuple[str, ...]) -> str:
    if (word := text.strip().lower()) and word not in known:
        raise Refusal(422, "bad-option", f'"{what}" must be one of {", ".join(known)}.')
    return word


def _idle_since(text: str) -> int | None:
    if not text.strip():
        return None
    if span := _SPAN.fullmatch(text.strip().lower()):
        return max(1, keys.now() - 1000 * int(span[1]) * _UNIT_SECONDS[span[2]])
    raise Refusal(422, "bad-option", '"idle" must be a time such as 90s, 10m, 2h or 7d.')
