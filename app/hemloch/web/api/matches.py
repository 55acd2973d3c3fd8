"""The routes of the HTTP contract."""

from typing import Any

from starlette.responses import Response

from hemloch.engine import CardSet
from hemloch.formats.bot_mark import is_marked, unmarked
from hemloch.formats.cards import card_set_from
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.shipped import DEFAULT_SET
from hemloch.model.credentials import ADMIN
from hemloch.model.ending import Status
from hemloch.model.guards import require_known_token, require_over, require_playable, require_seat
from hemloch.model.match import Match
from hemloch.model.moves import preview as try_move
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.runtime.fairness import in_thread
from hemloch.services import cardsets
from hemloch.services.admin.audit import note_secrets_seen
from hemloch.services.leagues import attendance
from hemloch.services.matches import clocks, endings, lobby, moves, pauses, seating
from hemloch.views.api import PreviewView, View, preview_view, view_json
from hemloch.web.api.bodies import (
    CreateBody,
    Created,
    JoinBody,
    Joined,
    MoveBody,
    Table,
    Tables,
    json_response,
    read_body,
)
from hemloch.web.api.operations import ApiCall, operation
from hemloch.web.http.responses import share_link
from hemloch.web.http.streams import MatchStream


def _view_json(call: ApiCall, match: Match) -> bytes:
    require_known_token(match, call.caller)
    require_playable(match)
    stalled = call.runtime.computer.is_stalled_in(match)
    return view_json(match, match.acting_seat(call.caller), call.runtime.uptime.estimate(), stalled)


def _view(call: ApiCall, match: Match) -> Response:
    return Response(_view_json(call, match), media_type="application/json")


async def _read_move(call: ApiCall) -> MoveBody:
    try:
        return await read_body(call.request, MoveBody)
    except Refusal:
        require_seat(await call.match(), call.caller)  # a bad token outranks a bad body
        raise


@operation("POST", "/matches/{id}/moves", View, body=MoveBody, refusals=(409, 422))
async def move(call: ApiCall) -> Response:
    """Make one whole move. The answer comes once it is durable; a repeat changes nothing."""
    body = await _read_move(call)
    match = await moves.move(call.runtime, call.id, call.caller, body.seq, body.steps)
    return _view(call, match)


@operation("POST", "/matches/{id}/preview", PreviewView, body=MoveBody, refusals=(409, 422))
async def preview(call: ApiCall) -> Response:
    """The view after some steps, with `complete` once they are a whole move. Stores nothing."""
    body = await _read_move(call)
    tried = try_move(await call.match(), call.caller, body.seq, body.steps)
    stalled = call.runtime.computer.is_stalled_in(tried.match)
    return json_response(preview_view(tried, call.runtime.uptime.estimate(), stalled))


@operation("GET", "/matches/{id}", View, refusals=(409,))
async def view(call: ApiCall) -> Response:
    """The match as the token's seat sees it, or as a spectator does."""
    match = await attendance.note_arrival(call.runtime, await call.match(), call.caller)
    if match.status == Status.WAITING and (seat := match.seat_held_by(call.caller)):
        call.runtime.presence.touch(match.id, seat)  # so that a host who polls stays in the lobby
    return _view(call, match)


@operation("GET", "/matches/{id}/events", None, refusals=(409, 429))
async def events(call: ApiCall) -> Response:
    """Server-sent events named `view`, each a whole view: at once, whenever `seq` rises, when
    time is given, and at each change to a pause or a vacation."""
    if call.player:
        await attendance.note_arrival(call.runtime, await call.match(), call.caller)
    sent, stalled, asker = 0, False, None

    def render(match: Match) -> bytes:
        nonlocal sent, stalled, asker
        earlier_asker, asker = asker, match.pause_asked_by
        was_stalled, stalled = stalled, call.runtime.computer.is_stalled_in(match)
        before, sent, shown = sent, max(sent, match.version), _view_json(call, match)
        is_news = sent > before or (stalled and not was_stalled) or asker != earlier_asker
        return b"event: view\ndata: %b\n\n" % shown if is_news else b""

    return MatchStream(call.request, call.id, call.caller, render)


