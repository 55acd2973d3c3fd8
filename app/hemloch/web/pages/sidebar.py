"""The sidebar's forms. htmx gets the fresh sidebar or a refusal in words; a plain form, a page."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import HTMLResponse, PlainTextResponse

from hemloch.engine import SEATS, rival_of
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_playable
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import CHAT_LENGTH
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.presence import VISIBLE_SECONDS, visible_lease
from hemloch.services.matches import chat, clocks, endings, offers, pauses
from hemloch.services.matches.stranded import may_give_back, stranded_in
from hemloch.text import whole_number
from hemloch.views.sidebar import LiveStatus, Sidebar, TunnelStatus, sidebar
from hemloch.web.http.dependencies import BrowserCall, PageCall, PlayableMatch, is_tab_visible
from hemloch.web.http.forms import Number, Text
from hemloch.web.http.origins import is_at_the_server
from hemloch.web.http.problems import form_page, problem_of
from hemloch.web.http.responses import is_htmx, page, redirect, render_template
from hemloch.web.pages.levels import remember_level
from hemloch.web.rendering.table import release

router = APIRouter(prefix="/m/{match_id}")


def sidebar_for(call: PageCall, match: Match, asked: bool = True) -> Sidebar:
    """If `asked`, the seat is also marked online, as a page that polls has no stream to do that."""
    runtime, browser = call.runtime, call.browser
    if asked and (seat := match.seat_held_by(browser)):
        runtime.presence.touch(match.id, seat)
    presence, seats = runtime.presence, SEATS if match.challenged else match.human_seats
    here = presence.online(match.id, seats), presence.left_at(match.id, seats)
    stalled = runtime.computer.is_stalled_in(match)
    live = LiveStatus(*here, now(), runtime.uptime.estimate(), stalled, _tunnel_status(call, match))
    return sidebar(match, browser, live)


def _tunnel_status(call: PageCall, match: Match) -> TunnelStatus | None:
    runtime, you = call.runtime, match.acting_seat(call.browser)
    if not (tunnel := runtime.settings.tunnel) or match.mode != Mode.REMOTE:
        return None
    stranded = stranded_in(runtime, match)
    if not (you and is_at_the_server(call.request)):
        return TunnelStatus(stranded=not you and bool(stranded))
    may_give = may_give_back(runtime, match, rival_of(you))
    return TunnelStatus(True, not tunnel.is_open, rival_of(you) in stranded, may_give)


def require_this_release(request: Request) -> None:
    """Another release's page could not show what is sent. Refused, it polls and then reloads."""
    if request.query_params and request.query_params.get("release") != str(release()):
        raise Refusal("stale/page")


def render_sidebar(shown: Sidebar) -> str:
    return render_template("sidebar/live.html", sidebar=shown)


@dataclass
class _SidebarRequest(BrowserCall):
    """One of the sidebar's forms, as it arrives."""

    match_id: str

    @property
    def args(self) -> tuple[Runtime, str, Caller]:
        return self.runtime, self.match_id, self.browser

    async def answer(self, change: Awaitable[Match]) -> Response:
        try:
            match = await change
        except Refusal as refusal:
            problem = problem_of(self.request, refusal)
            if is_htmx(self.request):
                # sidebar.js takes any 5xx for a proxy's error page, and would not show the text.
                status = problem.status if problem.status < 500 else 409
                return PlainTextResponse(problem.detail, status)
            if problem.status != 409:
                raise
            shown = {"id": self.match_id, "error_text": problem.detail}
            return page(self.request, "sidebar/refused.html", 409, **shown)
        if is_htmx(self.request):
            return HTMLResponse(render_sidebar(sidebar_for(self, match)))
        return redirect(self.request, f"/m/{match.rematch or match.id}")


async def _sidebar_request(call: PageCall, match_id: str) -> _SidebarRequest:
    return _SidebarRequest(call.request, call.browser, match_id)


