"""The Cards pages: the sets on offer, the template, and checking a set of one's own."""

from fastapi import APIRouter, Response

from hemloch.engine import CardSet
from hemloch.formats.cards import warnings_for
from hemloch.formats.shipped import DEFAULT_SET, NEWEST_SET, SHIPPED, is_shipped, shipped_text
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import require_one_of
from hemloch.services import cardsets
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.responses import cache_for_back, download, page
from hemloch.web.pages.card_choice import UPLOADED, initial_choice, offered_sets, read_choice
from hemloch.wording.mistakes import mistakes_text
from hemloch.wording.set_names import set_title

router = APIRouter(prefix="/cards")


async def find_offered(call: AnyCall, set_id: str) -> CardSet:
    try:
        return await cardsets.find(call.runtime, set_id)
    except Refusal as unknown:
        raise Refusal("no-such-set", refusal=unknown) from None


@router.get("")
async def show(call: AnyCall, cards: str = NEWEST_SET) -> Response:
    shown = await find_offered(call, cards)
    sets = await offered_sets(call.runtime) | {shown.id: set_title(shown)}
    return page(call.request, "cards/show.html", cards=shown, sets=sets, house=is_shipped(shown))


@router.get("/template")
async def template(cards: str = DEFAULT_SET) -> Response:
    require_one_of("cards", cards, SHIPPED)
    return download(f"{cards}.toml", shipped_text(cards), "application/toml")


@router.get("/check")
async def check_form(call: PageCall) -> Response:
    choice = await initial_choice(call, UPLOADED)
    return cache_for_back(page(call.request, "cards/check.html", choice=choice))


@router.post("/check")
async def check(call: PageCall) -> Response:
    async with call.request.form() as form:
        choice = await read_choice(call, form)
    if choice.cards is None:
        return page(call.request, "cards/check.html", 422, choice=choice)
    warnings = mistakes_text(warnings_for(choice.cards))
    return page(call.request, "cards/checked.html", choice=choice, warnings=warnings)
