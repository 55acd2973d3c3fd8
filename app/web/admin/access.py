"""Who gets in: a signed-in browser, or a request that bears the admin token."""

import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Final

from fastapi import APIRouter, Form, Request, Response
from fastapi.routing import APIRoute

from app.services.admin import sessions
from app.services.match import ADMIN, unknown_token
from app.services.refusal import Refusal
from app.web.admin.rendering import address, refused_page
from app.web.context import bearer_of, client_of, core_of, set_cookie
from app.web.pages import redirect

COOKIE: Final = "hemloch_admin"
ROOT: Final = "/admin"
_OWN_PAGE: Final = re.compile(r"/admin(/[\w-]+)*(\?[\w=&%+.~-]*)?", re.ASCII)
# Anything else in an address is dropped, as it might be the token, put there by mistake.
_KEPT_IN_QUERY: Final = ("q", "status", "mode", "idle", "before", "at", "as", "period", "match")
_SIGNED_OUT: Final = Refusal(401, "no-token", "")


class AdminRoute(APIRoute):
    """Refuses before the request is even parsed, so that no other answer reaches a stranger."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if await _is_admin(request):
                return await handle(request)
            refusal = unknown_token() if _bears_token(request) else _SIGNED_OUT
            kept = {name: request.query_params.get(name) for name in _KEPT_IN_QUERY}
            wanted = address(request.url.path, **kept)
            return _sign_in_form(request, refusal, wanted if request.method == "GET" else ROOT)

        return guarded


async def _is_admin(request: Request) -> bool:
    if await sessions.is_signed_in(core_of(request), request.cookies.get(COOKIE, "")):
        return True
    return _bears_token(request) and bearer_of(request) is ADMIN


def _bears_token(request: Request) -> bool:
    """A proxy in front may use the same header for a password of its own."""
    return request.headers.get("authorization", "").lower().startswith("bearer ")


def admin_router() -> APIRouter:
    return APIRouter(prefix=ROOT, route_class=AdminRoute)


open_router = APIRouter(prefix=ROOT)
router = admin_router()


@open_router.post("/sign-in")
async def sign_in(
    request: Request, token: Annotated[str, Form()] = "", then: Annotated[str, Form()] = ""
) -> Response:
    try:
        secret = await sessions.sign_in(core_of(request), token, client_of(request))
    except Refusal as refusal:
        return _sign_in_form(request, refusal, then)
    response = redirect(request, _own_page(then))
    set_cookie(request, response, COOKIE, secret, sessions.SESSION_SECONDS, ROOT)
    return response


@router.get("/sign-in")
async def signed_in(request: Request) -> Response:
    return redirect(request, ROOT)


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    await sessions.sign_out(core_of(request), request.cookies.get(COOKIE, ""), client_of(request))
    response = redirect(request, ROOT)
    set_cookie(request, response, COOKIE, "", 0, ROOT)
    return response


def _sign_in_form(request: Request, refusal: Refusal, then: str) -> Response:
    return refused_page(request, "sign-in.html", refusal, then=_own_page(then))


def _own_page(wanted: str) -> str:
    return wanted if _OWN_PAGE.fullmatch(wanted) else ROOT
