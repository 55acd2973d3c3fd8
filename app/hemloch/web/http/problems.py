"""Errors as answers: RFC 9457 problem details for programs, and a page for people."""

import re
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Final

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import HTMLResponse

from hemloch.model.refusal import Refusal, RefusalKey, Unavailable
from hemloch.runtime import limits, metrics
from hemloch.services.matches.lobby import require_known_token
from hemloch.web.http.dependencies import bearer_of, client_of, runtime_of
from hemloch.web.http.responses import page, render_template, return_path
from hemloch.wording.mistakes import mistakes_text
from hemloch.wording.refusals import refusal_text

_UNAVAILABLE: Final = Refusal("unavailable", retry_after=2)
EXPECTED_ERRORS: Final = (
    Refusal,
    Unavailable,
    HTTPException,
    RequestValidationError,
    ClientDisconnect,
)
_JSON_PATHS: Final = ("/api/", "/healthz", "/metrics")
_ROUTER_CODES: Final[dict[int, RefusalKey]] = {404: "not-found", 405: "method-not-allowed"}
_FIELD_CODES: Final[dict[str, RefusalKey]] = {
    "int": "malformed/number",
    "literal": "malformed/choice",
    "missing": "malformed/missing",
}
# By code, or by one case of a code. Any other is 422.
_CODES_BY_STATUS: Final = {
    400: "bad-request disconnected",
    401: "no-token unknown-token wrong-admin-token wrong-password wrong-code signed-out",
    403: "not-seated not-your-turn wrong-invite wrong-link no-cookie no-hints no-chat cross-site "
    "still-running not-finished/review no-name blocked silenced suspended no-invitation "
    "no-webhooks not-organiser not-admin no-report not-your-set no-bots",
    404: "not-found no-such-match no-such-companion no-such-action no-such-replay no-such-position "
    "no-such-move no-such-line no-such-set no-such-player/id no-such-player/name no-such-league "
    "no-such-member no-such-pairing no-such-report no-such-puzzle no-such-mistake no-such-part "
    "no-such-webhook",
    405: "method-not-allowed",
    409: "damaged not-in-play stale seat-taken own-table no-takeback no-offer not-finished "
    "wrong-link/form no-record set-exists house-set closed log-full no-gift not-silent "
    "name-taken signed-in league-begun league-over league-full league-played too-few no-abort "
    "played-on league-waiting withdrawn not-paced round-running no-pause no-notes bot-gone",
    413: "too-large",
    414: "too-large/address",
    422: "no-takeback/limit no-gift/limit",
    429: "rate-limited too-many-streams",
    500: "fault",
    503: "unavailable coach-busy no-computer",
}
STATUSES: Final = {why: status for status, some in _CODES_BY_STATUS.items() for why in some.split()}


class Problem(Struct, frozen=True, omit_defaults=True):
    """`code` is a stable word; `index` is the place of the step at fault, from 0."""

    type: str
    title: str
    status: int
    detail: str
    code: str
    index: int | None = None
    mistakes: tuple[str, ...] = ()


def problem_of(request: Request, error: Exception) -> Problem:
    """Also counts the refusal, and leaves it in the scope for the guard's log line and headers."""
    refusal = request.scope["refusal"] = _as_refusal(error)
    metrics.REFUSALS.labels(refusal.code).inc()
    if refusal.why == "unknown-token":
        with suppress(Refusal):
            runtime_of(request).limits.spend(limits.UNKNOWN_TOKENS, client_of(request))
    status, details = STATUSES.get(refusal.why) or STATUSES.get(refusal.code, 422), refusal.details
    extras = details.get("index"), mistakes_text(details.get("mistakes", ()))
    title = HTTPStatus(status).phrase
    return Problem("about:blank", title, status, refusal_text(refusal), refusal.code, *extras)


def form_page(
    request: Request, template: str, error: Refusal | Unavailable | None = None, /, **context: Any
) -> Response:
    """If the page's form was refused, the page has the refusal's status and its `error_text`."""
    problem = problem_of(request, error) if error else None
    status, error_text = (problem.status, problem.detail) if problem else (200, "")
    return page(request, template, status, **{"error_text": error_text} | context)


async def error_response(request: Request, error: Exception) -> Response:
    refusal, path = _as_refusal(error), request.scope["path"]
    if refusal.why == "no-such-match" and path.startswith("/api/"):
        try:  # an unknown token outranks an unknown match
            await require_known_token(runtime_of(request), await bearer_of(request))
        except (Refusal, Unavailable) as earlier:
            refusal = _as_refusal(earlier)
    problem = problem_of(request, refusal)
    headers = error.headers if isinstance(error, HTTPException) else None
    if path.startswith(_JSON_PATHS):
        body = msgspec.json.encode(problem)
        return Response(body, problem.status, headers, "application/problem+json")
    around = {
        "return_path": return_path(request),
        "match_path": _match_path(request, refusal),
        "league_call": request.scope.get("league_call"),
    }
    shown = render_template("error.html", problem=problem, **around)
    return HTMLResponse(shown, problem.status, headers)


def _match_path(request: Request, refusal: Refusal) -> str:
    """The match or replay that the refused address is part of, if that itself may open."""
    path, query = request.scope["path"], request.scope["query_string"]
    found = re.match(r"/(m|replay)/[\w-]+", path)
    if not found or refusal.code in ("not-found", "no-such-match", "no-such-replay", "damaged"):
        return ""
    return found[0] if found[0] != path or query else ""


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unavailable():
            return _UNAVAILABLE
        case HTTPException():
            return Refusal(_ROUTER_CODES.get(error.status_code, "bad-request"), cause=error.detail)
        case RequestValidationError():
            fault = error.errors()[0]
            why = _FIELD_CODES.get(fault["type"].partition("_")[0], "malformed/field")
            choices = re.findall(r"'(\w+)'", fault.get("ctx", {}).get("expected", ""))
            return Refusal(why, field=fault["loc"][-1], choices=choices)
    return Refusal("disconnected" if isinstance(error, ClientDisconnect) else "fault")
