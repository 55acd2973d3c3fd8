"""All of one's matches, and the way to the next that waits."""

from fastapi import APIRouter, Request, Response
from starlette.responses import HTMLResponse

from hemloch.model.credentials import tag
from hemloch.runtime.clock import now
from hemloch.runtime.topics import holder_topic
from hemloch.services.players import matches
from hemloch.text import tidy
from hemloch.views.home import yours
from hemloch.web.http.dependencies import TheBrowser, TheRuntime
from hemloch.web.http.rendering import fragment, page, redirect
from hemloch.web.http.streams import EventStream, event

router = APIRouter()


@router.get("/me")
async def mine(
    request: Request, runtime: TheRuntime, browser: TheBrowser, before: str = ""
) -> Response:
    found = await matches.of(runtime, browser.holder, before)
    return page(
        request,
        "players/matches.html",
        name=browser.name,
        yours=yours(found.items, now(), runtime.uptime.estimate()),
        found=found,
        before=before,
        rivalries=await matches.rivalries(runtime, browser.holder),
    )


@router.get("/me/stream")
async def stream(request: Request, browser: TheBrowser) -> Response:
    """It only says when to ask for the page again."""
    return EventStream(request, holder_topic(tag(browser.holder.digest)), lambda: event("", "poll"))


@router.get("/m/{match_id}/awaited")
async def awaited(runtime: TheRuntime, match_id: str, browser: TheBrowser) -> Response:
    others = await matches.awaiting(runtime, browser.holder, tidy(match_id))
    return HTMLResponse(fragment("players/awaited.html", id=match_id, awaiting=others or []))


@router.get("/m/{match_id}/next")
async def next_match(
    request: Request, runtime: TheRuntime, match_id: str, browser: TheBrowser
) -> Response:
    others = await matches.awaiting(runtime, browser.holder, tidy(match_id))
    return redirect(request, f"/m/{others[0]}" if others else "/me")
