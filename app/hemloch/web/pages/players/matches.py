"""All of one's matches, and the link to the next one in which it is one's turn."""

from fastapi import APIRouter, Response

from hemloch.model.credentials import tag
from hemloch.runtime.clock import now
from hemloch.runtime.topics import owner_topic
from hemloch.services.alerts import webhooks
from hemloch.services.players import matches, vacations
from hemloch.text import tidy
from hemloch.views.home import own_list_items
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.responses import fragment, page, redirect
from hemloch.web.http.streams import STREAM_METHODS, EventStream, event

router = APIRouter()


@router.get("/me")
async def own_matches(call: PageCall, before: str = "") -> Response:
    found = await matches.list_own(call.runtime, call.browser.owner, before)
    player = call.browser.player
    return page(
        call.request,
        "players/matches.html",
        name=call.browser.name,
        webhook=await webhooks.find(call.runtime, call.browser),
        yours=own_list_items(found.items, now(), call.runtime.uptime.estimate()),
        vacation_until=player and (await vacations.allowance_of(call.runtime, player)).until,
        found=found,
        before=before,
        rivalries=await matches.rivalries(call.runtime, call.browser.owner),
    )


@router.api_route("/me/stream", methods=STREAM_METHODS)
async def stream(call: PageCall) -> Response:
    """It only says when to ask for the page again."""
    topic = owner_topic(tag(call.browser.owner.digest))
    return EventStream(call.request, topic, lambda: event("", "poll"))


@router.get("/m/{match_id}/other-matches")
async def other_matches(call: PageCall, match_id: str) -> Response:
    others = await matches.awaiting_move(call.runtime, call.browser.owner, tidy(match_id))
    return fragment("players/other_matches.html", id=match_id, awaiting=others or [])


@router.get("/m/{match_id}/next")
async def next_match(call: PageCall, match_id: str) -> Response:
    others = await matches.awaiting_move(call.runtime, call.browser.owner, tidy(match_id))
    return redirect(call.request, f"/m/{others[0]}" if others else "/me")
