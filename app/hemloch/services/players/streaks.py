"""A player's puzzle streak. A browser with no player keeps its own in a cookie."""

from sqlalchemy import Connection

from hemloch.model.credentials import Caller
from hemloch.model.streaks import Streak, Today
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.storage import streaks


async def streak_of(runtime: Runtime, caller: Caller, in_cookie: Streak) -> Streak:
    if not caller.player:
        return in_cookie
    return await runtime.db.read(streaks.of_player, caller.player.id)


async def record_solved(runtime: Runtime, player_id: str, number: int, today: Today) -> None:
    if today.day_counted_for(number) is not None:
        await runtime.db.write(
            streaks.change, player_id, lambda it: it.after_solving(number, today)
        )


async def adopt(runtime: Runtime, player_id: str, in_cookie: Streak) -> None:
    """Add a browser's streak to its player's. Doing so again changes nothing."""
    stored = await runtime.db.read(streaks.of_player, player_id)
    if stored.merged(in_cookie, Today(now())) != stored:
        await runtime.db.write(_merge, player_id, in_cookie)


def inherit(connection: Connection, player_id: str, guest_id: str) -> None:
    """For a guest who signs in as another player."""
    _merge(connection, player_id, streaks.of_player(connection, guest_id))


def _merge(connection: Connection, player_id: str, other: Streak) -> None:
    streaks.change(connection, player_id, lambda it: it.merged(other, Today(now())))
