"""Exporting a player's data, and deleting the player."""

from collections.abc import AsyncIterator
from contextlib import suppress

from sqlalchemy import Connection

from hemloch.model.credentials import Caller
from hemloch.model.data_export import ExportedMatch
from hemloch.model.editor.sets import UserSet
from hemloch.model.follow_ups import FollowUp, FollowUpTask
from hemloch.model.leagues.league import Listing
from hemloch.model.ratings import Rating
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.editor import sets
from hemloch.services.players.accounts import require_password
from hemloch.services.players.bulk_edit import in_batches
from hemloch.services.players.devices import all_but, sign_out_devices
from hemloch.services.players.follow_ups import finish
from hemloch.storage import (
    blocks,
    data_export,
    follow_ups,
    leagues,
    pairing,
    ratings,
    review_requests,
    seats,
    subscriptions,
)
from hemloch.storage.deletions import DeletionKind, record_deletion


async def export_matches(runtime: Runtime, caller: Caller) -> AsyncIterator[list[ExportedMatch]]:
    """The caller's matches, a few at a time and the oldest first."""
    ids = await runtime.db.read(seats.ids, caller.owner)
    async for batch in in_batches(ids):
        found = await runtime.db.read(data_export.of_owner, caller.owner, batch)
        for number, it in enumerate(found):
            if it.match.is_open:
                with suppress(Refusal):
                    found[number] = it._replace(replayed=await runtime.matches.fetch(it.match.id))
        yield found


async def export_sets(runtime: Runtime, caller: Caller) -> AsyncIterator[UserSet]:
    for listed in await sets.list_own(runtime, caller):
        with suppress(Refusal):
            yield await sets.require_own(runtime, listed.id, caller)


async def export_club(runtime: Runtime, caller: Caller) -> tuple[Rating, list[str], list[Listing]]:
    """The caller's rating, whom they have blocked, and their leagues."""
    own = caller.owner.digest
    return await runtime.db.read(
        lambda it: (
            ratings.of_player(it, own),
            list(blocks.blocked_by(it, own).values()),
            leagues.of_player(it, own, None, None),
        )
    )


async def delete(runtime: Runtime, caller: Caller, password: str) -> None:
    """The one way to delete a player, or a guest's browser. One transaction takes them away, so
    that nothing can seat or enrol them again. The follow-up then ends their matches, and takes
    their name and chat out of those that rivals keep."""
    if caller.name:
        await require_password(runtime, caller, password)
    owner = caller.owner.digest
    task = FollowUpTask.FORGET_PLAYER if caller.player else FollowUpTask.FORGET_BROWSER
    follow_up = FollowUp.new(owner, task)

    def work(connection: Connection) -> None:
        if not caller.player:
            record_deletion(connection, DeletionKind.BROWSER, owner)
        pairing.drop(connection, owner, paired_too=True)
        review_requests.drop(connection, owner)
        subscriptions.drop_for(connection, [caller.digest])
        follow_ups.add(connection, follow_up)

    if caller.secret:
        everyone = all_but() if caller.player else None
        await sign_out_devices(runtime, owner, work, everyone, deleting=bool(caller.player))
        await finish(runtime, follow_up)