SidebarRequest = Annotated[_SidebarRequest, Depends(_sidebar_request)]


@router.get("/poll")
async def poll(call: PageCall, match: PlayableMatch) -> Response:
    require_this_release(call.request)
    if is_tab_visible(call.request) and (seat := match.seat_held_by(call.browser)):
        call.runtime.presence.touch(match.id, visible_lease(seat), VISIBLE_SECONDS)
    return HTMLResponse(render_sidebar(sidebar_for(call, match)))


@router.post("/resign")
async def resign(sent: SidebarRequest) -> Response:
    return await sent.answer(endings.resign(*sent.args))


@router.post("/abort")
async def abort(sent: SidebarRequest) -> Response:
    return await sent.answer(endings.abort(*sent.args))


@router.post("/cancel")
async def cancel(sent: SidebarRequest) -> Response:
    return await sent.answer(endings.cancel(*sent.args))


@router.post("/silence/claim")
async def claim_the_win(sent: SidebarRequest) -> Response:
    return await sent.answer(endings.end_abandoned(*sent.args, win=True))


@router.post("/silence/close")
async def close_in_silence(sent: SidebarRequest) -> Response:
    return await sent.answer(endings.end_abandoned(*sent.args, win=False))


@router.post("/time")
async def give_time(sent: SidebarRequest, gifts: Number) -> Response:
    return await sent.answer(clocks.give_time(*sent.args, gifts))


@router.post("/pause")
async def pause(sent: SidebarRequest, stops: Number, accept: Text = "") -> Response:
    return await sent.answer(pauses.pause(*sent.args, stops, may_ask=not accept))


@router.post("/resume")
async def resume(sent: SidebarRequest, stops: Number) -> Response:
    return await sent.answer(pauses.resume(*sent.args, stops))


@router.post("/takeback")
async def ask_takeback(sent: SidebarRequest, seq: Number) -> Response:
    return await sent.answer(offers.ask_takeback(*sent.args, seq))


@router.post("/takeback/accept")
async def accept_takeback(sent: SidebarRequest, seq: Number) -> Response:
    return await sent.answer(offers.accept_takeback(*sent.args, seq))


@router.post("/offer/drop")
async def drop_offer(sent: SidebarRequest) -> Response:
    return await sent.answer(offers.drop_offer(*sent.args))


@router.post("/rematch")
async def rematch(sent: SidebarRequest, up: Text = "") -> Response:
    response = await sent.answer(offers.rematch(*sent.args, sent.client, bool(up)))
    if up and (level := (await sent.runtime.matches.fetch(sent.match_id)).level_earned):
        remember_level(sent.request, response, level)
    return response


@router.post("/mute")
async def mute(sent: SidebarRequest, muted: Text = "") -> Response:
    return await sent.answer(chat.mute(*sent.args, bool(muted)))


@router.get("/chat")
async def chat_page(sent: SidebarRequest) -> Response:
    """Without JavaScript the match page refreshes itself, which would wipe a half-typed line."""
    return await _chat_page(sent)


@router.post("/chat")
async def say(sent: SidebarRequest, text: Text = "", said: Text = "") -> Response:
    saying = chat.say(*sent.args, text, whole_number(said))
    if is_htmx(sent.request):
        return await sent.answer(saying)
    try:
        await saying
    except Refusal as refusal:
        return await _chat_page(sent, refusal, text[: 20 * CHAT_LENGTH])
    return redirect(sent.request, f"/m/{sent.match_id}")


async def _chat_page(
    sent: _SidebarRequest, refusal: Refusal | None = None, typed: str = ""
) -> Response:
    require_playable(match := await sent.runtime.matches.fetch(sent.match_id))
    shown = sidebar_for(sent, match)
    if shown.chat is None:
        raise Refusal("no-chat")
    return form_page(sent.request, "sidebar/chat.html", refusal, sidebar=shown, typed=typed)
