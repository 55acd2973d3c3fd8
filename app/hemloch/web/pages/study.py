"""The study page, for a match that is over, an uploaded record, or a running match so far."""

import secrets
from functools import lru_cache
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse

from hemloch.bots.levels import level_number
from hemloch.bots.review import move_spans
from hemloch.engine import SEATS, Seat
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.packed import pack, unpack
from hemloch.formats.records import LARGEST_RECORD, Record, read_record
from hemloch.model.ending import Status
from hemloch.model.guards import require_over, require_playable
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.model.review import Review
from hemloch.model.study import Study, study_of
from hemloch.runtime.fairness import in_thread, in_thread_if
from hemloch.services.computer import reviews
from hemloch.services.computer.study import Advice, advise, reviewed_advice, stored_review
from hemloch.services.matches import records
from hemloch.text import whole_number
from hemloch.views.strategy import rule_at
from hemloch.views.study.advice import judged_move, suggestion
from hemloch.views.study.live import live_view
from hemloch.views.study.position import line_fields, position_query, position_view, stop_positions
from hemloch.views.study.review import review_view
from hemloch.views.table.screen import viewer_of
from hemloch.web.http.dependencies import BrowserCall, CookieCall, PageCall, PlayableMatch
from hemloch.web.http.forms import Number, Text, read_upload
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import (
    cache_for_back,
    download,
    is_htmx,
    page,
    redirect,
    render_template,
)
from hemloch.web.http.streams import STREAM_METHODS, MatchStream, event
from hemloch.web.pages.drafts import read_steps
from hemloch.web.pages.levels import remembered_level
from hemloch.wording.levels import level_choices
from hemloch.wording.mistakes import mistakes_text
from hemloch.wording.viewer import Viewer

router = APIRouter()

_unpacked = lru_cache(maxsize=32)(unpack)


class _Source(NamedTuple):
    """`base` is the address of the record's replay, and `level` the computer's, if it played."""

    record: Record
    base: str
    level: str
    match: Match | None = None


class _Asked(NamedTuple):
    at: int | None
    branch: int = 0
    line: tuple[str, ...] = ()
    near: Seat | None = None
    taken_back: bool = False


async def _source(call: PageCall) -> _Source:
    """The address names a match that is over, or holds a whole record."""
    if packed := call.request.path_params.get("packed"):
        if not (record := await in_thread(_unpacked, packed)):
            raise Refusal("no-such-replay")
        return _Source(record, f"/replay/{packed}", records.level_in(record))
    match = await call.runtime.matches.fetch(call.request.path_params["match_id"])
    require_over(match, "still-running/replay")
    return _source_of(match)


def _source_of(match: Match) -> _Source:
    return _Source(match.record, f"/m/{match.id}/replay", match.level, match)


async def _asked(
    request: Request,
    at: int | None = None,
    branch: Annotated[int, Query(alias="from")] = 0,
    near: Seat | None = None,
) -> _Asked:
    return _Asked(at, branch, read_steps(request.query_params, "line"), near)


Source = Annotated[_Source, Depends(_source)]
Asked = Annotated[_Asked, Depends(_asked)]


@router.get("/replay")
async def upload_form(request: Request) -> Response:
    return cache_for_back(page(request, "study/open.html", text="", mistakes=()))


@router.post("/replay")
async def upload(request: Request) -> Response:
    async with request.form() as form:
        sent = await read_upload(form, "record", LARGEST_RECORD)
    try:
        if sent is None:
            raise BadDocument.because("no-record")
        packed = await in_thread(lambda: pack(sent.read(read_record)))
    except BadDocument as bad:
        text, mistakes = sent.text if sent else "", mistakes_text(bad.mistakes)
        return page(request, "study/open.html", 422, text=text, mistakes=mistakes)
    return redirect(request, f"/replay/{packed}")


@router.get("/m/{match_id}/replay")
@router.get("/replay/{packed}")
async def replay(call: PageCall, source: Source, asked: Asked) -> Response:
    """It shows a review that is ready, and starts none."""
    found = await stored_review(call.runtime, source.match) if source.match else None
    return await _study_page(call, source, asked, found)


@router.get("/m/{match_id}/review")
async def review(
    call: PageCall, match: PlayableMatch, asked: Asked, move: str = "", show: str = "better"
) -> Response:
    """It starts the review, and opens at `move` or else at the viewer's costliest mistake."""
    found = await reviews.review(call.runtime, match, call.client)
    number = whole_number(move, 1, found.total)
    if (move and not number) or show not in ("better", "played", "before"):
        raise Refusal("no-such-move" if move and not number else "no-such-move/show")
    if number:
        start, end = list(move_spans(match.play))[number - 1]
        line = found.verdicts[number - 1].better if found.complete and show == "better" else ()
        at = start if show == "before" else end
        asked = _Asked(None if line else at, start, line, asked.near)
    elif found.complete and asked.at is None and not asked.line:
        seats = sorted(SEATS, key=lambda seat: seat != match.seat_held_by(call.browser))
        ends = (it.end for seat in seats for it in found.mistakes(seat))
        asked = asked._replace(at=next(ends, None))
    return await _study_page(call, _source_of(match), asked, found)


