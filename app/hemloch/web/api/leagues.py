"""The routes for leagues."""

from typing import TypeVar

from msgspec.structs import replace
from starlette.responses import Response

from hemloch.model.credentials import SPECTATOR
from hemloch.model.guards import require_named, require_player
from hemloch.model.leagues.league import DEFAULT_TIME_CONTROL, League, Options, invite_for
from hemloch.model.names import are_same
from hemloch.model.user_text import NAME_LENGTH
from hemloch.services.leagues import deletion, guests, lookup, membership, organiser
from hemloch.services.matches.lobby import require_known_token
from hemloch.services.players import accounts
from hemloch.services.players.devices import NewDevice
from hemloch.web.api.bodies import json_response, read_body
from hemloch.web.api.league_bodies import (
    AwardBody,
    InviteBody,
    LeagueBody,
    LeagueCreated,
    LeagueDeleted,
    LeagueState,
    MemberBody,
    NextRoundBody,
    OwnLeagues,
    PlaceLink,
    SitOutBody,
    league_state,
)
from hemloch.web.api.matches import cards_from
from hemloch.web.api.operations import ApiCall, operation
from hemloch.web.http.responses import share_link

T = TypeVar("T")


def _state(call: ApiCall, league: League) -> Response:
    return json_response(league_state(league, call.caller))


async def _optional_body(call: ApiCall, kind: type[T]) -> T:
    return await read_body(call.request, kind) if await call.request.body() else kind()


async def _player_id(call: ApiCall, name: str) -> str:
    """A guest is known by their name in the league, and anybody else by their own."""
    for member in (await lookup.fetch(call.runtime, call.id)).members:
        if member.is_guest and are_same(member.name, name[: 4 * NAME_LENGTH]):
            return member.player_id
    return (await accounts.require_by_name(call.runtime, name)).id


@operation(
    "POST", "/leagues", LeagueCreated, status=201, body=LeagueBody, refusals=(422, 429), keyed=True
)
async def create_league(call: ApiCall) -> Response:
    """Create a league, as its organiser. To play in it, join it too."""
    player, body = require_named(call.caller), await read_body(call.request, LeagueBody)
    cards = await cards_from(call.runtime, body.cards)
    clock = body.clock or DEFAULT_TIME_CONTROL
    options = Options(cards, clock, body.backs or (), bool(body.agendas), body.rated, body.public)
    asked = organiser.NewLeague(
        body.name, body.format, options, body.rounds, paced=body.paced, final=body.final
    )
    league = await organiser.create(call.runtime, asked, call.caller, call.client, call.key)
    invite = invite_for(player, league.id)
    link = share_link(call.request, f"/leagues/{league.id}", invite=invite).url
    return json_response(LeagueCreated(league.id, invite, link), 201)


@operation("GET", "/leagues/{id}", LeagueState)
async def league(call: ApiCall) -> Response:
    """The rounds begun so far, and the standings."""
    await require_known_token(call.runtime, call.caller)
    return _state(call, await lookup.fetch(call.runtime, call.id))


@operation("GET", "/me/leagues", OwnLeagues, refusals=(422,), paged=True)
async def own_leagues(call: ApiCall) -> Response:
    """Those that you run or have joined, newest first."""
    found = await lookup.list_own(call.runtime, call.caller, call.before)
    return json_response(OwnLeagues(list(found.items), found.older or None))


def _with_token(league: League, token: str) -> Response:
    return json_response(replace(league_state(league, SPECTATOR), token=token))


@operation(
    "POST", "/leagues/{id}/join", LeagueState, body=InviteBody, refusals=(409, 422, 429), keyed=True
)
async def join_league(call: ApiCall) -> Response:
    """Join before the start or in a running Swiss, or come back after an absence. The organiser
    needs no invite. With a `name` and no token you join a casual league as a guest, and with a
    `place` you take a guest's place back."""
    if call.caller != SPECTATOR:
        require_player(call.caller)
    body, who = await read_body(call.request, InviteBody), NewDevice(call.client)
    if body.place and call.caller.player:
        return _state(call, await guests.take_place(call.runtime, call.id, call.caller, body.place))
    if body.place:
        taking = guests.take_place_as_new_guest(call.runtime, call.id, who, body.place, call.key)
        return _with_token(*await taking)
    asked = body.invite or "", body.name or ""
    if call.caller.player or body.name is None:
        return _state(call, await membership.join(call.runtime, call.id, call.caller, *asked))
    joining = membership.join_as_new_guest(call.runtime, call.id, who, *asked, call.key)
    return _with_token(*await joining)


