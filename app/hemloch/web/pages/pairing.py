"""Quick pairing, and the club notice on a table's page."""

from typing import Final

from fastapi import APIRouter, Request, Response
from starlette.routing import Route

from hemloch.model.clock import PRESETS
from hemloch.model.club_notices import ClubNotice
from hemloch.model.credentials import tag
from hemloch.model.pairing import Seek
from hemloch.runtime.clock import now
from hemloch.runtime.topics import owner_topic
from hemloch.services.matches import club_notices
from hemloch.services.pairing import waiting
from hemloch.services.players import bot_players
from hemloch.services.ratings import profiles
from hemloch.web.http.cookies import remembered_name
from hemloch.web.http.dependencies import PageCall, PlayableMatch, cookie_call, page_call
from hemloch.web.http.forms import form_text
from hemloch.web.http.responses import fragment, is_htmx, page, redirect
from hemloch.web.http.streams import EventStream, event

router = APIRouter()


@router.get("/club")
async def pairing_page(call: PageCall) -> Response:
    """Never redirects to a match, or Back from that match would lead straight to it again."""
    seek = await waiting.own_seek(call.runtime, call.browser)
    player = call.browser.player if call.browser.name else None
    return page(
        call.request,
        "pairing/pairing.html",
        name=call.browser.name,
        typed=remembered_name(call.request),
        rating=await profiles.rating_of(call.runtime, player) if player else None,
        time_controls=PRESETS,
        seek=seek if seek and not seek.match_id else None,
        found=await waiting.match_for(call.runtime, seek),
        others=await waiting.count_others(call.runtime, call.browser),
        now=now(),
        is_bot=call.browser.is_bot,
        any_bots=await bot_players.any_connected(call.runtime, call.browser),
    )


async def _redirect_to_match(call: PageCall, seek: Seek | None) -> Response:
    match = await waiting.match_for(call.runtime, seek)
    return redirect(call.request, f"/m/{match.id}" if match else "/club")


async def seek(request: Request) -> Response:
    call, name = await cookie_call(request), remembered_name(request)
    async with request.form() as sent:
        clock, rated = form_text(sent, "clock"), bool(form_text(sent, "rated"))
    begun = await waiting.begin(call.runtime, call.browser, clock, rated, call.client, name)
    return redirect(request, f"/m/{begun.match_id}" if begun and begun.match_id else "/club")


async def poll(request: Request) -> Response:
    call = await page_call(request)
    seek = await waiting.poll(call.runtime, call.browser)
    if is_htmx(request) and seek and not seek.match_id:
        return fragment("pairing/waiting.html", seek=seek, now=now())
    return await _redirect_to_match(call, seek)


class _SeekStream(EventStream):
    """Keeps the seek alive, and tells the page to poll whenever a match of the caller's changes."""

    def __init__(self, request: Request, owner: str) -> None:
        super().__init__(request, owner_topic(tag(owner)), lambda: event("ask"))
        self._owner = owner

    async def _on_open(self) -> None:
        self._runtime.pairing_queue.connect(self._owner)

    def _on_close(self) -> None:
        self._runtime.pairing_queue.disconnect(self._owner)


async def stream(request: Request) -> Response:
    return _SeekStream(request, (await page_call(request)).browser.owner.digest)


# A crowd sends these all at once, and FastAPI's layers would cost more than the pairing does.
fast_routes: Final = [
    Route("/club/seek", seek, methods=["POST"]),
    Route("/club/seek", poll),
    Route("/club/seek/stream", stream),
]


@router.post("/club/seek/stop")
async def stop(call: PageCall) -> Response:
    return await _redirect_to_match(call, await waiting.stop(call.runtime, call.browser))


@router.get("/m/{match_id}/club-notice")
async def club_notice(call: PageCall, match: PlayableMatch) -> Response:
    notice = await club_notices.notice_for(call.runtime, match, call.browser) or ClubNotice()
    return fragment("table/club_notice.html", id=match.id, club_notice=notice, now=now())
