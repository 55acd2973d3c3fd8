"""Waiting for a rival, joining, and moving a seat to another device. Only a POST takes a seat."""

from typing import Annotated, Any, Final

from fastapi import APIRouter, Form
from starlette.requests import Request
from starlette.responses import Response

from app.formats.shipped import house_cards
from app.services import seating
from app.services.match import Match
from app.services.refusal import Refusal
from app.web.around.sharing import Share, share
from app.web.around.side import panel
from app.web.context import browser_of, core_of
from app.web.names import remember_name, remembered_name
from app.web.pages import page, redirect

router = APIRouter(prefix="/m/{match_id}")

Field = Annotated[str, Form()]

_NO_SEAT: Final = ("wrong-invite", "seat-taken", "not-in-play", "own-table")


def idle_page(request: Request, match: Match) -> Response:
    """The match's own address while it has no board: before it begins, or once it is closed."""
    if match.status == "closed":
        return page(request, "around/closed.html", id=match.id, why=match.closed_because)
    around = panel(request, match)
    if not around.you and match.row.public:
        return _join_page(request, match, "", remembered_name(request))
    return page(
        request,
        "around/waiting.html",
        around=around,
        invite=_invite(request, match),
        **_terms(match),
    )


def _invite(request: Request, match: Match) -> Share | None:
    """Only the browser that made the match can work out an unlisted one's invite."""
    if secret := seating.invite_of(match, browser_of(request)):
        return share(request, f"/m/{match.id}/join", invite=secret)
    return share(request, f"/m/{match.id}/join") if match.row.public else None


def _terms(match: Match) -> dict[str, Any]:
    setup, row = match.playthrough().state.setup, match.row
    return {
        "setup": setup,
        "house": setup.cards == house_cards(),
        "first": match.start.first,
        "host": row.orange,
        "public": row.public,
    }


def _join_page(
    request: Request, match: Match, invite: str, name: str, refusal: Refusal | None = None
) -> Response:
    status, told = (refusal.status, refusal.message) if refusal else (200, "")
    typed = {"id": match.id, "invite": invite, "name": name, "told": told}
    return page(request, "around/join.html", status, **typed, **_terms(match))


def _no_seat(request: Request, match: Match, refusal: Refusal) -> Response:
    if match.status == "closed":
        return redirect(request, f"/m/{match.id}")
    return page(
        request,
        "around/no_seat.html",
        refusal.status,
        id=match.id,
        code=refusal.code,
        begun=match.status != "waiting",
    )


@router.get("/join")
async def invitation(request: Request, match_id: str, invite: str = "") -> Response:
    match = await core_of(request).fetch(match_id)
    match.playthrough()
    if match.held_by(browser_of(request)):
        return redirect(request, f"/m/{match_id}")
    try:
        seating.check_invite(match, invite)
    except Refusal as refusal:
        return _no_seat(request, match, refusal)
    return _join_page(request, match, invite, remembered_name(request))


@router.post("/join")
async def join(request: Request, match_id: str, name: Field = "", invite: Field = "") -> Response:
    core, browser = core_of(request), browser_of(request)
    try:
        match, _ = await seating.join(core, match_id, name, invite, browser)
    except Refusal as refusal:
        match = await core.fetch(match_id)
        match.playthrough()
        if match.held_by(browser):
            return redirect(request, f"/m/{match_id}")
        if refusal.code in _NO_SEAT:
            return _no_seat(request, match, refusal)
        return _join_page(request, match, invite, name, refusal)
    response = redirect(request, f"/m/{match_id}")
    remember_name(request, response, match.row.blue)
    return response


@router.post("/link")
async def issue_link(request: Request, match_id: str) -> Response:
    core = core_of(request)
    (await core.fetch(match_id)).playthrough()
    secret = await seating.seat_link(core, match_id, browser_of(request))
    link = share(request, f"/m/{match_id}/claim", link=secret)
    return page(request, "around/link.html", id=match_id, link=link)


@router.get("/claim")
async def seat_offered(request: Request, match_id: str, link: str = "") -> Response:
    match = await core_of(request).fetch(match_id)
    held = match.held_by(browser_of(request))
    try:
        seat = seating.link_seat(match, link)
    except Refusal as refusal:
        return redirect(request, f"/m/{match.id}") if held else _no_seat(request, match, refusal)
    if held == seat:
        return redirect(request, f"/m/{match.id}")
    return page(request, "around/claim.html", id=match_id, link=link, seat=seat, names=match.names)


@router.post("/claim")
async def claim(request: Request, match_id: str, link: Field = "") -> Response:
    match = await seating.claim(core_of(request), match_id, link, browser_of(request))
    return redirect(request, f"/m/{match.id}")
