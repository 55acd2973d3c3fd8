"""The rules, the strategy page, the guided Night, and what crawlers ask for."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from starlette.datastructures import QueryParams
from starlette.responses import PlainTextResponse, RedirectResponse

from hemloch.bots.levels import FIRST_LEVEL
from hemloch.engine import BadStep
from hemloch.formats.shipped import NEWEST_SET, shipped_cards
from hemloch.model.refusal import Refusal
from hemloch.views.guided import lesson, lesson_form
from hemloch.views.strategy import rules_of_thumb
from hemloch.views.table.form import FormView
from hemloch.views.table.table import Draft
from hemloch.web.http.cookies import remembered_name
from hemloch.web.http.responses import page, static
from hemloch.web.pages import prefetch
from hemloch.web.pages.drafts import read_draft, read_steps
from hemloch.web.rendering.table import whole_table

router = APIRouter()


@router.get("/rules")
async def rules(request: Request) -> Response:
    return page(request, "learn/rules.html", cards=shipped_cards(NEWEST_SET))


@router.get("/strategy")
async def strategy(request: Request) -> Response:
    return page(request, "learn/strategy.html", rules=rules_of_thumb())


@router.get("/robots.txt")
async def robots() -> Response:
    private = ("/m/", "/companions/", "/admin", "/api/", "/lobby", "/me", "/link", "/recover")
    closed = (*private, "/learn?", "/learn/", "/puzzles/", "/sets/")
    return PlainTextResponse("User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in closed))


@router.get("/favicon.ico")
async def favicon() -> Response:
    return RedirectResponse(static("art/favicon.svg"))


@router.get("/learn")
async def guided_night(request: Request) -> Response:
    sent = request.query_params
    table, name = whole_table(_form(sent, read_draft(sent))), remembered_name(request)
    real_match = {"name": name, "cards": NEWEST_SET, "level": FIRST_LEVEL}
    return page(request, "learn/guided.html", table=table, **real_match)


@router.get("/learn/prefetch")
async def prefetch_picks(request: Request) -> Response:
    sent = request.query_params
    previews = (_form(sent, draft) for draft in prefetch.requested_drafts(sent))
    return await prefetch.respond(request, previews)


@router.post("/learn")
async def confirm(request: Request) -> Response:
    async with request.form() as sent:
        taken = read_steps(sent, "taken") + read_steps(sent, "steps")
    query = urlencode({"taken": ",".join(taken)})
    return RedirectResponse(f"/learn?{query}", 303)


def _form(sent: QueryParams, draft: Draft) -> FormView:
    try:
        return lesson_form(lesson(read_steps(sent, "taken"), draft))
    except BadStep as bad:
        raise Refusal("illegal-step/guided", fault=bad.fault) from None
