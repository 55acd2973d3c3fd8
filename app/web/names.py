"""The name that a browser last played under, kept in a cookie."""

from typing import Final
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

from app.services.text import NAME_LENGTH, tidy
from app.web.context import set_cookie

_COOKIE: Final = "hemloch_name"
_SECONDS: Final = 400 * 24 * 3600


def remembered_name(request: Request) -> str:
    return tidy(unquote(request.cookies.get(_COOKIE, "")))[:NAME_LENGTH]


def remember_name(request: Request, response: Response, name: str) -> None:
    set_cookie(request, response, _COOKIE, quote(tidy(name), safe=""), _SECONDS)
