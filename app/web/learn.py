"""The rules, the guided Night, and what the site says about itself."""

from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from app.engine import IllegalStep
from app.formats.shipped import house_cards
from app.services import tutorial
from app.services.refusal import Refusal
from app.services.table import Draft
from app.web.names import remembered_name
from app.web.pages import page, static

router = APIRouter()


@router.get("/rules")
async def rules(request: Request) -> Response:
    return page(request, "learn/rules.html", cards=house_cards())


@router.get("/about")
async def about(request: Request) -> Response:
    return page(request, "learn/about.html")


@router.get("/robots.txt")
async def robots() -> Response:
    closed = ("/m/", "/companions/", "/admin", "/api/", "/lobby", "/learn?")
    return PlainTextResponse("User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in closed))


@router.get("/favicon.ico")
async def favicon() -> Response:
    return RedirectResponse(static("art/favicon.svg"))


@router.get("/learn")
async def guided_night(request: Request) -> Response:
    sent = request.query_params
    draft = Draft.from_form(sent.getlist("steps"), sent.get("hold", ""), sent.get("keep", ""))
    try:
        lesson = tutorial.lesson(_steps(sent, "taken"), draft)
    except IllegalStep as illegal:
        told = f"That is not a position of the guided Night. {illegal.reason}"
        raise Refusal(422, "illegal-step", told) from None
    name = remembered_name(request)
    return page(request, "learn/night.html", lesson=lesson, chapters=tutorial.CHAPTERS, name=name)


@router.post("/learn")
async def confirm(request: Request) -> Response:
    async with request.form() as sent:
        taken = _steps(sent, "taken") + _steps(sent, "steps")
    query = urlencode({"taken": ",".join(taken)}, errors="replace")
    return RedirectResponse(f"/learn?{query}", 303)


def _steps(sent: ImmutableMultiDict[str, object], field: str) -> tuple[str, ...]:
    return Draft.from_form(text for text in sent.getlist(field) if isinstance(text, str)).steps
