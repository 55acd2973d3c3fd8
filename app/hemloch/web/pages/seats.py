"""Waiting for a rival, joining, and moving a seat to another device. Only a POST takes a seat."""

from typing import Final

from fastapi import APIRouter, Request, Response

from hemloch.model.ending import Status
from hemloch.model.guards import require_free_seat, require_link, require_playable
from hemloch.model.log import Close, CloseCause
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.services.matches import endings, seating
from hemloch.services.players import vacations
from hemloch.views.seats import terms
from hemloch.web.http.cookies import remember_name, remembered_name
from hemloch.web.http.dependencies import AnyMatch, CookieCall, PageCall, PlayableMatch
from hemloch.web.http.forms import Text
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import no_store, page, redirect, share_link
from hemloch.web.pages.sidebar import sidebar_for
from hemloch.wording.endings import close_reason

router = APIRouter(prefix="/m/{match_id}")

_NO_SEAT: Final = ("wrong-invite", "seat-taken", "not-in-play", "own-table")


async def no_board_page(call: PageCall, match: Match) -> Response:
    """The match's own address while it has no board: before it begins, or once it is closed."""
    request, browser = call.request, call.browser
    if match.status == Status.CLOSED:
        declined = match.closing == Close(cause=CloseCause.DECLINED)
        closing = {"why": close_reason(match), "declined": declined}
        return page(request, "seats/closed.html", id=match.id, league=match.league, **closing)
    shown = sidebar_for(call, match)
    if not shown.you and (match.public or match.is_challenge_for(browser)):
        return _join_page(call, match, "", remembered_name(request))
    # Only the browser that made the match can work out an unlisted one's invite.
    secret, invite = match.invite_of(browser) or "", None
    if secret or match.public:
        invite = share_link(request, f"/m/{match.id}/join", invite=secret)
    away = await vacations.until_for(call.runtime, match.challenged or "")
    context = {"sidebar": shown, "invite": invite, "terms": terms(match), "vacation_until": away}
    return page(request, "seats/waiting.html", **context)


def _join_page(
    call: PageCall, match: Match, invite: str, name: str, refusal: Refusal | None = None
) -> Response:
    typed = {"id": match.id, "invite": invite, "name": name, "own_name": call.browser.name}
    return form_page(call.request, "seats/join.html", refusal, terms=terms(match), **typed)


def _no_seat(call: PageCall, match: Match, refusal: Refusal) -> Response:
    if match.status == Status.CLOSED or refusal.why == "wrong-invite/challenge":
        return redirect(call.request, f"/m/{match.id}")
    begun = match.status != Status.WAITING
    shown = {"id": match.id, "code": refusal.code, "begun": begun, "own_name": call.browser.name}
    return form_page(call.request, "seats/no_seat.html", refusal, **shown)


@router.get("/join")
async def ask_to_join(match: PlayableMatch, call: PageCall, invite: str = "") -> Response:
    if match.seat_held_by(call.browser):
        return redirect(call.request, f"/m/{match.id}")
    try:
        require_free_seat(match, invite, call.browser)
    except Refusal as refusal:
        return _no_seat(call, match, refusal)
    return _join_page(call, match, invite, remembered_name(call.request))


@router.post("/join")
async def join(call: CookieCall, match_id: str, name: Text = "", invite: Text = "") -> Response:
    response = redirect(call.request, f"/m/{match_id}")
    try:
        await seating.join(call.runtime, match_id, name, invite, call.browser)
    except Refusal as refusal:
        require_playable(match := await call.runtime.matches.fetch(match_id))
        if match.seat_held_by(call.browser):
            return response
        if refusal.code in _NO_SEAT:
            return _no_seat(call, match, refusal)
        return _join_page(call, match, invite, name, refusal)
    name = call.browser.name or name or remembered_name(call.request)
    remember_name(call.request, response, name)
    return response


@router.post("/decline")
async def decline(call: PageCall, match_id: str) -> Response:
    await endings.decline(call.runtime, match_id, call.browser)
    return redirect(call.request, f"/m/{match_id}")


@router.post("/link")
async def issue_link(call: PageCall, match_id: str, then: Text = "") -> Response:
    """With `then` the link is on a page of its own, which a reload leaves as it is."""
    secret = await seating.seat_link(call.runtime, match_id, call.browser)
    if then:
        return redirect(call.request, f"/m/{match_id}/link")
    return _link_page(call.request, match_id, secret)


@router.get("/link")
async def issued_link(match: PlayableMatch, call: PageCall) -> Response:
    if not match.seat_held_by(call.browser):
        return redirect(call.request, f"/m/{match.id}")
    return _link_page(call.request, match.id, match.link_of(call.browser))


def _link_page(request: Request, match_id: str, secret: str | None) -> Response:
    link = share_link(request, f"/m/{match_id}/claim", link=secret) if secret else None
    return no_store(page(request, "seats/link.html", id=match_id, link=link))


@router.get("/claim")
async def ask_to_claim(match: AnyMatch, call: PageCall, link: str = "") -> Response:
    own_seat = match.seat_held_by(call.browser)
    try:
        seat = require_link(match, link).seat
    except Refusal as refusal:
        if own_seat:
            return redirect(call.request, f"/m/{match.id}")
        return _no_seat(call, match, refusal)
    if own_seat == seat:
        return redirect(call.request, f"/m/{match.id}")
    shown = {"link": link, "seat": seat, "names": match.names, "own_name": call.browser.name}
    return page(call.request, "seats/claim.html", id=match.id, **shown)


@router.post("/claim")
async def claim(call: CookieCall, match_id: str, link: Text = "") -> Response:
    match = await seating.claim(call.runtime, match_id, link, call.browser)
    return redirect(call.request, f"/m/{match.id}")
