"""A set's link: showing it, withdrawing it, and making another."""

from fastapi import APIRouter, Response

from hemloch.services.editor import links, sets
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.responses import page, redirect, share_link

router = APIRouter(prefix="/sets/{set_id}")


@router.get("/share")
async def show(call: PageCall, set_id: str) -> Response:
    user_set = await sets.find(call.runtime, set_id, call.browser)
    return page(
        call.request,
        "editor/share.html",
        id=user_set.address_for(call.browser),
        checked=await sets.read(user_set.set_draft),
        own=user_set.is_owned_by(call.browser),
        address=user_set.link,
        link=share_link(call.request, f"/sets/{user_set.link}") if user_set.link else None,
    )


@router.post("/share")
async def renew(call: PageCall, set_id: str) -> Response:
    await links.renew(call.runtime, set_id, call.browser, call.client)
    return redirect(call.request, f"/sets/{set_id}/share")


@router.post("/withdraw")
async def withdraw(call: PageCall, set_id: str, link: Text = "") -> Response:
    await links.withdraw(call.runtime, set_id, call.browser, link)
    return redirect(call.request, f"/sets/{set_id}/share")
