"""The route that answers a rival's offer."""

from msgspec import Struct
from starlette.responses import Response

from hemloch.model.guards import require_seat
from hemloch.model.offers import OfferKind
from hemloch.services.matches import offers
from hemloch.web.api.bodies import json_response, read_body
from hemloch.web.api.operations import ApiCall, operation


class AnswerBody(Struct, frozen=True):
    """`kind` and `seq` are those of the event `offer`."""

    kind: OfferKind
    seq: int
    accept: bool


class Answered(Struct, frozen=True):
    """`rematch` is the id of this match's rematch, if it has one."""

    rematch: str | None


@operation("POST", "/matches/{id}/offer", Answered, body=AnswerBody, refusals=(409, 422, 429))
async def answer_offer(call: ApiCall) -> Response:
    """Accept or decline the takeback, rematch or pause that your rival asks for."""
    require_seat(await call.match(), call.caller)
    body = await read_body(call.request, AnswerBody)
    match = await offers.answer(
        call.runtime, call.id, call.caller, body.kind, body.seq, body.accept, call.client
    )
    return json_response(Answered(match.rematch))
