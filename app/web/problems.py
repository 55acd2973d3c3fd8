"""Errors as answers: RFC 9457 problem details for programs, and a page for people."""

from http import HTTPStatus
from typing import Final

import msgspec
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from app.services import metrics
from app.services.lobby import check_token
from app.services.refusal import Refusal, Unavailable
from app.web.context import bearer_of, core_of, count_unknown_token
from app.web.pages import fragment

RETRY_SECONDS: Final = 2
FORESEEN: Final = (Refusal, Unavailable, HTTPException, RequestValidationError, ClientDisconnect)
_FOR_PROGRAMS: Final = ("/api/", "/healthz", "/metrics")
_PLAIN: Final = {404: "There is nothing at this address.", 405: "That method is not allowed here."}


class Problem(Struct, frozen=True, omit_defaults=True):
    """`code` is a stable word; `index` is the place of the step at fault, from 0."""

    type: str
    title: str
    status: int
    detail: str
    code: str
    index: int | None = None
    mistakes: tuple[str, ...] = ()


def unavailable() -> Refusal:
    told = "The server cannot reach its database just now. Nothing is lost: try again in a moment."
    return Refusal(503, "unavailable", told, retry_after=RETRY_SECONDS)


def answer(request: Request, refusal: Refusal) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    request.scope["refusal"] = refusal.code
    status, headers = refusal.status, {}
    if refusal.retry_after:
        headers["Retry-After"] = str(refusal.retry_after)
    if refusal.code == "unknown-token":
        count_unknown_token(request)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    title = HTTPStatus(status).phrase
    problem = Problem(
        "about:blank", title, status, refusal.message, refusal.code, refusal.index, refusal.mistakes
    )
    if request.scope["path"].startswith(_FOR_PROGRAMS):
        return Response(msgspec.json.encode(problem), status, headers, "application/problem+json")
    return HTMLResponse(fragment("error.html", problem=problem), status, headers)


async def answer_error(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    if refusal.code == "no-such-match" and request.scope["path"].startswith("/api/"):
        try:
            await check_token(core_of(request), bearer_of(request))  # the token is judged first
        except (Refusal, Unavailable) as earlier:
            refusal = _as_refusal(earlier)
    response = answer(request, refusal)
    if isinstance(error, HTTPException) and error.headers:
        response.headers.update(error.headers)
    return response


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unavailable():
            return unavailable()
        case HTTPException(status_code=status):
            code = HTTPStatus(status).phrase.lower().replace(" ", "-")
            return Refusal(status, code, _PLAIN.get(status, error.detail))
        case RequestValidationError():
            fault = error.errors()[0]
            return Refusal(422, "malformed", f'"{fault["loc"][-1]}": {fault["msg"]}.')
        case ClientDisconnect():
            return Refusal(400, "disconnected", "The request was cut short.")
    return Refusal(500, "fault", "Something went wrong on the server. No move is lost.")


def handle_errors(app: FastAPI) -> None:
    for kind in (*FORESEEN, Exception):
        app.add_exception_handler(kind, answer_error)
