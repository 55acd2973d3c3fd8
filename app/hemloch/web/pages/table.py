"""A match's page: the table, each pick of a move, Confirm, and the stream of boards."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Final

from fastapi import APIRouter, Request, Response
from starlette.datastructures import ImmutableMultiDict
from starlette.responses import HTMLResponse
from starlette.routing import Route

from hemloch.engine import SEATS, BySeat
from hemloch.model.credentials import BOTH, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.guards import require_playable, require_playing_at
from hemloch.model.log import Kind
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.clock import now
from hemloch.runtime.fairness import in_thread_if
from hemloch.services.computer.hints import hint
from hemloch.services.leagues import attendance
from hemloch.services.matches import club_notices, moves
from hemloch.services.players.matches import awaiting_move, is_newcomer
from hemloch.text import whole_number
from hemloch.views.sidebar import Sidebar
from hemloch.views.table.form import FormView
from hemloch.views.table.screen import MatchTable, viewer_of
from hemloch.views.table.table import Draft
from hemloch.web.http.cookies import set_cookie
from hemloch.web.http.dependencies import (
    BrowserCall,
    PageCall,
    PlayableMatch,
    browser_of,
    page_call,
    runtime_of,
)
from hemloch.web.http.problems import problem_of
from hemloch.web.http.responses import is_htmx, no_store, page, redirect
from hemloch.web.http.streams import STREAM_METHODS, MatchStream, event
from hemloch.web.pages import prefetch
from hemloch.web.pages.seats import no_board_page
from hemloch.web.pages.sidebar import render_sidebar, require_this_release, sidebar_for
from hemloch.web.rendering.table import TableEvents, changed_regions, shown_versions, whole_table
from hemloch.wording.gains import hint_text
from hemloch.wording.language import Language, current_language
from hemloch.wording.narration import narrate, with_asides, with_timings
from hemloch.wording.refusals import refusal_text

router = APIRouter(prefix="/m/{match_id}")

_AT_TABLE: Final = (Status.PLAYING, Status.FINISHED)


@dataclass
class _TableRequest(BrowserCall):
    """A request with the table's form. `seq` is the position that its page showed."""

    seq: int | None
    draft: Draft
    show: bool
    fields: list[tuple[str, str]]

    @classmethod
    def read(cls, call: PageCall, sent: ImmutableMultiDict[str, object]) -> "_TableRequest":
        fields = [(name, value) for name, value in sent.multi_items() if isinstance(value, str)]
        last, steps = dict(fields), [value for name, value in fields if name == "steps"]
        draft = Draft.from_form(steps, last.get("hold", ""), last.get("keep", ""))
        seq = whole_number(last.get("seq", ""))
        return cls(call.request, call.browser, seq, draft, last.get("show") == "1", fields)

    def table(self, match: Match, show: bool) -> MatchTable:
        """A page with no script cannot count its clocks down, so it gets the present time."""
        own_seat = match.seat_held_by(self.browser)
        if is_htmx(self.request):
            return _table_of(match, own_seat, show)
        return MatchTable(match, own_seat, show, self.runtime.uptime.estimate())

    async def answer(
        self, match: Match, table: MatchTable, form: FormView, status: int = 200
    ) -> Response:
        if is_htmx(self.request):
            # After a refusal the page may have moved on from what it said it showed.
            shown = shown_versions(self.request) if status == 200 else ()
            html = "\n".join(changed_regions(form, shown).values()) if shown else whole_table(form)
            return HTMLResponse(html, status)
        sidebar, uptime = sidebar_for(self, match), self.runtime.uptime.estimate()
        parts = {"screen": table, "table": whole_table(form), "sidebar": sidebar, "uptime": uptime}
        if match.mode == Mode.REMOTE and table.position.seat:
            parts["awaiting"] = await awaiting_move(self.runtime, self.browser.owner, match.id)
        parts["now"] = now()
        parts["club_notice"] = await club_notices.notice_for(self.runtime, match, self.browser)
        arriving = self.seq is None
        parts["newcomer"] = arriving and await is_newcomer(self.runtime, match, self.browser)
        whole = page(self.request, "table/match.html", status, **parts)
        return no_store(whole) if table.curtain == "open" else whole

    async def refused(self, match: Match, refusal: Refusal) -> Response:
        """The present board with the reason, and as much of the move as still stands."""
        if match.status not in _AT_TABLE:
            return redirect(self.request, f"/m/{match.id}")
        require_playable(match)
        problem, current = problem_of(self.request, refusal), self.seq == match.seq
        table = self.table(match, self.show and current)
        if current:
            screen = table.screen(self.draft, problem.detail)
        else:
            why = Refusal("stale/page") if table.position.seat else refusal
            screen = table.screen(message=refusal_text(why))
        status = 403 if problem.status == 401 else problem.status
        return await self.answer(match, table, screen.form, status)

    def retry(self, error: Unavailable) -> Response:
        request, error_text = self.request, problem_of(self.request, error).detail
        context = {"method": request.method, "action": request.url.path, "fields": self.fields}
        return page(request, "table/retry.html", 503, message=error_text, **context)