@router.get("/m/{match_id}/history")
async def history(
    call: PageCall, match: PlayableMatch, asked: Asked, takebacks: Annotated[int, Query(ge=0)] = 0
) -> Response:
    """A running match so far. Only a player with a seat of their own may try lines.

    The address counts the `takebacks` that it knows of, since a later one may erase its position.
    """
    home, last, sent = f"/m/{match.id}", len(match.play.steps), call.request.query_params
    if match.status != Status.PLAYING:
        query = f"?{sent}" if "at" in sent else position_query(last)
        return redirect(call.request, home if match.is_open else f"{home}/replay{query}")
    if "ask" in sent:
        raise Refusal("no-hints/running")
    if (asked.line or "steps" in sent) and match.seat_held_by(call.browser) not in SEATS:
        raise Refusal("still-running/line")
    needed = asked.branch if asked.line else asked.at or 0
    if any(it.step < needed for it in match.takebacks[takebacks:]):
        return await _study_page(call, _source_of(match), _Asked(last, taken_back=True), None)
    if not asked.line:
        asked = asked._replace(at=last if asked.at is None else min(asked.at, last))
    return await _study_page(call, _source_of(match), asked._replace(near=None), None)


@router.get("/m/{match_id}/history/poll")
async def history_poll(call: PageCall, match: PlayableMatch) -> Response:
    if seat := match.seat_held_by(call.browser):
        call.runtime.presence.touch(match.id, seat)
    return HTMLResponse(_live_html(call, match))


@router.api_route("/m/{match_id}/history/stream", methods=STREAM_METHODS)
async def history_stream(call: PageCall, match_id: str) -> Response:
    return MatchStream(call.request, match_id, call.browser, lambda it: event(_live_html(call, it)))


def _live_html(call: BrowserCall, match: Match) -> str:
    require_playable(match)
    live = live_view(match, match.seat_held_by(call.browser), call.runtime.uptime.estimate())
    return render_template("study/live.html", live=live).strip()


async def _study_page(
    call: BrowserCall, source: _Source, asked: _Asked, found: Review | None
) -> Response:
    request, record, match = call.request, source.record, source.match
    own_seat = match.seat_held_by(call.browser) if match else None
    running = bool(match and match.is_open)
    near = asked.near or ("blue" if own_seat == "blue" else "orange")
    viewer = Viewer.of(record.names, near, SEATS, True, source.level)
    viewer = viewer_of(match, own_seat) if match and running else viewer
    sent = QueryParams() if asked.taken_back else request.query_params
    picked, takebacks = read_steps(sent, "steps"), match.takebacks if match else ()
    kept = {"near": asked.near, "takebacks": str(len(takebacks)) if running and takebacks else None}
    slow = record.play.is_long or len(asked.line) + len(picked) > 50

    def open_study() -> Study:
        at = stop_positions(record.play)[0] if asked.at is None and not asked.line else asked.at
        study = study_of(record, running, at, asked.branch, asked.line)
        return study.after(picked, secrets.randbelow) if picked else study

    study, error = await in_thread_if(slow, open_study), None
    if picked and not is_htmx(request):  # so that a reload draws no new cards
        query = position_query(study.at, line_fields(study.branch, study.line), **kept)
        return redirect(request, request.url.path + query)
    advice: Advice = reviewed_advice(study, found)
    rule = None if match else rule_at(source.base)
    unanswered = bool(rule) and not study.has_tried_a_move
    if "ask" in request.query_params and not unanswered:
        try:
            advice = await advise(call.runtime, study, advice, call.client)
        except Refusal as refusal:
            error = refusal

    charted = None if is_htmx(request) else found  # the script keeps the review that it has

    def draw() -> Response:
        uptime, names = call.runtime.uptime.estimate(), viewer.names
        before, judgement, best = advice
        return form_page(
            request,
            "study/study.html",
            error,
            study=study,
            shown=position_view(study, viewer, takebacks, sent.get("hold", "")),
            query=position_query,
            viewer=viewer,
            own_seat=own_seat,
            kept=kept,
            taken_back=asked.taken_back,
            uptime=uptime,
            live=match and running and live_view(match, own_seat, uptime),
            source=source,
            levels=level_choices(),
            level=level_number(source.level or remembered_level(request)),
            judged=before and judgement and judged_move(before, study.branch, judgement, names),
            best=best and [suggestion(study.play, study.branch, it, names) for it in best],
            rule=rule,
            unanswered=unanswered,
            found=found,
            tab=request.query_params.get("tab"),
            review=charted and review_view(record.play, charted, names),
        )

    return await in_thread_if(slow or bool(charted), draw)


@router.get("/m/{match_id}/record")
@router.get("/replay/{packed}/record")
async def download_record(source: Source) -> Response:
    name = source.match.id if source.match else "record"
    return download(f"hemloch-{name}.json", source.record.to_data())


@router.post("/m/{match_id}/replay/play")
@router.post("/replay/{packed}/play")
async def play_on(
    call: CookieCall,
    source: Source,
    at: Number,
    branch: Annotated[int, Form(alias="from")] = 0,
    line: Text = "",
    key: Text = "",
    mode: Text = "",
    level: Text = "",
    seat: Annotated[Seat, Form()] = "orange",
) -> Response:
    steps = line.split(",") if line else ()
    study = await in_thread(study_of, source.record, False, at, branch, steps)
    level = (level or source.level) if mode == Mode.BOT else ""
    record = Record(study.play, names=source.record.names)
    match = await records.play_on(call.runtime, record, level, seat, call.client, call.browser, key)
    return redirect(call.request, f"/m/{match.id}")
