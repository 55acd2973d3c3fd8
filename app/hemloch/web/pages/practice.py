"""Learn from your mistakes: those of one match in turn, or a single one among the puzzles."""

from typing import Annotated, Final

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import RedirectResponse

from hemloch.engine import SEATS, Seat
from hemloch.model.match import Match
from hemloch.model.practice import Exercise, mistakes_in_order
from hemloch.model.review import Review
from hemloch.services.computer import practice, reviews
from hemloch.text import whole_number
from hemloch.views.practice import MistakeTable, listed_mistakes, mistake_address
from hemloch.web.http.dependencies import BrowserCall, PageCall, PlayableMatch
from hemloch.web.http.responses import address, is_htmx, page, redirect
from hemloch.web.pages import prefetch
from hemloch.web.pages.drafts import read_draft, read_steps
from hemloch.web.pages.puzzles import refusing_bad_steps
from hemloch.web.rendering.table import whole_table
from hemloch.wording.viewer import Viewer

router = APIRouter()
_one_mistake: Final = APIRouter()


@router.get("/m/{match_id}/mistakes")
async def begin(call: PageCall, match: PlayableMatch, seat: Seat | None = None) -> Response:
    review = await reviews.review(call.runtime, match, call.client)
    seat = seat or _own_seat(call, match)
    if review.complete and seat and (found := mistakes_in_order(review, seat)):
        return redirect(call.request, mistake_address(match.id, found[0].start))
    if review.complete and is_htmx(call.request):
        return redirect(call.request, address(call.request.url.path, seat=seat))
    return await _overview(call, match, review, seat)


@router.get("/m/{match_id}/mistakes/end")
async def end(call: PageCall, match: PlayableMatch, seat: Seat | None = None) -> Response:
    review = await reviews.review(call.runtime, match, call.client)
    return await _overview(call, match, review, seat or _own_seat(call, match))


def _own_seat(call: BrowserCall, match: Match) -> Seat | None:
    held = match.seat_held_by(call.browser)
    return held if held in SEATS else None


async def _overview(call: BrowserCall, match: Match, review: Review, seat: Seat | None) -> Response:
    """The wait for the review, the choice of a seat, or the end of that seat's mistakes."""
    listed = []
    if seat and review.complete:
        practised = await practice.practised(call.runtime, match, seat, call.browser)
        listed = listed_mistakes(match, mistakes_in_order(review, seat), practised)
    return page(
        call.request,
        "practice/overview.html",
        id=match.id,
        viewer=Viewer.of(match.names, _own_seat(call, match), level=match.level),
        seat=seat,
        review=review,
        counts={it: len(review.mistakes(it)) for it in SEATS},
        listed=listed,
    )


async def _exercise(call: PageCall, match: PlayableMatch, step: str) -> Exercise:
    at = whole_number(step)
    return await practice.exercise(call.runtime, match, at, call.browser, call.client)


TheExercise = Annotated[Exercise, Depends(_exercise)]


def _table(request: Request, exercise: Exercise) -> MistakeTable:
    """Somebody else who is sent a puzzle's address gets it as part of its match."""
    return MistakeTable(exercise, exercise.own and request.url.path.startswith("/puzzles/"))


@_one_mistake.get("/{step}")
async def mistake(call: PageCall, exercise: TheExercise) -> Response:
    sent, table = call.request.query_params, _table(call.request, exercise)
    if taken := read_steps(sent, "taken"):
        tried = await practice.try_move(call.runtime, exercise, taken, call.client)
        form = table.tried(tried, taken)
    elif "answer" in sent:
        form = table.answered()
    else:
        with refusing_bad_steps():
            form = table.solving(read_draft(sent))
    shown = {"table": whole_table(form), "mistake": table, "id": exercise.match.id}
    return page(call.request, "practice/mistake.html", **shown)


@_one_mistake.get("/{step}/prefetch")
async def prefetch_picks(request: Request, exercise: TheExercise) -> Response:
    drafts = prefetch.requested_drafts(request.query_params)
    with refusing_bad_steps():
        return await prefetch.respond(request, map(_table(request, exercise).solving, drafts))


@_one_mistake.post("/{step}")
async def confirm(call: PageCall, exercise: TheExercise) -> Response:
    async with call.request.form() as sent:
        steps = read_steps(sent, "steps")
    tried = await practice.try_move(call.runtime, exercise, steps, call.client)
    await practice.record_try(call.runtime, exercise, call.browser, tried.right)
    here = _table(call.request, exercise).address
    return RedirectResponse(address(here, taken=",".join(steps)), 303)


@_one_mistake.post("/{step}/answer")
async def give_up(call: PageCall, exercise: TheExercise) -> Response:
    await practice.record_try(call.runtime, exercise, call.browser, right=False)
    return redirect(call.request, address(_table(call.request, exercise).address, answer=1))


@_one_mistake.post("/{step}/skip")
async def skip(call: PageCall, exercise: TheExercise) -> Response:
    """In its match a skipped mistake stays untried, and so may soon come among the puzzles."""
    table = _table(call.request, exercise)
    if table.among_puzzles:
        await practice.skip(call.runtime, exercise, call.browser)
    return redirect(call.request, table.onward)


router.include_router(_one_mistake, prefix="/m/{match_id}/mistakes")
router.include_router(_one_mistake, prefix="/puzzles/mistakes/{match_id}")
