"""Who gets in: a signed-in browser, or a request that bears the admin token."""

import re
from collections.abc import Callable, Coroutine
from typing import Any, Final

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from hemloch.model.credentials import ADMIN
from hemloch.model.refusal import Refusal
from hemloch.services.admin import sessions
from hemloch.web.admin.rendering import refused_page
from hemloch.web.http.cookies import set_cookie
from hemloch.web.http.dependencies import TheClient, TheRuntime, bearer_of, runtime_of
from hemloch.web.http.forms import Text
from hemloch.web.http.rendering import address, redirect

COOKIE: Final = "hemloch_admin"
ROOT: Final = "/admin"
_OWN_PAGE: Final = re.compile(r"/admin(/[\w-]+)*(\?[\w=&%+.~-]*)?", re.ASCII)
# Anything else in an address is dropped, as it might be the token, put there by mistake.
_KEPT_IN_QUERY: Final = ("q", "status", "mode", "idle", "before", "at", "as", "period", "match")


class AdminRoute(APIRoute):
    """Refuses before the request is even parsed, so that no other answer reaches a stranger."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if await _is_admin(request):
                return await handle(request)
            kept = {name: request.query_params.get(name) for name in _KEPT_IN_QUERY}
            wanted = address(request.url.path, **kept)
            then = _own_page(wanted) if request.method == "GET" else ROOT
            if _bears_token(request):
                return refused_page(request, "sign-in.html", Refusal("unknown-token"), then=then)
            return refused_page(request, "sign-in.html", Refusal("no-token"), then=then, error="")

        return guarded


async def _is_admin(request: Request) -> bool:
    if await sessions.is_signed_in(runtime_of(request), request.cookies.get(COOKIE, "")):
        return True
    return _bears_token(request) and bearer_of(request) is ADMIN


def _bears_token(request: Request) -> bool:
    """A proxy in front may use the same header for a password of its own."""
    return request.headers.get("authorization", "").lower().startswith("bearer ")


def admin_router(below: str = "") -> APIRouter:
    return APIRouter(prefix=ROOT + below, route_class=AdminRoute)


open_router = APIRouter(prefix=ROOT)
router = admin_router()


@open_router.post("/sign-in")
async def sign_in(
    request: Request, runtime: TheRuntime, client: TheClient, token: Text = "", then: Text = ""
) -> Response:
    try:
        secret = await sessions.sign_in(runtime, token, client)
    except Refusal as refusal:
        return refused_page(request, "sign-in.html", refusal, then=_own_page(then))
    response = redirect(request, _own_page(then))
    set_cookie(request, response, COOKIE, secret, sessions.SESSION_SECONDS, ROOT)
    return response


@router.get("/sign-in")
async def signed_in(request: Request) -> Response:
    return redirect(request, ROOT)


@router.post("/sign-out")
async def sign_out(request: Request, runtime: TheRuntime, client: TheClient) -> Response:
    await sessions.sign_out(runtime, request.cookies.get(COOKIE, ""), client)
    response = redirect(request, ROOT)
    set_cookie(request, response, COOKIE, "", 0, ROOT)
    return response


def _own_page(wanted: str) -> str:
    return wanted if _OWN_PAGE.fullmatch(wanted) else ROOT
