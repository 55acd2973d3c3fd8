"""A match's page: the table, each pick of a move, Confirm, and the stream of boards."""

from functools import lru_cache
from typing import Final

from fastapi import APIRouter, Request
from msgspec import Struct
from starlette.datastructures import ImmutableMultiDict
from starlette.responses import HTMLResponse, Response

from app.services import moves
from app.services.match import BOTH, Match
from app.services.refusal import Refusal, Unavailable
from app.services.table import Draft, narrate
from app.services.table.screen import Screen, screen, viewer_of
from app.web import around
from app.web.coach import hint_for
from app.web.context import browser_of, core_of, set_cookie
from app.web.pages import fragment, is_htmx, page, redirect
from app.web.problems import RETRY_SECONDS, unavailable
from app.web.streams import MatchStream, event

router = APIRouter(prefix="/m/{match_id}", include_in_schema=False)

_AT_TABLE: Final = ("playing", "finished")
_STALE: Final = "The match has moved on since that page. This is the board now."


class _Form(Struct, frozen=True):
    """What the table's form sent. `seq` is the position that its page showed."""

    seq: int | None
    draft: Draft
    show: bool
    fields: list[tuple[str, str]]

    @classmethod
    def read(cls, sent: ImmutableMultiDict[str, object]) -> "_Form":
        fields = [(name, value) for name, value in sent.multi_items() if isinstance(value, str)]
        last = dict(fields)
        steps = [value for name, value in fields if name == "steps"]
        draft = Draft.from_form(steps, last.get("hold", ""), last.get("keep", ""))
        return cls(_number(last.get("seq", "")), draft, last.get("show") == "1", fields)


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


@router.get("")
async def table(request: Request, match_id: str) -> Response:
    form = _Form.read(request.query_params)
    try:
        match = await core_of(request).fetch(match_id)
    except Unavailable:
        if form.seq is None:
            raise
        return _retry(request, form)
    match.playthrough()
    if match.status not in _AT_TABLE:
        if is_htmx(request):
            return redirect(request, f"/m/{match_id}")
        return around.idle_page(request, match)
    held = match.held_by(browser_of(request))
    if form.seq is None:
        return _answer(request, match, screen(match, held))
    if form.seq != match.seq:
        return _answer(request, match, screen(match, held, message=_STALE), 409)
    draft, message = form.draft, ""
    if "hint" in request.query_params:
        try:
            hint = await hint_for(request, match, match.seq)
            draft, message = Draft(hint.steps), f"Hint: {hint.sentence}"
        except Refusal as refusal:
            return _refused(request, match, form, refusal)
    shown = screen(match, held, draft, form.show, message)
    return _answer(request, match, shown, 422 if shown.refused else 200)


@router.post("/move")
async def confirm(request: Request, match_id: str) -> Response:
    core, caller = core_of(request), browser_of(request)
    async with request.form() as sent:
        form = _Form.read(sent)
    try:
        try:
            match = await moves.move(core, match_id, caller, form.seq or 0, form.draft.steps)
        except Refusal as refusal:
            return _refused(request, await core.fetch(match_id), form, refusal)
    except Unavailable:
        return _retry(request, form)
    held = match.held_by(caller)
    if is_htmx(request) and match.status in _AT_TABLE:
        return HTMLResponse(_board(match, held))
    response = redirect(request, f"/m/{match_id}")
    if held == BOTH:
        # A changed cookie makes the browser drop the pages that it keeps for Back.
        set_cookie(request, response, "hemloch_turn", str(match.seq), 60, f"/m/{match_id}")
    return response


@router.get("/board")
async def board(request: Request, match_id: str) -> Response:
    """What the stream would send, for a tab that holds none."""
    match = await core_of(request).fetch(match_id)
    if match.status not in _AT_TABLE:
        return Response(status_code=204)
    return HTMLResponse(_board(match, match.held_by(browser_of(request))))


@router.get("/stream")
async def stream(request: Request, match_id: str) -> Response:
    """The events `table` and `around`. The board that the page has at `seq` is not sent again."""
    caller, seq = browser_of(request), _number(request.query_params.get("seq", ""))
    sent_board: tuple[int | None, str | None] | None = None
    sent_around = ""

    def render(match: Match) -> bytes:
        nonlocal sent_board, sent_around
        match.playthrough()
        held, chunk = match.held_by(caller), b""
        if match.status in _AT_TABLE and (match.seq, held) != (sent_board or (seq, held)):
            chunk += event(_board(match, held), "table")
        sent_board = match.seq, held
        if (beside := around.pushed(request, match)) != sent_around:
            chunk += event(sent_around := beside, "around")
        return chunk

    return MatchStream(request, match_id, caller, render)


@router.get("/log")
async def whole_log(request: Request, match_id: str) -> Response:
    match = await core_of(request).fetch(match_id)
    viewer = viewer_of(match, match.held_by(browser_of(request)))
    lines = narrate(match.playthrough(), viewer)
    return page(request, "table/log.html", id=match.id, names=viewer.names, lines=lines)


# The mover's answer, the mover's stream and every spectator want the same few boards at once.
@lru_cache(maxsize=128)
def _board(match: Match, held: str | None) -> str:
    return fragment("table/live.html", screen=screen(match, held))


def _answer(request: Request, match: Match, shown: Screen, status: int = 200) -> Response:
    if is_htmx(request):
        return HTMLResponse(fragment("table/live.html", screen=shown), status)
    beside = around.panel(request, match)
    return page(request, "table/match.html", status, screen=shown, around=beside)


def _refused(request: Request, match: Match, form: _Form, refusal: Refusal) -> Response:
    """The present board with the reason, and as much of the move as still stands."""
    if match.status not in _AT_TABLE:
        return redirect(request, f"/m/{match.id}")
    held = match.held_by(browser_of(request))
    if form.seq == match.seq:
        shown = screen(match, held, form.draft, form.show, refusal.message)
    else:
        shown = screen(match, held, message=_STALE if held else refusal.message)
    return _answer(request, match, shown, 403 if refusal.status == 401 else refusal.status)


def _retry(request: Request, form: _Form) -> Response:
    context = {"method": request.method, "action": request.url.path, "fields": form.fields}
    response = page(request, "table/retry.html", 503, message=unavailable().message, **context)
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response
