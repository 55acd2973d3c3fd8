"""The panel's forms. A script gets the fresh panel or a refusal in words; a plain form, a page."""

from collections.abc import Awaitable
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from app.services import moves, offers
from app.services.match import Match
from app.services.refusal import Refusal
from app.services.text import CHAT_LENGTH
from app.web.around.side import drawn, panel
from app.web.context import browser_of, client_of, core_of
from app.web.pages import is_htmx, page, redirect

router = APIRouter(prefix="/m/{match_id}")

Seq = Annotated[int, Form()]


@router.get("/around")
async def poll(request: Request, match_id: str) -> Response:
    match = await core_of(request).fetch(match_id)
    match.playthrough()
    return HTMLResponse(drawn(panel(request, match)))


@router.post("/resign")
async def resign(request: Request, match_id: str) -> Response:
    change = moves.resign(core_of(request), match_id, browser_of(request))
    return await _answer(request, match_id, change)


@router.post("/cancel")
async def cancel(request: Request, match_id: str) -> Response:
    change = moves.cancel(core_of(request), match_id, browser_of(request))
    return await _answer(request, match_id, change)


@router.post("/takeback")
async def ask_takeback(request: Request, match_id: str, seq: Seq) -> Response:
    change = offers.ask_takeback(core_of(request), match_id, browser_of(request), seq)
    return await _answer(request, match_id, change)


@router.post("/takeback/accept")
async def accept_takeback(request: Request, match_id: str, seq: Seq) -> Response:
    change = offers.accept_takeback(core_of(request), match_id, browser_of(request), seq)
    return await _answer(request, match_id, change)


@router.post("/offer/drop")
async def drop_offer(request: Request, match_id: str) -> Response:
    change = offers.drop_offer(core_of(request), match_id, browser_of(request))
    return await _answer(request, match_id, change)


@router.post("/rematch")
async def rematch(request: Request, match_id: str) -> Response:
    change = offers.rematch(core_of(request), match_id, browser_of(request), client_of(request))
    return await _answer(request, match_id, change)


async def _answer(request: Request, match_id: str, change: Awaitable[Match]) -> Response:
    try:
        match = await change
    except Refusal as refusal:
        if is_htmx(request):
            return _in_words(refusal)
        if refusal.status != 409:
            raise
        return page(request, "around/refused.html", 409, id=match_id, told=refusal.message)
    if is_htmx(request):
        return HTMLResponse(drawn(panel(request, match)))
    return redirect(request, f"/m/{match.row.rematch or match.id}")


def _in_words(refusal: Refusal) -> Response:
    return PlainTextResponse(refusal.message, refusal.status)


@router.get("/chat")
async def chat(request: Request, match_id: str) -> Response:
    """Without JavaScript the match page refreshes itself, which would wipe a half-typed line."""
    return await _chat_page(request, match_id)


@router.post("/chat")
async def say(request: Request, match_id: str, text: Annotated[str, Form()] = "") -> Response:
    try:
        match = await offers.say(core_of(request), match_id, browser_of(request), text)
    except Refusal as refusal:
        if is_htmx(request):
            return _in_words(refusal)
        return await _chat_page(request, match_id, text[: 20 * CHAT_LENGTH], refusal)
    if is_htmx(request):
        return HTMLResponse(drawn(panel(request, match)))
    return redirect(request, f"/m/{match_id}")


async def _chat_page(
    request: Request, match_id: str, typed: str = "", refusal: Refusal | None = None
) -> Response:
    match = await core_of(request).fetch(match_id)
    match.playthrough()
    around = panel(request, match)
    if around.chat is None:
        raise Refusal(403, "no-chat", "Only the two players of a match with a friend can chat.")
    status, told = (refusal.status, refusal.message) if refusal else (200, "")
    return page(request, "around/chat.html", status, around=around, typed=typed, told=told)
