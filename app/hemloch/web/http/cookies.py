"""The cookies that pages set."""

from typing import Final
from urllib.parse import quote, unquote

from fastapi import Request, Response

from hemloch.model.typed import NAME_LENGTH
from hemloch.runtime.ids import new_secret
from hemloch.text import tidy
from hemloch.web.http.dependencies import (
    PLAYER_COOKIE,
    SESSION_COOKIE,
    cookie_holder_of,
    origin_of,
    player_id_of,
)

_NAME_COOKIE: Final = "hemloch_name"
LONGEST_SECONDS: Final = 400 * 24 * 3600  # that browsers allow


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int, path: str = "/"
) -> None:
    secure = request.url.scheme == "https" or origin_of(request).startswith("https:")
    response.set_cookie(
        name, value, max_age=seconds, path=path, httponly=True, samesite="lax", secure=secure
    )


def keep_player(request: Request, response: Response) -> None:
    """Give or renew the player cookie. A page does so before any form is sent, so both halves
    of a double click come from the same player."""
    secret = cookie_holder_of(request).secret or new_secret()
    set_cookie(request, response, PLAYER_COOKIE, secret, LONGEST_SECONDS)
    if player_id_of(request) and SESSION_COOKIE in request.cookies:
        keep_session(request, response, request.cookies[SESSION_COOKIE])


def keep_session(request: Request, response: Response, session: str) -> None:
    """An empty one signs the browser out."""
    set_cookie(request, response, SESSION_COOKIE, session, LONGEST_SECONDS if session else 0)


def remembered_name(request: Request) -> str:
    """The name that this browser last played under."""
    return tidy(unquote(request.cookies.get(_NAME_COOKIE, "")))[:NAME_LENGTH]


def remember_name(request: Request, response: Response, name: str) -> None:
    set_cookie(request, response, _NAME_COOKIE, quote(tidy(name), safe=""), LONGEST_SECONDS)
