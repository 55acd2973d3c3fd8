"""The routes of the HTTP contract."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from app.engine import CardSet
from app.formats.cards import CardSetError, card_set_from
from app.formats.shipped import HOUSE
from app.services import cardsets, lobby, moves, seating, views
from app.services.admin.audit import note_secrets_seen
from app.services.core import Core
from app.services.match import ADMIN, Caller, Match
from app.services.refusal import Refusal
from app.services.views import PreviewView, View
from app.web.api.bodies import CreateBody, Created, JoinBody, Joined, MoveBody, body_of
from app.web.api.operations import Endpoint, operation
from app.web.context import bearer_of, client_of, core_of, origin_of
from app.web.streams import MatchStream


def about_a_match(handle: Callable[[Request, Core, str, Caller], Awaitable[Response]]) -> Endpoint:
    @wraps(handle)
    async def endpoint(request: Request) -> Response:
        return await handle(
            request, core_of(request), request.path_params["id"], bearer_of(request)
        )

    return endpoint


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _view(match: Match, caller: Caller) -> Response:
    return Response(views.view_json(match, match.you(caller)), media_type="application/json")


async def _move_of(request: Request, core: Core, match_id: str, caller: Caller) -> MoveBody:
    try:
        return await body_of(request, MoveBody)
    except Refusal:
        (await core.fetch(match_id)).seated(caller)  # the token is judged first
        raise


@operation("POST", "/matches/{id}/moves", View, body=MoveBody, refusals=(409, 422))
@about_a_match
async def move(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """Make one whole move. The answer comes once it is durable; a repeat changes nothing."""
    body = await _move_of(request, core, match_id, caller)
    return _view(await moves.move(core, match_id, caller, body.seq, body.steps), caller)


@operation("POST", "/matches/{id}/preview", PreviewView, body=MoveBody, refusals=(409, 422))
@about_a_match
async def preview(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """The view after some steps, with `complete` once they are a whole move. Stores nothing."""
    body = await _move_of(request, core, match_id, caller)
    tried = moves.preview(await core.fetch(match_id), caller, body.seq, body.steps)
    return _json(views.preview_view(tried))


@operation("GET", "/matches/{id}", View, refusals=(409,))
@about_a_match
async def view(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """The match as the token's seat sees it, or as a spectator does."""
    return _view(await core.fetch(match_id), caller)


@operation("GET", "/matches/{id}/events", None, refusals=(409, 429))
@about_a_match
async def events(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """Server-sent events named `view`, each a whole view: at once, and whenever `seq` rises."""
    sent = 0

    def render(match: Match) -> bytes:
        nonlocal sent
        you = match.you(caller)
        if match.seq <= sent:
            return b""
        sent = match.seq
        return b"event: view\ndata: %b\n\n" % views.view_json(match, you)

    return MatchStream(request, match_id, caller, render)


@operation(
    "POST", "/matches", Created, status=201, body=CreateBody, refusals=(422, 429), keyed=True
)
async def create(request: Request) -> Response:
    """Create a match. The host is orange; in hot-seat the one token plays both seats."""
    core = core_of(request)
    await lobby.check_token(core, bearer_of(request))
    body = await body_of(request, CreateBody)
    wish = seating.NewMatch(
        mode=body.mode,
        name=body.name,
        cards=await _cards(core, body.cards),
        backs=body.backs or (),
        agendas=bool(body.agendas),
        first=body.first or "random",
        level=body.level or "normal",
        public=body.public,
        rival=body.rival,
    )
    key = request.headers.get("idempotency-key")
    match, host = await seating.create(core, wish, client_of(request), key=key)
    invite = seating.invite_of(match, host)
    link = invite and f"{origin_of(request)}/m/{match.id}/join?invite={invite}"
    return _json(Created(match.id, "orange", host.secret, invite, link), 201)


async def _cards(core: Core, cards: str | dict[str, Any] | None) -> CardSet:
    if not isinstance(cards, dict):
        return await cardsets.find(core, HOUSE if cards is None else cards)
    try:
        return card_set_from(cards)
    except CardSetError as error:
        told = f"The card set is not valid: {error.mistakes[0]}"
        raise Refusal(422, "bad-cards", told, mistakes=error.mistakes) from None


@operation("POST", "/matches/{id}/join", Joined, body=JoinBody, refusals=(409, 422), keyed=True)
@about_a_match
async def join(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """Take blue's seat. A public table needs no invite."""
    await lobby.check_token(core, caller)
    body, key = await body_of(request, JoinBody), request.headers.get("idempotency-key")
    match, guest = await seating.join(core, match_id, body.name, body.invite, key=key)
    return _json(Joined(match.id, "blue", guest.secret))


@operation("POST", "/matches/{id}/resign", View, refusals=(409,))
@about_a_match
async def resign(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """Resign. In hot-seat, the seat to act does."""
    return _view(await moves.resign(core, match_id, caller), caller)


@operation("POST", "/matches/{id}/cancel", View, refusals=(409,))
@about_a_match
async def cancel(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """Close a match that nobody has joined."""
    return _view(await moves.cancel(core, match_id, caller), caller)


@operation("GET", "/matches/{id}/record", dict[str, Any], refusals=(403, 409))
@about_a_match
async def record(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """The record, once the match is over; the admin's token has it at any time."""
    match = await core.fetch(match_id)
    data = views.record(match, caller)
    if caller is ADMIN:
        await note_secrets_seen(core, match, client_of(request), "the record, through the API")
    return _json(data)


@operation("GET", "/matches/{id}/cards", CardSet, refusals=(409,))
@about_a_match
async def cards(request: Request, core: Core, match_id: str, caller: Caller) -> Response:
    """The card set that the match is played with."""
    match = await core.fetch(match_id)
    match.held_by(caller)
    return _json(match.playthrough().state.setup.cards)
