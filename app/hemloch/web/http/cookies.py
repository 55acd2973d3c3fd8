"""The cookies that pages set."""

from typing import Final
from urllib.parse import quote, unquote

from fastapi import Request, Response

from hemloch.formats.bot_mark import unmarked
from hemloch.model.user_text import NAME_LENGTH
from hemloch.runtime.ids import new_secret
from hemloch.text import tidy
from hemloch.web.http.dependencies import (
    PLAYER_COOKIE,
    SESSION_COOKIE,
    cookie_caller_of,
    player_id_of,
)
from hemloch.web.http.origins import needs_secure_cookies
from hemloch.web.http.streak_cookie import STREAK_COOKIE

_NAME_COOKIE: Final = "hemloch_name"
COOKIE_SECONDS: Final = 400 * 24 * 3600  # the most that browsers allow


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int, path: str = "/"
) -> None:
    secure = needs_secure_cookies(request)
    response.set_cookie(
        name, value, max_age=seconds, path=path, httponly=True, samesite="lax", secure=secure
    )


def set_player_cookie(request: Request, response: Response) -> None:
    """Give or renew the player cookie. Pages do so before any form is sent, so that both requests
    of a double click carry the same cookie.
    """
    secret = cookie_caller_of(request).secret or new_secret()
    set_cookie(request, response, PLAYER_COOKIE, secret, COOKIE_SECONDS)
    if player_id_of(request) and SESSION_COOKIE in request.cookies:
        set_session_cookie(request, response, request.cookies[SESSION_COOKIE])
    # Left in the browser, the streak would also pass to whoever signs in there next.
    if "streak_adopted" in request.scope:
        set_cookie(request, response, STREAK_COOKIE, "", 0)


def set_session_cookie(request: Request, response: Response, session: str) -> None:
    """An empty one signs the browser out."""
    set_cookie(request, response, SESSION_COOKIE, session, COOKIE_SECONDS if session else 0)


def remembered_name(request: Request) -> str:
    """The name that this browser last played under."""
    return tidy(unquote(request.cookies.get(_NAME_COOKIE, "")))[:NAME_LENGTH]


def remember_name(request: Request, response: Response, name: str) -> None:
    set_cookie(
        request, response, _NAME_COOKIE, quote(tidy(unmarked(name)), safe=""), COOKIE_SECONDS
    )
