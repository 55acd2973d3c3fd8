"""A card set on sheets of paper: one that the server offers, or one from the editor."""

from fastapi import APIRouter, Response

from hemloch.engine import CardSet
from hemloch.engine.cards import MINIONS
from hemloch.formats.shipped import NEWEST_SET
from hemloch.runtime.fairness import in_thread
from hemloch.services.editor import sets
from hemloch.views.printing.sheets import sheets_of
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.responses import address, page
from hemloch.web.pages.cards import find_offered

router = APIRouter()


@router.get("/cards/print")
async def offered_set(call: AnyCall, cards: str = NEWEST_SET) -> Response:
    found = await find_offered(call, cards)
    return await _sheets(call, found, address("/cards", cards=found.id))


@router.get("/sets/{set_id}/print")
async def user_set(call: PageCall, set_id: str) -> Response:
    checked = await sets.read((await sets.find(call.runtime, set_id, call.browser)).set_draft)
    back = f"/sets/{set_id}"
    if checked.cards is None:
        return page(call.request, "printing/mistakes.html", checked=checked, back=back)
    return await _sheets(call, checked.cards, back)


async def _sheets(call: AnyCall, cards: CardSet, back: str) -> Response:
    """In a thread: the longest texts are slow to fit, and moves must not wait for them."""
    shown = {"cards": cards, "sheets": await in_thread(sheets_of, cards), "minions": MINIONS}
    return page(call.request, "printing/sheets.html", back=back, **shown)
