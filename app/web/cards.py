"""The Cards pages: the sets on offer, the template, and checking a set of one's own."""

from fastapi import APIRouter, Request, Response

from app.formats.sheet import doubts
from app.formats.shipped import HOUSE, house_text
from app.services import cardsets
from app.services.refusal import Refusal
from app.web.cardchoice import OWN, first_choice, read_choice
from app.web.context import core_of
from app.web.pages import page

router = APIRouter()


@router.get("/cards")
async def show(request: Request, cards: str = HOUSE) -> Response:
    core = core_of(request)
    try:
        shown = await cardsets.find(core, cards)
    except Refusal as unknown:
        raise Refusal(404, "no-such-set", unknown.message) from None
    offers = await cardsets.offers(core)
    return page(request, "cards/show.html", cards=shown, offers=offers, house=shown.id == HOUSE)


@router.get("/cards/template")
async def template() -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{HOUSE}.toml"'}
    return Response(house_text(), media_type="application/toml", headers=headers)


@router.get("/cards/check")
async def check_form(request: Request) -> Response:
    choice = await first_choice(core_of(request), OWN)
    return page(request, "cards/check.html", choice=choice)


@router.post("/cards/check")
async def check(request: Request) -> Response:
    async with request.form() as form:
        choice = await read_choice(core_of(request), form)
    if choice.cards is None:
        return page(request, "cards/check.html", 422, choice=choice)
    return page(request, "cards/checked.html", choice=choice, doubts=doubts(choice.cards))
