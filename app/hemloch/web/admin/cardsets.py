"""The card sets that the admin offers to everyone."""

from fastapi import Response

from hemloch.model.refusal import Refusal
from hemloch.services.admin import cardsets
from hemloch.services.editor import sets
from hemloch.web.admin.access import admin_router
from hemloch.web.admin.responses import admin_page
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.responses import redirect

router = admin_router("/sets")


async def _list_page(call: PageCall, link: str = "", refusal: Refusal | None = None) -> Response:
    mine = [it for it in await sets.list_own(call.runtime, call.browser) if not it.mistakes]
    installed = await cardsets.installed(call.runtime)
    return admin_page(call.request, "sets.html", refusal, installed=installed, mine=mine, link=link)


async def _confirm_offer_page(call: PageCall, link: str, why: Refusal | None = None) -> Response:
    try:
        cards = await cardsets.cards_from_link(call.runtime, link, call.browser)
    except Refusal as refusal:
        return await _list_page(call, link, refusal)
    replaced = (await cardsets.installed(call.runtime)).get(cards.id)
    asked = {"cards": cards, "link": link, "seen": cardsets.fingerprint(cards), "old": replaced}
    return admin_page(call.request, "confirm/offer.html", why, **asked)


@router.get("")
async def list_sets(call: PageCall) -> Response:
    return await _list_page(call)


@router.get("/offer")
async def ask_to_offer(call: PageCall, q: str = "") -> Response:
    return await _confirm_offer_page(call, q) if q else redirect(call.request, router.prefix)


@router.post("/offer")
async def offer(call: PageCall, link: Text = "", seen: Text = "") -> Response:
    try:
        await cardsets.offer(call.runtime, link, call.browser, seen, call.client)
    except Refusal as refusal:
        return await _confirm_offer_page(call, link, refusal)
    return redirect(call.request, router.prefix)


@router.get("/{set_id}/withdraw")
async def ask_to_withdraw(call: AnyCall, set_id: str) -> Response:
    if not (name := (await cardsets.installed(call.runtime)).get(set_id)):
        return redirect(call.request, router.prefix)
    return admin_page(call.request, "confirm/withdraw.html", set_name=name)


@router.post("/{set_id}/withdraw")
async def withdraw(call: AnyCall, set_id: str) -> Response:
    await cardsets.withdraw(call.runtime, set_id, call.client)
    return redirect(call.request, router.prefix)
