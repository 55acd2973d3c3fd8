"""What the admin can do to a player. Each is stored with its audit line, and what it means for the
player's matches follows; if that is cut short, doing it again finishes it."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.league.league import Withdrawal
from hemloch.model.moderation import Sanction
from hemloch.model.names import own_name
from hemloch.model.player import Player
from hemloch.model.refusal import Refusal
from hemloch.model.typed import clean
from hemloch.runtime.context import Runtime
from hemloch.services.admin.audit import line
from hemloch.services.leagues import membership
from hemloch.services.players.devices import change_each, remove_all_but, signing_out
from hemloch.services.players.leaving import walk_out
from hemloch.storage import audit, players, ratings, seats, seeks
from hemloch.storage.matches import Conflict
from hemloch.wording.admin import audit_detail


async def impose(
    runtime: Runtime, player: Player, sanction: Sanction, reason: str, address: str, name: str = ""
) -> None:
    """`name` is the new one, for a renaming. What is so already is not audited again."""
    name = own_name(name) if sanction == Sanction.RENAME else ""
    said = {"name": player.name, "new_name": name, "reason": clean(reason, "reason")}
    noted = line(sanction, None, audit_detail("rename" if name else "sanction", **said), address)
    flag = partial(players.set_flag, player_id=player.id)
    deeds: dict[Sanction, Callable[[Connection], object]] = {
        Sanction.RENAME: partial(players.rename, player_id=player.id, name=name),
        Sanction.SILENCE: partial(flag, flag="silenced", to=True),
        Sanction.UNSILENCE: partial(flag, flag="silenced", to=False),
        Sanction.SUSPEND: partial(flag, flag="suspended", to=True),
        Sanction.REINSTATE: partial(flag, flag="suspended", to=False),
        Sanction.VOID: partial(ratings.void, player_id=player.id),
    }

    def work(connection: Connection) -> None:
        if deeds[sanction](connection):
            audit.add(connection, noted)
        if sanction in (Sanction.RENAME, Sanction.SUSPEND):
            seeks.drop(connection, player.id)
        if sanction == Sanction.SUSPEND:
            remove_all_but(connection, player.id, "")

    holder = Caller(player=player).holder
    if sanction == Sanction.SUSPEND:
        await signing_out(runtime, player.id, work)
        await membership.leave_all(runtime, player.id, Withdrawal.ADMIN)
        theirs = await runtime.db.read(partial(seats.open_ids, holder=holder))
        await change_each(runtime, theirs, partial(_walk_out, player=player))
    elif sanction == Sanction.RENAME:
        try:
            await runtime.db.write(work)
        except Conflict:
            raise Refusal("name-taken") from None
        theirs = await runtime.db.read(partial(seats.ids, holder=holder))
        await change_each(runtime, theirs, lambda change: change.rename(player.id, name))
    else:
        await runtime.db.write(work)


def _walk_out(change: Change, player: Player) -> None:
    caller = Caller(player=player)
    if seat := "blue" if change.before.challenges(caller) else change.before.held_by(caller):
        walk_out(change, seat)


async def rebuild_ratings(runtime: Runtime, address: str) -> None:
    """Begin to work them all out again from the logs. It goes on in the background."""

    def work(connection: Connection) -> None:
        if not ((was := ratings.pending(connection)) and was.reading):
            ratings.begin_rebuild(connection)
            audit.add(connection, line("rebuild-ratings", None, "", address))

    await runtime.db.write(work)
