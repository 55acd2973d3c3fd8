"""The API's routes, and the OpenAPI document made from them.

These are plain Starlette routes with msgspec bodies: FastAPI's own parsing would refuse a bad
body before a bad token, against the contract's order, and costs more than the move itself.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from inspect import getdoc
from typing import Any, Final, get_args

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from hemloch.model.credentials import Caller
from hemloch.model.match import Match
from hemloch.web.http.dependencies import Call, bearer_of
from hemloch.web.http.problems import Problem

PREFIX: Final = "/api/v1"
_ANY_ROUTE: Final = (401, 404, 503)
_ANY_POST: Final = (403, 413)


@dataclass
class ApiCall(Call):
    """What every route is given. `id` is the one in the address, if there is one."""

    caller: Caller
    id: str

    @property
    def key(self) -> str | None:
        return self.request.headers.get("idempotency-key")

    @property
    def before(self) -> str:
        return self.request.query_params.get("before", "")

    @property
    def player(self) -> Caller | None:
        """The caller, if they are a player and so take a seat without a new token."""
        return self.caller if self.caller.player else None

    async def match(self) -> Match:
        return await self.runtime.matches.fetch(self.id)


Endpoint = Callable[[ApiCall], Awaitable[Response]]


class Operation(msgspec.Struct, frozen=True):
    method: str
    path: str
    endpoint: Endpoint
    answer: Any
    status: int
    body: Any
    refusals: tuple[int, ...]
    keyed: bool
    paged: bool
    events: Any

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Plain ASGI, as the guard answers for any error."""
        request, match_id = Request(scope, receive), scope["path_params"].get("id", "")
        call = ApiCall(request, await bearer_of(request), match_id)
        await (await self.endpoint(call))(scope, receive, send)


OPERATIONS: list[Operation] = []


def operation(
    method: str,
    path: str,
    answer: Any,
    *,
    status: int = 200,
    body: Any = None,
    refusals: tuple[int, ...] = (),
    keyed: bool = False,
    paged: bool = False,
    events: Any = None,
) -> Callable[[Endpoint], Endpoint]:
    """An `answer` of None is an event stream, whose data may be any of the union `events`.
    `keyed` routes honour an Idempotency-Key.
    """

    def register(endpoint: Endpoint) -> Endpoint:
        OPERATIONS.append(
            Operation(
                method,
                PREFIX + path,
                endpoint,
                answer,
                status,
                body,
                refusals,
                keyed,
                paged,
                events,
            )
        )
        return endpoint

    return register


async def openapi(request: Request) -> Response:
    return Response(_document(), media_type="application/json")


def routes() -> list[Route]:
    described = [
        # A name may hold a slash.
        Route(each.path.replace("{name}", "{name:path}"), each, methods=[each.method])
        for each in OPERATIONS
    ]
    return [*described, Route(f"{PREFIX}/openapi.json", openapi)]


@cache
def _document() -> bytes:
    types = [Problem, *(t for each in OPERATIONS for t in (each.answer, each.body) if t)]
    types += [t for each in OPERATIONS for t in get_args(each.events)]
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schema = dict(zip(types, schemas, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for each in OPERATIONS:
        paths.setdefault(each.path, {})[each.method.lower()] = _describe(each, schema)
    security_schemes = {"token": {"type": "http", "scheme": "bearer"}}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Hemloch", "version": "1"},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {"schemas": components, "securitySchemes": security_schemes},
    }
    # Generated clients know this schema by the name under which it was published.
    return msgspec.json.encode(document).replace(b"TimeControl", b"Pace")


def _describe(each: Operation, schema: dict[Any, dict[str, Any]]) -> dict[str, Any]:
    def content(media: str, kind: Any) -> dict[str, Any]:
        return {"content": {media: {"schema": schema[kind]} if kind else {}}}

    def response(status: int, media: str, kind: Any) -> dict[str, Any]:
        return {"description": HTTPStatus(status).phrase, **content(media, kind)}

    refusals = {*_ANY_ROUTE, *each.refusals, *(_ANY_POST if each.method == "POST" else ())}
    media = "application/json" if each.answer else "text/event-stream"
    responses = {str(each.status): response(each.status, media, each.answer)}
    if each.events:
        data = {"anyOf": [schema[it] for it in get_args(each.events)]}
        responses[str(each.status)]["content"][media]["x-event-data"] = data
    for status in sorted(refusals):
        responses[str(status)] = response(status, "application/problem+json", Problem)
    text = {"schema": {"type": "string"}}
    parameters = [
        {"name": it, "in": "path", "required": True, **text}
        for it in ("id", "name")
        if f"{{{it}}}" in each.path
    ]
    parameters += [{"name": "Idempotency-Key", "in": "header", **text}] * each.keyed
    parameters += [{"name": "before", "in": "query", **text}] * each.paged
    described: dict[str, Any] = {
        "operationId": each.endpoint.__name__,
        "description": getdoc(each.endpoint),
        "parameters": parameters,
        "responses": responses,
    }
    if each.body:
        described["requestBody"] = {"required": True, **content("application/json", each.body)}
    return described
