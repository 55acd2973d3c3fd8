"""The changes that an admin can make. A GET asks, and only its form's POST acts."""

from typing import Annotated, Any

from fastapi import Form, Request, Response

from app.services.admin import actions
from app.services.refusal import Refusal
from app.web.admin.access import admin_router
from app.web.admin.match import back_to
from app.web.admin.rendering import admin_page, refused_page
from app.web.around.sharing import share
from app.web.context import client_of, core_of
from app.web.pages import redirect

router = admin_router()


async def _close_form(request: Request, match_id: str, reason: str) -> dict[str, Any]:
    match = await core_of(request).fetch(match_id)
    return {"row": match.row, "reason": reason, "longest": actions.REASON_LENGTH}


@router.get("/matches/{match_id}/close")
async def ask_to_close(request: Request, match_id: str) -> Response:
    return admin_page(request, "ask/close.html", **await _close_form(request, match_id, ""))


@router.post("/matches/{match_id}/close")
async def close(request: Request, match_id: str, reason: Annotated[str, Form()] = "") -> Response:
    try:
        await actions.close(core_of(request), match_id, reason, client_of(request))
    except Refusal as refusal:
        form = await _close_form(request, match_id, reason)
        return refused_page(request, "ask/close.html", refusal, **form)
    return back_to(request, match_id, "closed")


@router.get("/matches/{match_id}/seats/{seat}/link")
async def ask_for_link(request: Request, match_id: str, seat: str) -> Response:
    match = await core_of(request).fetch(match_id)
    actions.check_seat(match, seat)
    return admin_page(request, "ask/link.html", row=match.row, seat=seat)


@router.post("/matches/{match_id}/seats/{seat}/link")
async def new_link(
    request: Request, match_id: str, seat: str, key: Annotated[str, Form()] = ""
) -> Response:
    core = core_of(request)
    secret = await actions.new_link(core, match_id, seat, client_of(request), key)
    row = (await core.fetch(match_id)).row
    link = share(request, f"/m/{match_id}/claim", link=secret)
    return admin_page(request, "link.html", row=row, seat=seat, link=link)


@router.get("/matches/{match_id}/chat/{number}/hide")
async def ask_to_hide(request: Request, match_id: str, number: int) -> Response:
    core = core_of(request)
    said = await actions.chat_line(core, match_id, number)
    return admin_page(request, "ask/hide.html", row=(await core.fetch(match_id)).row, said=said)


@router.post("/matches/{match_id}/chat/{number}/hide")
async def hide(request: Request, match_id: str, number: int) -> Response:
    await actions.hide(core_of(request), match_id, number, client_of(request))
    return back_to(request, match_id, "hidden")


@router.get("/matches/{match_id}/delete")
async def ask_to_delete(request: Request, match_id: str) -> Response:
    return admin_page(request, "ask/delete.html", row=(await core_of(request).fetch(match_id)).row)


@router.post("/matches/{match_id}/delete")
async def delete(request: Request, match_id: str) -> Response:
    await actions.delete(core_of(request), match_id, client_of(request))
    return redirect(request, "/admin/matches?done=deleted")
