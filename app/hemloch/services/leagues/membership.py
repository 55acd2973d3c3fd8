"""Joining a league, sitting out a round, and leaving."""

from contextlib import suppress

from sqlalchemy import Connection

from hemloch.model.credentials import Caller
from hemloch.model.ending import OPEN, Status
from hemloch.model.guards import require_player
from hemloch.model.leagues import league as rules
from hemloch.model.leagues.league import League, Withdrawal
from hemloch.model.names import are_same, clean_player_name, with_guest_suffix
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.leagues import lookup
from hemloch.services.leagues.guests import GuestIn, as_new_guest
from hemloch.services.players.devices import NewDevice
from hemloch.storage import blocks, eligibility, leagues


async def join(
    runtime: Runtime, league_id: str, caller: Caller, invite: str, name: str = ""
) -> League:
    """The organiser needs no invite, and only a guest needs a `name`. One who was absent is paired
    again from the next round, and for any other who has joined already, nothing changes."""
    require_player(caller)

    def work(connection: Connection, league: League) -> None:
        _enrol(connection, league, caller, invite, name)

    return await lookup.change(runtime, league_id, work)


async def join_as_new_guest(
    runtime: Runtime,
    league_id: str,
    who: NewDevice,
    invite: str,
    name: str,
    key: str | None = None,
) -> tuple[League, str]:
    """For somebody who is no player yet. Also returns the session of their device."""

    async def enrol(guest_in: GuestIn) -> League:
        def work(connection: Connection, league: League) -> None:
            _enrol(connection, league, guest_in(connection), invite, name)

        return await lookup.change(runtime, league_id, work)

    return await as_new_guest(runtime, league_id, who, key, (invite, name), enrol)


def _enrol(connection: Connection, league: League, caller: Caller, invite: str, name: str) -> None:
    player = require_player(caller)
    if member := league.member(player.id):
        if member.withdrawn == Withdrawal.ABSENT and league.status == Status.PLAYING:
            eligibility.require_eligible(connection, player.id)
            leagues.withdraw(connection, league.id, player.id, None)
        return
    if not (league.is_run_by(caller) or league.accepts_invite(invite)):
        raise Refusal("wrong-invite/league")
    if refusal := rules.why_not_join(league, caller):
        raise refusal
    eligibility.require_eligible(connection, player.id)
    both = league.organiser.player_id, player.id
    if both in blocks.among(connection, both):
        raise Refusal("blocked/league")
    ids = [it.player_id for it in league.members]
    leagues.set_members(connection, league.id, [*ids, player.id])
    if not caller.name:
        leagues.name_guest(connection, league.id, player.id, _free_guest_name(league, name))


def _free_guest_name(league: League, typed: str) -> str:
    name = clean_player_name(typed)
    taken = [it.name for it in league.members if it.is_guest]
    if any(are_same(it, name) or are_same(it, with_guest_suffix(name)) for it in taken):
        raise Refusal("name-taken/league")
    return name


async def sit_out(
    runtime: Runtime, league_id: str, caller: Caller, round_: int | None = None, out: bool = True
) -> League:
    """Miss the next round, or play it after all. `round_` is the round that the player means."""
    player = require_player(caller)

    def work(connection: Connection, league: League) -> None:
        if not (member := league.member(player.id)):
            raise Refusal("no-such-member")
        rules.require_running(league)
        if member.is_out:
            raise Refusal("withdrawn")
        if round_ not in (None, league.round + 1):
            raise Refusal("stale/round")
        if not league.has_rounds_to_come:
            raise Refusal("league-begun/no-round")
        if not league.can_sit_out:
            raise Refusal("league-begun/knockout")
        if out or member.sits_out == league.round + 1:
            leagues.sit_out(connection, league.id, player.id, league.round + 1 if out else None)

    return await lookup.change(runtime, league_id, work)


def remove_member(connection: Connection, league: League, player_id: str, by: Withdrawal) -> None:
    """Before the start this drops them. Later their results stand, and the rest is forfeit."""
    if not (member := league.member(player_id)) or member.is_out:
        return
    if league.status == Status.WAITING:
        staying = [it.player_id for it in league.members if it != member]
        leagues.set_members(connection, league.id, staying)
    elif league.status == Status.PLAYING:
        leagues.withdraw(connection, league.id, player_id, by)
        leagues.lock_and_update(connection, league.id, due=True)
    else:
        raise Refusal("league-over")


async def leave(
    runtime: Runtime, league_id: str, caller: Caller, seen: str | None = None
) -> League:
    """`seen` is the league's status as the player saw it."""
    player = require_player(caller)

    def work(connection: Connection, league: League) -> None:
        if league.member(player.id):
            rules.require_status_as_shown(league, seen)
            remove_member(connection, league, player.id, Withdrawal.SELF)

    return await lookup.change(runtime, league_id, work)


async def leave_all(runtime: Runtime, player_id: str, by: Withdrawal) -> None:
    """Leave every open league. One that they organise plays on without breaks, or is cancelled if
    it has not started."""

    def work(connection: Connection, league: League) -> None:
        if league.status == Status.WAITING and league.organiser.player_id == player_id:
            leagues.lock_and_update(connection, league.id, status=Status.CLOSED)
        elif league.status in OPEN:
            remove_member(connection, league, player_id, by)
            if league.paced and league.organiser.player_id == player_id:
                leagues.lock_and_update(connection, league.id, paced=False, due=True)

    for listing in await runtime.db.read(leagues.of_player, player_id, before=None, most=None):
        if listing.status in OPEN:
            with suppress(Refusal):  # it has just been deleted
                await lookup.change(runtime, listing.id, work)
