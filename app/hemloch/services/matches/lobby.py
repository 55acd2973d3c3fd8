"""The home page's lists, and checking a token that belongs to no match in particular."""

from functools import partial
from typing import Final, NamedTuple

from sqlalchemy import Connection

from hemloch.model.credentials import Caller, Proof
from hemloch.model.ending import OPEN, Status
from hemloch.model.match import Summary
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.paging import PAGE_SIZE, Key, Page, key_from, key_text, page_of
from hemloch.storage import lobby

_OPEN_SHOWN: Final = 100
_ENDED_SHOWN: Final = 10
_COMPANIONS_SHOWN: Final = 20
_PUBLIC_SHOWN: Final = 12
_READ_AT_MOST: Final = 2000
_HOST_ARRIVES_MS: Final = 20_000


class Lobby(NamedTuple):
    """The browser's matches with their seats, its companions, and others' newest public tables.

    `more` has the statuses of which there are older public tables.
    """

    yours: list[tuple[Summary, str]]
    companions: list[Summary]
    public: list[Summary]
    more: list[Status]


async def lobby_for(runtime: Runtime, browser: Caller) -> Lobby:
    tables = {each: await public_tables(runtime, each, size=_PUBLIC_SHOWN) for each in OPEN}

    def read(connection: Connection) -> Lobby:
        seats = partial(lobby.seats_of, connection, browser.digest, Proof.BROWSER)
        yours = seats(OPEN, _OPEN_SHOWN) + seats((Status.FINISHED, Status.CLOSED), _ENDED_SHOWN)
        own = {match.id for match, _ in yours}
        others = [it for page in tables.values() for it in page.items if it.id not in own]
        more = [status for status, page in tables.items() if page.older]
        return Lobby(yours, _companions(connection, browser), others, more)

    return await runtime.db.read(read)


async def public_tables(
    runtime: Runtime, status: Status, before: str = "", size: int = PAGE_SIZE
) -> Page[Summary]:
    """Newest first. One that waits with a live clock is listed only while its host is there."""

    def attended(table: Summary) -> bool:
        live = status == Status.WAITING and table.clock and not table.clock.pace.days
        new = now() - table.created_at < _HOST_ARRIVES_MS
        return not live or new or bool(runtime.presence.among(table.id, ["orange"]))

    query = partial(lobby.public, status=status, before=key_from(before))
    for limit in (size + 1, 10 * size, _READ_AT_MOST):
        rows = await runtime.db.read(partial(query, limit=limit))
        found = list(filter(attended, rows))
        if len(found) > size or len(rows) < limit:
            return page_of(found, size, _key)
    return Page(found, key_text(_key(rows[-1])))


def _key(table: Summary) -> Key:
    return table.created_at, table.id


async def companions_of(runtime: Runtime, browser: Caller) -> list[Summary]:
    return await runtime.db.read(lambda connection: _companions(connection, browser))


def _companions(connection: Connection, browser: Caller) -> list[Summary]:
    marked = lobby.seats_of(connection, browser.digest, Proof.BOOKMARK, OPEN, _COMPANIONS_SHOWN)
    return [companion for companion, _ in marked]


async def require_known_token(runtime: Runtime, caller: Caller) -> None:
    """Refuse a token that holds no seat in any match."""
    is_known = partial(lobby.is_token, digest=caller.digest)
    if caller.kind == Proof.TOKEN and not await runtime.db.read(is_known):
        raise Refusal("unknown-token")
