"""What a route needs to know about its request: the core, the caller, the client."""

import ipaddress
from contextlib import suppress
from typing import Final

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.services import keys, limits
from app.services.core import Core
from app.services.match import ADMIN, SPECTATOR, Caller, unknown_token
from app.services.refusal import Refusal

PLAYER_COOKIE: Final = "hemloch_player"
_COOKIE_SECONDS: Final = 400 * 24 * 3600  # the longest that browsers allow


def core_of(request: HTTPConnection) -> Core:
    core: Core = request.scope["state"]["core"]
    return core


def client_of(request: HTTPConnection) -> str:
    """The address that limits count against. One IPv6 customer has a whole /64."""
    host: str = (request.scope.get("client") or ("unknown",))[0]
    if ":" in host:
        with suppress(ValueError):
            mapped = ipaddress.IPv6Address(host).ipv4_mapped
            return str(mapped or ipaddress.IPv6Network((host, 64), strict=False))
    return host


def browser_of(request: HTTPConnection) -> Caller:
    """The caller of a page: the player cookie, or a spectator without one."""
    secret = request.cookies.get(PLAYER_COOKIE, "")
    return Caller.holding("browser", secret) if 20 <= len(secret) <= 64 else SPECTATOR


def bearer_of(request: HTTPConnection) -> Caller:
    """The caller of the API: a seat's token, the admin's, or a spectator."""
    header = request.headers.get("authorization")
    if header is None:
        return SPECTATOR
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise unknown_token()
    caller, core = Caller.holding("token", token.strip()), core_of(request)
    # After many wrong tokens the right one fails too, so guessing at it gains nothing.
    if core.is_admin(caller) and not core.limits.wait(limits.UNKNOWN_TOKENS, client_of(request)):
        return ADMIN
    return caller


def count_unknown_token(request: HTTPConnection) -> None:
    with suppress(Refusal):
        core_of(request).limits.spend(limits.UNKNOWN_TOKENS, client_of(request))


def origin_of(request: HTTPConnection) -> str:
    """Where links that leave the site should point, like `https://example.org`."""
    return core_of(request).settings.public_url or str(request.base_url).rstrip("/")


def set_cookie(
    request: HTTPConnection,
    response: Response,
    name: str,
    value: str,
    seconds: int,
    path: str = "/",
) -> None:
    secure = request.url.scheme == "https" or origin_of(request).startswith("https:")
    response.set_cookie(
        name, value, max_age=seconds, path=path, httponly=True, samesite="lax", secure=secure
    )


def keep_player(request: HTTPConnection, response: Response) -> None:
    """Give or renew the player cookie. A page does so before any form is sent, so both halves
    of a double click come from the same player."""
    secret = browser_of(request).secret or keys.new_secret()
    set_cookie(request, response, PLAYER_COOKIE, secret, _COOKIE_SECONDS)
