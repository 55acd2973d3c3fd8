"""Rendering templates."""

import hashlib
from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.assets import STATIC, TEMPLATES
from app.formats import words
from app.services import keys
from app.web.context import keep_player


@cache
def static(path: str) -> str:
    """A static file's address, which changes with its contents and so may be cached for good."""
    fingerprint = hashlib.sha256((STATIC / path).read_bytes()).hexdigest()[:8]
    return f"/static/{path}?v={fingerprint}"


@lru_cache(maxsize=4096)
def cached(macro: Callable[..., str], *arguments: Hashable) -> str:
    """A macro's output, for pieces of the board that seldom change between renders."""
    return macro(*arguments)


def clock(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"


def ago(at: int) -> str:
    seconds = (keys.now() - at) // 1000
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if count := max(0, seconds // length):
            return f"{count} {unit}{'s' if count > 1 else ''} ago"
    return "just now"


templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(static=static, words=words, cached=cached, form_key=keys.new_secret)
templates.filters.update(clock=clock, ago=ago)


def fragment(template: str, /, **context: Any) -> str:
    return templates.get_template(template).render(context)


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> Response:
    response = HTMLResponse(fragment(template, **context), status)
    # A cross-site POST arrives without the cookie; a new one would replace the player's seats.
    if request.method == "GET" and request.headers.get("sec-fetch-dest", "document") == "document":
        keep_player(request, response)
    return response


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def redirect(request: Request, address: str) -> Response:
    """Send the whole browser window on, whether a plain form or htmx asked."""
    if is_htmx(request):
        return Response(status_code=204, headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)