# Also among `fast_routes`. Here it lets FastAPI redirect an address that ends in a slash.
@router.get("")
async def table(request: Request) -> Response:
    call, match_id = await page_call(request), request.path_params["match_id"]
    visit = _TableRequest.read(call, request.query_params)
    try:
        # A script's pick is as good as a prefetched one, and needs no read either.
        picked_at = visit.seq if shown_versions(request) else None
        require_playable(match := await call.runtime.matches.fetch_at(match_id, picked_at))
    except Unavailable as error:
        if visit.seq is None:
            raise
        return visit.retry(error)
    if match.status not in _AT_TABLE:
        if is_htmx(call.request):
            return redirect(call.request, f"/m/{match_id}")
        return await no_board_page(call, match)
    if visit.seq is None:
        match = await attendance.note_arrival(call.runtime, match, call.browser)
        opened = visit.table(match, show=False)
        return await visit.answer(match, opened, opened.opening)
    if visit.seq != match.seq:
        return await visit.refused(match, Refusal("stale/page"))
    draft, message = visit.draft, ""
    if "hint" in call.request.query_params:
        try:
            draft = Draft(await hint(call.runtime, match, call.browser, match.seq, call.client))
        except Refusal as refusal:
            return await visit.refused(match, refusal)
        message = hint_text(match.play.state, draft.steps)
    picked = visit.table(match, visit.show)
    screen = picked.screen(draft, message)
    return await visit.answer(match, picked, screen.form, 422 if screen.refused else 200)


async def confirm(request: Request) -> Response:
    call, match_id = await page_call(request), request.path_params["match_id"]
    runtime, browser = call.runtime, call.browser
    async with request.form() as sent:
        visit = _TableRequest.read(call, sent)
    try:
        try:
            match = await moves.move(runtime, match_id, browser, visit.seq or 0, visit.draft.steps)
        except Refusal as refusal:
            return await visit.refused(await runtime.matches.fetch(match_id), refusal)
    except Unavailable as error:
        return visit.retry(error)
    own_seat = match.seat_held_by(browser)
    if is_htmx(request) and match.status in _AT_TABLE:
        if "streamed" in sent:
            return Response(status_code=204)
        return HTMLResponse(whole_table(_table_of(match, own_seat).opening))
    response = redirect(request, f"/m/{match_id}")
    if own_seat == BOTH:
        # A changed cookie makes the browser drop the pages that it keeps for Back.
        set_cookie(request, response, "hemloch_turn", str(match.seq), 60, f"/m/{match_id}")
    return response


