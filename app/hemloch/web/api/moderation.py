"""The routes with which a player mutes, blocks and reports."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from hemloch.formats.bot_mark import is_marked, unmarked
from hemloch.model.guards import require_named, require_seat
from hemloch.model.user_text import REASON_LENGTH
from hemloch.services.matches import chat, reporting
from hemloch.services.players import blocking
from hemloch.web.api.bodies import Name, json_response, read_body
from hemloch.web.api.operations import ApiCall, operation

Reason = Annotated[str, Meta(description=f"1 to {REASON_LENGTH} characters")]


class Muted(Struct, frozen=True):
    muted: bool = True


class Reported(Struct, frozen=True):
    reason: Reason


class BlockBody(Struct, frozen=True):
    name: Name
    blocked: bool = True


class Blocks(Struct, frozen=True, omit_defaults=True):
    """`bots` has those of the `names` that are bots, and is left out if none is."""

    names: list[str]
    bots: list[str] = []


@operation("POST", "/matches/{id}/mute", Muted, body=Muted, refusals=(422,))
async def mute(call: ApiCall) -> Response:
    """Hide the rival's chat from your seat's pages, or show it again."""
    require_seat(await call.match(), call.caller)
    body = await read_body(call.request, Muted)
    await chat.mute(call.runtime, call.id, call.caller, body.muted)
    return json_response(body)


@operation("POST", "/matches/{id}/report", Reported, body=Reported, refusals=(422, 429))
async def report(call: ApiCall) -> Response:
    """Ask the admin to look at this match and its chat."""
    require_seat(match := await call.match(), call.caller)
    body = await read_body(call.request, Reported)
    await reporting.report(call.runtime, match, call.caller, body.reason, call.client)
    return json_response(body)


@operation("GET", "/me/blocks", Blocks)
async def own_blocks(call: ApiCall) -> Response:
    """Whom you have blocked, the latest first."""
    require_named(call.caller)
    names = (await blocking.blocked_by(call.runtime, call.caller)).values()
    bots = [unmarked(it) for it in names if is_marked(it)]
    return json_response(Blocks([unmarked(it) for it in names], bots))


@operation("POST", "/me/blocks", Blocks, body=BlockBody, refusals=(422,))
async def block(call: ApiCall) -> Response:
    """Block a player, or with `blocked` false unblock them."""
    require_named(call.caller)
    body = await read_body(call.request, BlockBody)
    change = blocking.block if body.blocked else blocking.unblock
    await change(call.runtime, call.caller, body.name)
    return await own_blocks(call)
