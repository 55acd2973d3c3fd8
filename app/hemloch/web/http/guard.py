"""What every request passes through: its share of time, limits, the cross-site check,
language, headers and the log."""

import asyncio
import logging
import re
import time
from contextlib import ExitStack
from functools import cache
from typing import Final
from urllib.parse import quote

from prometheus_client import Histogram
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hemloch.model.refusal import Refusal
from hemloch.runtime import metrics
from hemloch.runtime.fairness import HEALTH_CHECK, MOVE, ORDINARY, Priority
from hemloch.services.players import accounts
from hemloch.text import SENTENCE_ENDS
from hemloch.web.http.dependencies import client_of, runtime_of
from hemloch.web.http.languages import ZONE_COOKIE, is_translated, language_of
from hemloch.web.http.league_calls import note_league_call
from hemloch.web.http.origins import origin_has_host
from hemloch.web.http.problems import EXPECTED_ERRORS, error_response
from hemloch.wording.language import use_language
from hemloch.wording.times import use_timezone

API_BODY_BYTES: Final = 128 * 1024
FORM_BODY_BYTES: Final = 1024 * 1024
ADDRESS_BYTES: Final = 16 * 1024

_CONTENT_SECURITY_POLICY: Final = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    b"connect-src 'self'; worker-src 'self'; media-src 'self'; manifest-src 'self'; "
    b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_NO_SNIFF: Final = (b"x-content-type-options", b"nosniff")
_NO_STORE: Final = (b"cache-control", b"no-store")
# `no-referrer` would blank the Origin of our own forms; this sends no path, so no invite.
_PAGE_HEADERS: Final = [
    (b"content-security-policy", _CONTENT_SECURITY_POLICY),
    (b"referrer-policy", b"strict-origin"),
    _NO_SNIFF,
]
_SHARED_QUERY: Final = re.compile(
    rb"((?:.*&)?(?:at|near|move|show|cards|mine)=[\w-]+)(?:[^\w%&-]|%[0-9A-Fa-f]{2})+"
)
# Addresses that people type. A record's address and a player's name need their capitals.
_CASELESS: Final = re.compile(
    r"(?i:/[a-z-]+|/(?:m|admin/matches|companions|leagues|puzzles|sets)/.*)"
    r"|/api/v1/(?:matches|leagues)/.*",
    re.ASCII,
)
_MOVE: Final = re.compile(r"/m/[^/]+/move|/api/v1/matches/[^/]+/moves")
_FORM_CHUNK_BYTES: Final = 16 * 1024
_METHODS: Final = ("GET", "POST")

log = logging.getLogger("hemloch.requests")


