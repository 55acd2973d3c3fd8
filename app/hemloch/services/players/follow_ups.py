"""Applying a change to a player in all of their matches and leagues.

The transaction that deletes, suspends, renames, blocks or changes a vacation also stores a
follow-up. Each step reads the current state and can be repeated, so any server can finish what
another began.
"""

import asyncio
from collections.abc import Sequence
from functools import cache, partial
from typing import Final

from sqlalchemy import Connection

from hemloch.engine import SEATS
from hemloch.model.change import Change
from hemloch.model.credentials import Caller, CredentialKind
from hemloch.model.ending import Status
from hemloch.model.follow_ups import FollowUp, FollowUpTask
from hemloch.model.leagues.league import Withdrawal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.leagues import membership
from hemloch.services.players import bulk_edit
from hemloch.storage import (
    anonymisation,
    blocks,
    follow_ups,
    matches,
    pairing,
    players,
    seats,
    vacations,
)
from hemloch.storage.bulk_edit import edit_matches
from hemloch.storage.editor import sets

_POLL_SECONDS: Final = 2
_WAIT_SECONDS: Final = 25
_AT_ONCE: Final = 100


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(_POLL_SECONDS, partial(finish_pending, runtime))


async def finish_pending(runtime: Runtime) -> None:
    for follow_up in await runtime.db.read(follow_ups.pending, most=_AT_ONCE):
        await asyncio.shield(_task_for(runtime, follow_up))


async def finish(runtime: Runtime, follow_up: FollowUp) -> None:
    """Wait for it, but not so long that a proxy gives up on the request. It goes on without the
    caller, and if it fails the scheduler tries again."""
    await asyncio.wait([_task_for(runtime, follow_up)], timeout=_WAIT_SECONDS)


def _task_for(runtime: Runtime, follow_up: FollowUp) -> asyncio.Task[None]:
    return runtime.tasks.start("follow-up", follow_up, partial(_finish, runtime, follow_up))


async def _finish(runtime: Runtime, follow_up: FollowUp) -> None:
    player = await runtime.db.read(players.with_id, follow_up.holder)
    is_browser = follow_up.task == FollowUpTask.FORGET_BROWSER
    kind = CredentialKind.BROWSER if is_browser else CredentialKind.PLAYER
    owner = Caller(kind, digest=follow_up.holder)
    match follow_up.task:
        case FollowUpTask.FORGET_PLAYER | FollowUpTask.FORGET_BROWSER if not player:
            await _anonymise(runtime, owner)
        case FollowUpTask.SUSPEND if player and player.suspended:
            await _suspend(runtime, owner)
        case FollowUpTask.RENAME:
            await _rename(runtime, owner)
        case FollowUpTask.MUTE_BLOCKED:
            await _decline_blocked(runtime, owner)
            await bulk_edit.mute_blocked(runtime, owner.digest)
        case FollowUpTask.VACATION:
            await _apply_vacation(runtime, owner)
    await runtime.db.write(follow_ups.remove, follow_up)


async def _anonymise(runtime: Runtime, owner: Caller) -> None:
    def leave(change: Change) -> None:
        if (seat := anonymisation.own_seat(change.before, owner)) in SEATS:
            change.leave(seat)
            change.anonymise(seat)
            change.add_statement(anonymisation.erase_name_and_chat, [(change.before, seat)])

    def drop_the_rest(connection: Connection) -> None:
        pairing.drop(connection, owner.digest, paired_too=True)
        sets.remove_all_of(connection, owner.digest)

    await membership.leave_all(runtime, owner.digest, Withdrawal.SELF)
    while ids := await runtime.db.read(seats.ids, owner):
        running = await runtime.db.read(seats.pending_ids, owner)
        await bulk_edit.change_each(runtime, running, leave)
        async for batch in bulk_edit.in_batches(ids[::-1]):
            await _anonymise_batch(runtime, owner, batch)
    await runtime.db.write(drop_the_rest)


async def _anonymise_batch(runtime: Runtime, owner: Caller, ids: Sequence[str]) -> None:
    gone: list[str] = []

    def work(connection: Connection) -> list[Change]:
        changes, gone[:] = anonymisation.anonymise(connection, owner, ids)
        if gone:
            runtime.db.notices.send(connection, matches.after_removing(connection, gone))
        return changes

    await bulk_edit.write(runtime, work)
    for match_id in gone:
        runtime.matches.evict(match_id)


async def _suspend(runtime: Runtime, owner: Caller) -> None:
    def leave(change: Change) -> None:
        if (seat := anonymisation.own_seat(change.before, owner)) in SEATS:
            change.leave(seat, suspended=True)

    await membership.leave_all(runtime, owner.digest, Withdrawal.ADMIN)
    running = await runtime.db.read(seats.pending_ids, owner)
    await bulk_edit.change_each(runtime, running, leave)


async def _rename(runtime: Runtime, owner: Caller) -> None:
    def work(connection: Connection, ids: Sequence[str]) -> list[Change]:
        player = players.with_id(connection, owner.digest)
        if not (player and (name := player.name)):
            return []
        return edit_matches(connection, ids, lambda change: change.rename(owner.digest, name))

    theirs = await runtime.db.read(seats.ids, owner)
    async for batch in bulk_edit.in_batches(theirs[::-1]):
        await bulk_edit.write(runtime, partial(work, ids=batch))


async def _apply_vacation(runtime: Runtime, owner: Caller) -> None:
    def work(connection: Connection, ids: Sequence[str], uptime: int) -> list[Change]:
        # Read once the matches are locked, so that a slow follow-up cannot undo a later one.
        until = cache(lambda: vacations.allowance(connection, owner.digest, now()).until)

        def edit(change: Change) -> None:
            change.uptime = uptime
            for seat, player_id in change.before.seated_players.items():
                if player_id == owner.digest:
                    change.set_vacation(seat, until())
                    change.restarted_by = seat

        return edit_matches(connection, ids, edit)

    async for batch in bulk_edit.in_batches(await runtime.db.read(seats.playing_ids, owner)):
        await bulk_edit.write(runtime, partial(work, ids=batch, uptime=await runtime.uptime.now()))


async def _decline_blocked(runtime: Runtime, owner: Caller) -> None:
    """A challenge between the two can no longer be accepted, whichever of them sent it."""

    def decide(change: Change) -> None:
        seat = anonymisation.own_seat(change.before, owner)
        if seat in SEATS and change.before.status == Status.WAITING:
            change.leave(seat)

    challenges = await runtime.db.read(blocks.challenges, owner.digest)
    await bulk_edit.change_each(runtime, challenges, decide)
