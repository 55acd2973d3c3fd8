"""Reading leagues, and the one way to change one."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from hemloch.model.credentials import Caller
from hemloch.model.guards import require_named
from hemloch.model.league.league import League, Listing
from hemloch.model.match import MATCH_ID
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import league_topic
from hemloch.services.leagues import rounds
from hemloch.services.paging import PAGE_SIZE, Page, key_from, page_of
from hemloch.storage import leagues


def _load(connection: Connection, league_id: str) -> League:
    if MATCH_ID.fullmatch(league_id) and (league := leagues.load(connection, league_id)):
        return league
    raise Refusal("no-such-league")


async def fetch(runtime: Runtime, league_id: str) -> League:
    """A round that is due is made first, so nobody sees the league between two."""
    load = partial(_load, league_id=league_id)
    for _ in range(2):  # the first try may have begun before the league was due
        if not (league := await runtime.db.read(load)).due:
            return league
        await rounds.catch_up(runtime, league_id)
    return await runtime.db.read(load)


async def change(
    runtime: Runtime, league_id: str, work: Callable[[Connection, League], object]
) -> League:
    """One transaction, in which nothing else can change the league."""

    def holding(connection: Connection) -> None:
        if MATCH_ID.fullmatch(league_id):
            leagues.take(connection, league_id)
        work(connection, _load(connection, league_id))
        runtime.db.notices.send(connection, [f"league {league_id}"])

    await runtime.db.write(holding)
    runtime.topics.wake(league_topic(league_id))
    return await fetch(runtime, league_id)


async def of(runtime: Runtime, caller: Caller, before: str = "") -> Page[Listing]:
    """Those that the caller runs or has joined."""
    player, key = require_named(caller), key_from(before)
    query = partial(leagues.of_player, player_id=player.id, before=key, most=PAGE_SIZE + 1)
    return page_of(await runtime.db.read(query), PAGE_SIZE, lambda it: (it.at, it.id))
