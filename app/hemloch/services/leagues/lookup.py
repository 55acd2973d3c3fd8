"""Reading leagues, and the one way to change one."""

import math
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection

from hemloch.model.credentials import Caller
from hemloch.model.guards import require_player
from hemloch.model.leagues.league import League, Listing
from hemloch.model.match import MATCH_ID
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import league_topic
from hemloch.services.leagues import rounds
from hemloch.services.paging import PAGE_SIZE, Page, page_of, parse_cursor
from hemloch.storage import leagues


class _Unchanged(Exception):
    """Rolls back the increment of `rev`, so that a request with no effect re-renders no page."""


async def _read(runtime: Runtime, league_id: str, since: float) -> League:
    if MATCH_ID.fullmatch(league_id) and (league := await runtime.leagues.read(league_id, since)):
        return league
    raise Refusal("no-such-league")


async def fetch(runtime: Runtime, league_id: str, since: float = math.inf) -> League:
    """A round that is due is made first, so nobody sees the league between two.

    A stream passes the time of its last wake as `since`, and accepts any later read.
    """
    for _ in range(2):  # the first try may have begun before the league was due
        if not (league := await _read(runtime, league_id, since)).is_due_at(now()):
            return league
        await rounds.catch_up(runtime, league_id)
    return await _read(runtime, league_id, since)


def lock(connection: Connection, league_id: str) -> League:
    """Nothing else can change the league until this transaction ends."""
    held = MATCH_ID.fullmatch(league_id) and leagues.lock_and_update(connection, league_id)
    if held and (league := leagues.load(connection, league_id)):
        return league
    raise Refusal("no-such-league")


async def change(
    runtime: Runtime, league_id: str, work: Callable[[Connection, League], object]
) -> League:
    """One transaction, in which nothing else can change the league."""

    def transaction(connection: Connection) -> None:
        work(connection, before := lock(connection, league_id))
        if leagues.load(connection, league_id, before) == before:
            raise _Unchanged
        runtime.db.notices.send(connection, [f"league {league_id}"])

    with suppress(_Unchanged):
        await runtime.db.write(transaction)
        runtime.topics.wake(league_topic(league_id))
    return await fetch(runtime, league_id)


async def list_own(runtime: Runtime, caller: Caller, before: str = "") -> Page[Listing]:
    """The leagues that the caller runs or has joined."""
    player, key = require_player(caller), parse_cursor(before)
    found = await runtime.db.read(leagues.of_player, player.id, key, most=PAGE_SIZE + 1)
    return page_of(found, PAGE_SIZE, lambda it: (it.at, it.id))