class Guard:
    """Plain ASGI, so a stream passes through unbuffered and costs no extra task."""

    def __init__(self, pages: ASGIApp, api: ASGIApp, public_url: str) -> None:
        self._pages, self._api = GZipMiddleware(pages, compresslevel=5), api
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._pages(scope, receive, send)
        if scope["method"] == "HEAD":  # answered as a GET, whose body the server leaves out
            scope = {**scope, "method": "GET", "head": True}
        scope["app"] = self  # a router inside an application raises its 404 and 405
        request, began = Request(scope), time.perf_counter()
        runtime, client = runtime_of(request), client_of(request)
        priority = _priority_of(scope)
        over_limit = runtime.settings.rate_limits and runtime.fair_share.is_full(client, priority)
        answering = self._answer(request, receive, send, began, over_limit)
        if over_limit:
            return await answering
        return await runtime.fair_share.run(client, priority, answering)

    async def _answer(
        self, request: Request, receive: Receive, send: Send, began: float, over_limit: bool
    ) -> None:
        scope, started = request.scope, False
        api, locale_scope = scope["path"].startswith("/api/"), ExitStack()

        async def send_on(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [*message["headers"], *_headers(scope, api, message)]
                _log_request(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            if over_limit:  # before the language, which may take a query to find
                raise Refusal("rate-limited", rate="requests", retry_after=2)
            if is_translated(scope["path"]):
                locale_scope.enter_context(use_language(await language_of(request)))
                locale_scope.enter_context(use_timezone(request.cookies.get(ZONE_COOKIE, "")))
            if len(scope["raw_path"]) + len(scope["query_string"]) > ADDRESS_BYTES:
                raise Refusal("too-large/address")
            if scope["method"] != "GET":
                receive = await self._check_post(scope, receive, api)
            elif not api:
                await _drop_punctuation(request)
                await note_league_call(request)
            app: ASGIApp = self._api if api else self._pages
            # Cookies and drafts are stored by path, so a browser is redirected to the real one.
            if _lowercase_path(scope) and not scope["path"].startswith(("/api/", "/admin")):
                app = RedirectResponse(_address(scope), 308)
            await app(scope, receive, send_on)
        except Exception as error:
            if not isinstance(error, EXPECTED_ERRORS):
                log.exception("%s %s failed", scope["method"], quote(scope["path"]))
            if not started:
                response = await error_response(Request(scope), error)
                await response(scope, receive, send_on)
        finally:
            locale_scope.close()

    async def _check_post(self, scope: Scope, receive: Receive, api: bool) -> Receive:
        headers = dict(scope["headers"])
        self._require_own_site(headers)
        limit = API_BODY_BYTES if api else FORM_BODY_BYTES
        if b"transfer-encoding" in headers:
            receive = await _buffered(receive, limit)
        elif int(headers.get(b"content-length", 0)) > limit:
            raise Refusal("too-large", most=limit // 1024)
        return receive if api else _in_chunks(receive)

    def _require_own_site(self, headers: dict[bytes, bytes]) -> None:
        if site := headers.get(b"sec-fetch-site"):
            if site not in (b"same-origin", b"none"):
                raise Refusal("cross-site")
        elif b"origin" in headers:
            origin, host = (headers.get(it, b"").decode("latin-1") for it in (b"origin", b"host"))
            if not (origin and origin == self._public_url) and not origin_has_host(origin, host):
                raise Refusal("cross-site/host", origin=origin[:100], host=host[:100])


async def _drop_punctuation(request: Request) -> None:
    """A link that ends a sentence often takes the sentence's end with it."""
    scope, path = request.scope, request.scope["path"]
    if query := scope["query_string"]:
        if found := _SHARED_QUERY.fullmatch(query):
            scope["query_string"] = found[1]
    elif (bare := path.rstrip(SENTENCE_ENDS)) != path:
        name = path.removeprefix("/players/")  # a player's name may itself end in punctuation
        if name == path or not await accounts.find(runtime_of(request), name):
            scope["path"] = bare


def _priority_of(scope: Scope) -> Priority:
    if scope["method"] == "POST":
        return MOVE if _MOVE.fullmatch(scope["path"]) else ORDINARY
    return HEALTH_CHECK if scope["path"] in ("/healthz", "/metrics") else ORDINARY


def _lowercase_path(scope: Scope) -> bool:
    """Returns whether the path changed."""
    path = scope["path"]
    if path != path.lower() and _CASELESS.fullmatch(path):
        scope["path"] = path.lower()
    return bool(scope["path"] != path)


def _address(scope: Scope) -> str:
    path, query = quote(scope["path"]), scope["query_string"].decode("latin-1")
    return f"{path}?{query}" if query else path


async def _buffered(receive: Receive, limit: int) -> Receive:
    """Read a body that declares no length, stopping at the limit."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise Refusal("too-large", most=limit // 1024)
        if not message.get("more_body"):
            message = {**message, "body": bytes(body)}
            break
    waiting = [message]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again


def _in_chunks(receive: Receive) -> Receive:
    """Hands a large form over in chunks, so that other requests run while it is parsed."""
    rest, more = memoryview(b""), False

    async def next_chunk() -> Message:
        nonlocal rest, more
        if rest:
            await asyncio.sleep(0)
        else:
            message = await receive()
            if len(message.get("body", b"")) <= _FORM_CHUNK_BYTES:
                return message
            rest, more = memoryview(message["body"]), message.get("more_body", False)
        chunk, rest = rest[:_FORM_CHUNK_BYTES], rest[_FORM_CHUNK_BYTES:]
        return {"type": "http.request", "body": bytes(chunk), "more_body": more or bool(rest)}

    return next_chunk


def _headers(scope: Scope, api: bool, start: Message) -> list[tuple[bytes, bytes]]:
    status, headers = start["status"], [_NO_SNIFF, _NO_STORE]
    if not api:
        chosen = any(name == b"cache-control" for name, _ in start["headers"])
        caching = [] if chosen else [(b"cache-control", _cache_control(scope, status))]
        headers = [*_PAGE_HEADERS, *caching]
    if status == 401:
        return [*headers, (b"www-authenticate", b"Bearer")]
    if status in (429, 503):
        wait = scope["refusal"].details.get("retry_after", 2) if "refusal" in scope else 2
        return [*headers, (b"retry-after", b"%d" % wait)]
    return headers


def _cache_control(scope: Scope, status: int) -> bytes:
    if status < 400 and scope["path"].startswith("/static/"):
        pinned = scope["query_string"].startswith(b"v=")
        return b"max-age=31536000, immutable" if pinned else b"max-age=86400"
    # Back can show the answer to a form only from the cache, or by sending the form again.
    return b"private, no-cache" if scope["method"] == "POST" else b"no-store"


def _log_request(scope: Scope, status: int, seconds: float) -> None:
    """Secrets travel only in headers, bodies and query strings, and none of those is logged."""
    method = scope["method"] if scope["method"] in _METHODS else "OTHER"
    _timer(method, getattr(scope.get("route"), "path", "other"), status).observe(seconds)
    level = logging.INFO if status >= 400 else logging.DEBUG
    if log.isEnabledFor(level):
        client = (scope.get("client") or "-")[0].removeprefix("::ffff:")
        path = quote(scope["path"][:200])
        why = scope["refusal"].code if "refusal" in scope else "-"
        log.log(level, "%s %s %s %d %s %.0f ms", client, method, path, status, why, seconds * 1000)


@cache
def _timer(method: str, route: str, status: int) -> Histogram:
    return metrics.REQUESTS.labels(method, route, status)
