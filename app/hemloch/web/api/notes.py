"""The routes for a seat's private notes."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from hemloch.model.notes import NOTES_LENGTH, Notes, require_notes
from hemloch.services.matches import notes
from hemloch.web.api.bodies import json_response, read_body
from hemloch.web.api.operations import ApiCall, operation


class NotesBody(Struct, frozen=True):
    """`version` is that of the notes which these replace."""

    text: Annotated[str, Meta(description=f"at most {NOTES_LENGTH} characters")]
    version: int = 0


@operation("GET", "/matches/{id}/notes", Notes, refusals=(403, 409))
async def read_notes(call: ApiCall) -> Response:
    """The seat's private notes."""
    return json_response(await notes.read(call.runtime, call.id, call.caller))


@operation("POST", "/matches/{id}/notes", Notes, body=NotesBody, refusals=(409, 422, 429))
async def write_notes(call: ApiCall) -> Response:
    """Replace the seat's private notes, unless they have changed since `version`."""
    require_notes(await call.match(), call.caller)
    body = await read_body(call.request, NotesBody)
    seat = call.runtime, call.id, call.caller
    return json_response(await notes.write(*seat, body.text, body.version, call.client))