@operation(
    "POST", "/matches", Created, status=201, body=CreateBody, refusals=(422, 429), keyed=True
)
async def create(call: ApiCall) -> Response:
    """Create a match. The host is orange; in hot-seat the one token plays both seats."""
    await lobby.require_known_token(call.runtime, call.caller)
    body = await read_body(call.request, CreateBody)
    asked = seating.NewMatch(
        mode=body.mode,
        name=_name(call, body.name),
        cards=await cards_from(call.runtime, body.cards),
        backs=body.backs or (),
        agendas=bool(body.agendas),
        first=body.first or "random",
        level=body.level or "normal",
        public=body.public,
        rival=body.rival,
        pace=body.clock,
        challenge=body.challenge or "",
        rated=body.rated,
    )
    match, host = await seating.create(call.runtime, asked, call.client, call.player, call.key)
    invite = match.invite_of(host)
    link = invite and share_link(call.request, f"/m/{match.id}/join", invite=invite).url
    return json_response(Created(match.id, "orange", host.secret, invite, link), 201)


def _name(call: ApiCall, given: str | None) -> str:
    if given is None and not call.caller.name:
        raise Refusal("malformed", cause="Object missing required field `name`")
    return call.caller.name or given or ""


async def cards_from(runtime: Runtime, cards: str | dict[str, Any] | None) -> CardSet:
    if not isinstance(cards, dict):
        return await cardsets.find(runtime, DEFAULT_SET if cards is None else cards)
    try:
        return await in_thread(card_set_from, cards)
    except BadDocument as bad:
        raise Refusal("bad-cards", mistakes=bad.mistakes) from None


@operation("POST", "/matches/{id}/join", Joined, body=JoinBody, refusals=(409, 422), keyed=True)
async def join(call: ApiCall) -> Response:
    """Take blue's seat. A public table needs no invite, and nor does a challenge."""
    await lobby.require_known_token(call.runtime, call.caller)
    body = await read_body(call.request, JoinBody)
    name = _name(call, body.name)
    match, guest = await seating.join(
        call.runtime, call.id, name, body.invite, call.player, call.key
    )
    return json_response(Joined(match.id, "blue", guest.secret))


@operation("POST", "/matches/{id}/resign", View, refusals=(409,))
async def resign(call: ApiCall) -> Response:
    """Resign. In hot-seat, the seat to act does."""
    return _view(call, await endings.resign(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/abort", View, refusals=(409,))
async def abort(call: ApiCall) -> Response:
    """Close a match with no result, until both seats have moved. A league's cannot be aborted."""
    return _view(call, await endings.abort(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/cancel", View, refusals=(409,))
async def cancel(call: ApiCall) -> Response:
    """Close a match that nobody has joined."""
    return _view(call, await endings.cancel(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/decline", View, refusals=(409,))
async def decline(call: ApiCall) -> Response:
    """Turn down a challenge, which closes the match."""
    return _view(call, await endings.decline(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/time", View, refusals=(409, 422))
async def give_time(call: ApiCall) -> Response:
    """Add a minute to the rival's clock, or a day if it counts days."""
    return _view(call, await clocks.give_time(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/pause", View, refusals=(409,))
async def pause(call: ApiCall) -> Response:
    """Ask to pause a timed match outside a league. It is paused once both seats have asked."""
    return _view(call, await pauses.pause(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/resume", View, refusals=(409,))
async def resume(call: ApiCall) -> Response:
    """End a pause; or decline or withdraw one that is asked for."""
    return _view(call, await pauses.resume(call.runtime, call.id, call.caller))


@operation("GET", "/tables", Tables, refusals=(422,), paged=True)
async def tables(call: ApiCall) -> Response:
    """The public tables that can be joined, newest first."""
    await lobby.require_known_token(call.runtime, call.caller)
    found = await lobby.public_tables(call.runtime, Status.WAITING, call.before)
    listed = [
        Table(it.id, unmarked(it.orange), it.clock.pace if it.clock else None, is_marked(it.orange))
        for it in found.items
    ]
    return json_response(Tables(listed, found.older or None))


@operation("GET", "/matches/{id}/record", dict[str, Any], refusals=(403, 409))
async def record(call: ApiCall) -> Response:
    """The record, once the match is over; the admin's token has it at any time."""
    require_known_token(match := await call.match(), call.caller)
    if call.caller is ADMIN:
        require_playable(match)
        await note_secrets_seen(call.runtime, match, call.client, "api")
    else:
        require_over(match, "still-running")
    return json_response(match.record.to_data())


@operation("GET", "/matches/{id}/cards", CardSet, refusals=(409,))
async def cards(call: ApiCall) -> Response:
    """The card set that the match is played with."""
    require_known_token(match := await call.match(), call.caller)
    require_playable(match)
    return json_response(match.play.state.setup.cards)
