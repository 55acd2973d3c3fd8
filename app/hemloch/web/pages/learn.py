"""The rules, the guided Night, and what the site says about itself."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from starlette.datastructures import ImmutableMultiDict
from starlette.responses import PlainTextResponse, RedirectResponse

from hemloch.engine import BadStep
from hemloch.formats.shipped import house_cards
from hemloch.model.refusal import Refusal
from hemloch.views import guided
from hemloch.views.table.table import Draft
from hemloch.web.http.cookies import remembered_name
from hemloch.web.http.rendering import page, static
from hemloch.wording.guided import chapters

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
        lesson = guided.lesson(_steps(sent, "taken"), draft)
    except BadStep as bad:
        raise Refusal("illegal-step/guided", fault=bad.fault) from None
    name = remembered_name(request)
    return page(request, "learn/guided.html", lesson=lesson, chapters=chapters(), name=name)


@router.post("/learn")
async def confirm(request: Request) -> Response:
    async with request.form() as sent:
        taken = _steps(sent, "taken") + _steps(sent, "steps")
    query = urlencode({"taken": ",".join(taken)}, errors="replace")
    return RedirectResponse(f"/learn?{query}", 303)


def _steps(sent: ImmutableMultiDict[str, object], field: str) -> tuple[str, ...]:
    return Draft.from_form(text for text in sent.getlist(field) if isinstance(text, str)).steps