async def prefetch_picks(request: Request) -> Response:
    runtime, sent = runtime_of(request), request.query_params
    seq, drafts = whole_number(sent.get("seq", "")), prefetch.requested_drafts(sent)
    require_playable(match := await runtime.matches.fetch_at(request.path_params["match_id"], seq))
    own_seat = match.seat_held_by(await browser_of(request))
    require_playing_at(match, seq or 0)
    hides = sent.getlist("pick")[:1] == ["show 0"]
    previews = _table_of(match, own_seat, sent.get("show") == "1").previews(drafts[hides:])
    if hides:
        previews = chain(_table_of(match, own_seat).previews(drafts[:1]), previews)
    return await prefetch.respond(request, previews)


@router.get("/board")
async def board(match: PlayableMatch, call: PageCall) -> Response:
    """What the stream would send, for a tab that holds none."""
    if match.status not in _AT_TABLE:
        return Response(status_code=204)
    own_seat = match.seat_held_by(call.browser)
    return HTMLResponse(whole_table(_table_of(match, own_seat).opening))


async def stream(request: Request) -> Response:
    """Changed regions and the sidebar. The table that the page has at `seq` is not sent."""
    require_this_release(request)
    call = await page_call(request)
    runtime, browser = call.runtime, call.browser
    seq = whole_number(request.query_params.get("seq", ""))
    sent_board: tuple[int | None, str | None] | None = None
    sent_names: BySeat[str] | None = None
    sent_sidebar: Sidebar | None = None
    last_facts: object = None
    table_events = TableEvents()

    def render(match: Match) -> bytes:
        nonlocal sent_board, sent_names, sent_sidebar, last_facts
        require_playable(match)
        own_seat, chunk = match.seat_held_by(browser), b""
        has = sent_board or (seq, own_seat)
        # A running match shows a new name at its next move, so that no half-made one is disturbed.
        renamed = not match.is_open and sent_names not in (None, match.names)
        if match.status in _AT_TABLE and ((match.seq, own_seat) != has or renamed):
            chunk += table_events.next(_table_of(match, own_seat).opening)
        sent_board, sent_names = (match.seq, own_seat), match.names
        # A move alone needs no new sidebar: sidebar.js reads what it changes from the table.
        online = runtime.presence.online(match.id, SEATS)
        you = match.acting_seat(browser)
        waits = (
            match.silence_left(you, runtime.uptime.estimate()) == 0,
            match.both_moved,
            match.paused,
            match.is_stopped and match.to_act,
            runtime.computer.is_stalled_in(match),
        )
        facts = match.rev - match.seq, match.status, match.offer, you, online, waits
        before, last_facts = last_facts, facts
        if before == last_facts and match.entries[-1].kind == Kind.MOVE:
            return chunk
        if (sidebar := sidebar_for(call, match, asked=False)) != sent_sidebar:
            sent_sidebar = sidebar
            chunk += event(render_sidebar(sidebar), "sidebar")
        return chunk

    return MatchStream(request, request.path_params["match_id"], browser, render)


# These run at every move or pick, so they are routed before FastAPI's layers.
fast_routes: Final = [
    Route("/m/{match_id}", table),
    Route("/m/{match_id}/move", confirm, methods=["POST"]),
    Route("/m/{match_id}/prefetch", prefetch_picks),
    Route("/m/{match_id}/stream", stream, methods=STREAM_METHODS),
]


@router.get("/log")
async def whole_log(match: PlayableMatch, call: PageCall) -> Response:
    viewer = viewer_of(match, match.seat_held_by(call.browser))

    def draw() -> Response:
        lines = narrate(match.play, viewer)
        lines = with_asides(lines, match.play, viewer, match.takebacks, match.result)
        lines = with_timings(lines, match.timings)
        return page(call.request, "table/log.html", id=match.id, names=viewer.names, lines=lines)

    return await in_thread_if(match.play.is_long, draw)


def _table_of(match: Match, own_seat: HeldSeat | None, show: bool = False) -> MatchTable:
    return _cached_table(match, own_seat, show, current_language())


# The stream's board, each prefetch of the move that follows and every spectator share one.
@lru_cache(maxsize=256)
def _cached_table(
    match: Match, own_seat: HeldSeat | None, show: bool, language: Language
) -> MatchTable:
    return MatchTable(match, own_seat, show)
