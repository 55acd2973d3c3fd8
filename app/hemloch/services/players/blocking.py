"""Blocking a player: the two are not paired, and neither can sit down with the other."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.guards import require_named
from hemloch.model.log import Cause, Close, Kind
from hemloch.model.moderation import BLOCKS_FOR_A_PLAYER
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.players import accounts
from hemloch.services.players.devices import change_each
from hemloch.storage import blocks, players, seats
from hemloch.storage.matches import Conflict


async def block(runtime: Runtime, caller: Caller, name: str) -> None:
    """It also mutes the matches that the two are playing, and declines the other's challenges."""
    player, other = require_named(caller), await accounts.called(runtime, name)
    if other.id == player.id:
        raise Refusal("own-block")

    def work(connection: Connection) -> None:
        blocks.add(connection, player.id, other.id, now())
        if len(blocks.by(connection, player.id)) > BLOCKS_FOR_A_PLAYER:
            raise Refusal("too-many/blocks", most=BLOCKS_FOR_A_PLAYER)

    def decide(change: Change) -> None:
        if change.before.status == Status.WAITING:
            change.append(Kind.CLOSE, "blue", Close(cause=Cause.DECLINED))
        elif seat := change.before.held_by(caller):
            change.mute(seat, True)

    try:
        await runtime.db.write(work)
    except Conflict:
        raise Refusal("no-such-player/name", name=name) from None
    shared = partial(seats.open_ids, holder=caller.holder, rival_id=other.id)
    await change_each(runtime, await runtime.db.read(shared), decide)


async def unblock(runtime: Runtime, caller: Caller, name: str) -> None:
    player, other = require_named(caller), await accounts.called(runtime, name)
    await runtime.db.write(partial(blocks.remove, player_id=player.id, blocked=other.id))


async def blocked_by(runtime: Runtime, caller: Caller) -> dict[str, str]:
    """The names by id."""
    if not (caller.player and caller.name):
        return {}
    return await runtime.db.read(partial(blocks.by, player_id=caller.player.id))


async def require_willing(runtime: Runtime, player_ids: Collection[str]) -> None:
    """Neither has blocked the other, or is suspended. Which of these it is goes unsaid."""

    def barred(connection: Connection) -> bool:
        found = (players.with_id(connection, it) for it in player_ids)
        return bool(blocks.among(connection, player_ids)) or any(
            it and it.suspended for it in found
        )

    if len(player_ids) > 0 and await runtime.db.read(barred):
        raise Refusal("blocked")