@operation("POST", "/leagues/{id}/place-link", PlaceLink, body=MemberBody, refusals=(409, 422))
async def place_link(call: ApiCall) -> Response:
    """The organiser gets a link, good for one use, that puts a guest back in their place."""
    require_named(call.caller)
    player_id = await _player_id(call, (await read_body(call.request, MemberBody)).name)
    found = await lookup.fetch(call.runtime, call.id)
    place = guests.secret_for_place(found, call.caller, player_id)
    link = share_link(call.request, f"/leagues/{found.id}/place", link=place)
    return json_response(PlaceLink(place, link.url))


@operation("POST", "/leagues/{id}/sit-out", LeagueState, body=SitOutBody, refusals=(409, 422))
async def sit_out_round(call: ApiCall) -> Response:
    """Miss the next round, and be paired again after it."""
    require_player(call.caller)
    body = await _optional_body(call, SitOutBody)
    league = await membership.sit_out(call.runtime, call.id, call.caller, body.round, body.out)
    return _state(call, league)


@operation("POST", "/leagues/{id}/leave", LeagueState, refusals=(409,))
async def leave_league(call: ApiCall) -> Response:
    """After the start, this resigns your match and forfeits the rest."""
    return _state(call, await membership.leave(call.runtime, call.id, call.caller))


@operation("POST", "/leagues/{id}/start", LeagueState, refusals=(409, 429))
async def start_league(call: ApiCall) -> Response:
    """The organiser begins the first round."""
    return _state(call, await organiser.start(call.runtime, call.id, call.caller, call.client))


@operation("POST", "/leagues/{id}/next", LeagueState, body=NextRoundBody, refusals=(409, 422))
async def begin_next_round(call: ApiCall) -> Response:
    """The organiser of a paced league ends the break, and so begins the next round."""
    require_named(call.caller)
    body = await _optional_body(call, NextRoundBody)
    asked = call.client, body.round, body.minutes
    return _state(call, await organiser.begin_next(call.runtime, call.id, call.caller, *asked))


@operation("POST", "/leagues/{id}/cancel", LeagueState, refusals=(409,))
async def cancel_league(call: ApiCall) -> Response:
    """The organiser calls off a league that has not started."""
    return _state(call, await organiser.cancel(call.runtime, call.id, call.caller))


@operation("POST", "/leagues/{id}/delete", LeagueDeleted, refusals=(409,))
async def delete_league(call: ApiCall) -> Response:
    """The organiser deletes a league in which no match has been played, with its matches."""
    await deletion.delete(call.runtime, call.id, call.caller)
    return json_response(LeagueDeleted(call.id))


@operation("POST", "/leagues/{id}/withdraw", LeagueState, body=MemberBody, refusals=(409, 422))
async def withdraw_member(call: ApiCall) -> Response:
    """The organiser takes a player out."""
    require_named(call.caller)
    body = await read_body(call.request, MemberBody)
    player_id = await _player_id(call, body.name)
    return _state(call, await organiser.withdraw(call.runtime, call.id, call.caller, player_id))


@operation("POST", "/leagues/{id}/award", LeagueState, body=AwardBody, refusals=(409, 422))
async def award_pairing(call: ApiCall) -> Response:
    """The organiser gives a pairing its result, and ends its match if that still runs."""
    require_named(call.caller)
    body = await read_body(call.request, AwardBody)
    award = body.round, await _player_id(call, body.name), body.winner, body.replaces, body.match
    return _state(call, await organiser.award(call.runtime, call.id, call.caller, *award))
