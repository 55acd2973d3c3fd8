"""Becoming a league's guest, and getting a guest's place back on another device."""

import hmac
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_named, require_player
from hemloch.model.leagues.league import League, Member, place_secret, require_organiser
from hemloch.model.player import TOKEN_PREFIX
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import league_topic
from hemloch.services.leagues import lookup
from hemloch.services.matches.idempotency import at_most_once
from hemloch.services.players import bulk_edit
from hemloch.services.players.accounts import add_guest
from hemloch.services.players.devices import NewDevice
from hemloch.storage import eligibility, idempotency, league_places, players
from hemloch.storage.idempotency import Receipt
from hemloch.text import link_candidates

GuestIn: TypeAlias = Callable[[Connection], Caller]
"""Gives the guest who acts. A new one is stored in that transaction, so a refusal leaves none."""


async def as_new_guest(
    runtime: Runtime,
    league_id: str,
    who: NewDevice,
    key: str | None,
    asked: object,
    act: Callable[[GuestIn], Awaitable[League]],
) -> tuple[League, str]:
    """Also returns the session of the guest's device. A browser that asks again is the same guest,
    and so is a program that repeats its `key`."""
    who = who._replace(key=f"league {league_id}")

    def session_of(bearer: Caller) -> str:
        return who.session("guest") if who.browser else TOKEN_PREFIX + bearer.secret

    async def attempt(bearer: Caller, receipt: Receipt | None) -> League:
        def guest_in(connection: Connection) -> Caller:
            if receipt:
                idempotency.add(connection, receipt, league_id=league_id)
            return Caller(player=add_guest(connection, who, session_of(bearer)))

        with runtime.limits.spending(limits.NEW_PLAYERS, who.client):
            return await act(guest_in)

    scope, fetch = f"guest {league_id}", partial(lookup.fetch, runtime)
    league, bearer = await at_most_once(runtime, key, scope, asked, None, attempt, fetch)
    return league, session_of(bearer)


def secret_for_place(league: League, caller: Caller, player_id: str) -> str:
    """Only the organiser has it, and only for a guest."""
    organiser = require_named(caller)
    require_organiser(league, caller)
    if not (member := league.member(player_id)):
        raise Refusal("no-such-member")
    if member not in league.guests:
        raise Refusal("stale/place")
    return place_secret(organiser, league, member)


def _place_for(connection: Connection, league: League, secret: str) -> Member | None:
    if organiser := players.with_id(connection, league.organiser.player_id):
        for guest in league.guests:
            right = place_secret(organiser, league, guest).encode()
            if any(hmac.compare_digest(it.encode(), right) for it in link_candidates(secret)):
                return guest
    return None


async def find_place(runtime: Runtime, league: League, secret: str) -> Member | None:
    return await runtime.db.read(_place_for, league, secret)


async def take_place(runtime: Runtime, league_id: str, caller: Caller, secret: str) -> League:
    """For a guest who has no other place in this league. Sent again, it changes nothing."""
    return await _take_place(runtime, league_id, secret, lambda _: caller)


async def take_place_as_new_guest(
    runtime: Runtime, league_id: str, who: NewDevice, secret: str, key: str | None = None
) -> tuple[League, str]:
    taking = partial(_take_place, runtime, league_id, secret)
    return await as_new_guest(runtime, league_id, who, key, secret, taking)


async def _take_place(runtime: Runtime, league_id: str, secret: str, guest_in: GuestIn) -> League:
    def work(connection: Connection) -> list[Change]:
        league = lookup.lock(connection, league_id)
        player = require_player(caller := guest_in(connection))
        own, place = league.member(player.id), _place_for(connection, league, secret)
        if own and (own == place or (own.given_back and not place)):
            return []
        if not place:
            raise Refusal("wrong-link/place")
        if caller.name:
            raise Refusal("signed-in", name=caller.name)
        if own:
            raise Refusal("signed-in/league", name=own.name)
        eligibility.require_eligible(connection, player.id)
        runtime.db.notices.send(connection, [f"league {league.id}"])
        return league_places.move(connection, league, place, caller)

    await bulk_edit.write(runtime, work)
    runtime.topics.wake(league_topic(league_id))
    return await lookup.fetch(runtime, league_id)
