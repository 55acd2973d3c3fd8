"""The bots that are connected, and challenging one. None of them is the built-in computer."""

from typing import Final, NamedTuple

from hemloch.model.credentials import Caller
from hemloch.model.match import Match, Mode
from hemloch.model.player import Player
from hemloch.model.ratings import Leader
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.matches import rateable, seating
from hemloch.services.players import accounts
from hemloch.storage import bot_players

MOST_LISTED: Final = 200


def is_connected(runtime: Runtime, player: Player) -> bool:
    return player.id in runtime.presence.bots and not player.suspended


async def connected(runtime: Runtime, caller: Caller, most: int = MOST_LISTED) -> list[Leader]:
    """Those that hold their stream open, on any server, and that the caller may challenge."""
    if not (ids := list(runtime.presence.bots)):
        return []
    return await runtime.db.read(bot_players.open_to, caller.owner.digest, ids, most=most)


async def any_connected(runtime: Runtime, caller: Caller) -> bool:
    return bool(await connected(runtime, caller, most=1))


class NamedBot(NamedTuple):
    name: str
    is_connected: bool


async def named(runtime: Runtime, typed: str) -> NamedBot | None:
    """None if no bot has that name, or it is suspended: no challenge can wait for that one."""
    login = await accounts.find(runtime, typed) if typed else None
    if not login or not login.player.bot or login.player.suspended:
        return None
    return NamedBot(login.player.name or "", is_connected(runtime, login.player))


async def challenge(
    runtime: Runtime, bot: str, typed: str, client: str, browser: Caller, key: str | None = None
) -> Match:
    """A casual match with no clock and the newest cards. `typed` is a guest's name."""
    if not (found := await named(runtime, bot)) or not found.is_connected:
        raise Refusal("bot-gone")
    asked = seating.NewMatch(Mode.REMOTE, typed, rateable.newest_cards(), challenge=bot)
    return (await seating.create(runtime, asked, client, browser, key))[0]
