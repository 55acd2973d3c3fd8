"""What a route is given: the runtime, the caller, the client and the match."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Final

from fastapi import Depends, Request

from hemloch.model.credentials import ADMIN, SPECTATOR, Caller, CredentialKind
from hemloch.model.guards import require_playable
from hemloch.model.match import Match
from hemloch.model.player import TOKEN_PREFIX
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.services.players import streaks
from hemloch.services.players.devices import recognise
from hemloch.web.http.streak_cookie import STREAK_COOKIE, streak_in_cookie

PLAYER_COOKIE: Final = "hemloch_player"
SESSION_COOKIE: Final = "hemloch_session"


def runtime_of(request: Request) -> Runtime:
    runtime: Runtime = request.scope["state"]["runtime"]
    return runtime


def client_of(request: Request) -> str:
    """The address that limits count against. One IPv6 customer has a whole /64."""
    host: str = (request.scope.get("client") or ("unknown",))[0]
    if ":" in host:
        with suppress(ValueError):
            mapped = ipaddress.IPv6Address(host).ipv4_mapped
            return str(mapped or ipaddress.IPv6Network((host, 64), strict=False))
    return host


def cookie_caller_of(request: Request) -> Caller:
    """The player cookie, or a spectator without one."""
    secret = request.cookies.get(PLAYER_COOKIE, "")
    is_valid = 20 <= len(secret) <= 64
    return Caller.from_secret(CredentialKind.BROWSER, secret) if is_valid else SPECTATOR


async def browser_of(request: Request) -> Caller:
    """The caller of a page, with their player if the browser is signed in."""
    caller = cookie_caller_of(request)
    if not (session := request.cookies.get(SESSION_COOKIE)):
        return caller
    # The guard looks the player up first. Its result is reused, so an outage times out only once.
    if "browser" not in request.scope:
        caller = caller if caller.secret else Caller.from_secret(CredentialKind.BROWSER, session)
        try:
            request.scope["browser"] = await _with_player(request, caller, session)
        except Unavailable as outage:
            request.scope["browser"] = outage
    found: Caller | Unavailable = request.scope["browser"]
    if isinstance(found, Unavailable):
        raise found
    return found


async def _with_player(request: Request, caller: Caller, session: str) -> Caller:
    caller = await recognise(runtime_of(request), caller, session)
    request.scope["player"] = caller.player
    if caller.player and caller.kind == CredentialKind.BROWSER and STREAK_COOKIE in request.cookies:
        with suppress(Unavailable):  # the cookie then stays, and a later request tries again
            await streaks.adopt(runtime_of(request), caller.player.id, streak_in_cookie(request))
            request.scope["streak_adopted"] = True
    return caller


def player_id_of(request: Request) -> str:
    """The signed-in caller's player id, once it has been looked up, and otherwise empty."""
    return str(player.id) if (player := request.scope.get("player")) else ""


async def bearer_of(request: Request) -> Caller:
    """The caller of the API: a seat's token, a player's, the admin's, or a spectator."""
    header = request.headers.get("authorization")
    if header is None:
        return SPECTATOR
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal("unknown-token")
    caller, runtime = Caller.from_secret(CredentialKind.TOKEN, token.strip()), runtime_of(request)
    # After many wrong tokens the right one fails too, so guessing at it gains nothing.
    if runtime.is_admin(caller) and not runtime.limits.retry_after(
        limits.UNKNOWN_TOKENS, client_of(request)
    ):
        return ADMIN
    if caller.secret.startswith(TOKEN_PREFIX):
        return await _with_player(request, caller, caller.secret)
    return caller


def is_tab_visible(request: Request) -> bool:
    """stream.js sends this header while its tab is hidden."""
    return not any(name == b"hemloch-hidden" for name, _ in request.scope["headers"])


def require_usable_cookies(request: Request) -> None:
    """Under an https address cookies are Secure, so a visit over plain http can keep none."""
    url, headers = runtime_of(request).settings.public_url, request.headers
    scheme = headers.get("origin") or headers.get("x-forwarded-proto") or request.url.scheme
    # A browser sends Sec-Fetch headers to just those addresses that it trusts with such cookies.
    trusted = scheme.startswith("https") or "sec-fetch-site" in headers
    if url.startswith("https:") and not trusted and PLAYER_COOKIE not in request.cookies:
        raise Refusal("no-cookie/plain", url=url)


@dataclass
class Call:
    """A request to a route, with the runtime and the address that limits count against."""

    request: Request

    @property
    def runtime(self) -> Runtime:
        return runtime_of(self.request)

    @property
    def client(self) -> str:
        return client_of(self.request)


@dataclass
class BrowserCall(Call):
    browser: Caller


# These are async because FastAPI would run a plain function in a thread.
async def _any_call(request: Request) -> Call:
    return Call(request)


async def page_call(request: Request) -> BrowserCall:
    return BrowserCall(request, await browser_of(request))


async def cookie_call(request: Request) -> BrowserCall:
    require_usable_cookies(request)
    return await page_call(request)


AnyCall = Annotated[Call, Depends(_any_call)]
"""For a route that does not ask who the browser is."""
PageCall = Annotated[BrowserCall, Depends(page_call)]
CookieCall = Annotated[BrowserCall, Depends(cookie_call)]
"""From a browser that can keep cookies, as it must to be given a seat or a set."""


async def _any_match(request: Request, match_id: str) -> Match:
    return await runtime_of(request).matches.fetch(match_id)


async def _playable_match(request: Request, match_id: str) -> Match:
    require_playable(match := await _any_match(request, match_id))
    return match


AnyMatch = Annotated[Match, Depends(_any_match)]
"""The match in the address, even if it is damaged or a companion."""
PlayableMatch = Annotated[Match, Depends(_playable_match)]
