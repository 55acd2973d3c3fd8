"""The puzzles: the day's, another, and playing one. A visitor's streak lives in a cookie."""

from typing import Annotated, Final

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import RedirectResponse

from hemloch.engine import BadStep
from hemloch.model.puzzles import Attempt, Streak, daily_number, day_of, next_practice_number
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.services.computer import puzzles
from hemloch.text import whole_number
from hemloch.views.puzzles import (
    DailyPuzzle,
    daily_puzzle,
    puzzle_address,
    puzzle_form,
    puzzle_screen,
)
from hemloch.views.table.form import FormView
from hemloch.views.table.table import Draft
from hemloch.web.http.cookies import COOKIE_SECONDS, set_cookie
from hemloch.web.http.dependencies import AnyCall
from hemloch.web.http.responses import page
from hemloch.web.pages import prefetch
from hemloch.web.pages.drafts import read_draft, read_steps
from hemloch.web.rendering.table import whole_table
from hemloch.wording.gains import hint_text
from hemloch.wording.puzzles import grade_name

router = APIRouter(prefix="/puzzles")

_STREAK_COOKIE: Final = "hemloch_streak"
_ANOTHER_COOKIE: Final = "hemloch_puzzle"
_MOST_DAYS: Final = 999_999


def todays_puzzle(request: Request) -> DailyPuzzle:
    return daily_puzzle(_streak_of(request), day_of(now()))


async def _attempt(call: AnyCall, number: str) -> Attempt:
    taken = read_steps(call.request.query_params, "taken")
    return await puzzles.attempt(call.runtime, whole_number(number) or 0, taken, call.client)


TheAttempt = Annotated[Attempt, Depends(_attempt)]


@router.get("")
async def today() -> Response:
    return RedirectResponse(puzzle_address(daily_number(day_of(now()))), 303)


@router.get("/another")
async def another(request: Request) -> Response:
    last = whole_number(request.cookies.get(_ANOTHER_COOKIE, ""))
    number = next_practice_number(last, day_of(now()))
    response = RedirectResponse(puzzle_address(number), 303)
    set_cookie(request, response, _ANOTHER_COOKIE, str(number), COOKIE_SECONDS, router.prefix)
    return response


@router.get("/{number}")
async def puzzle(call: AnyCall, tried: TheAttempt) -> Response:
    sent, hint = call.request.query_params, ""
    draft = read_draft(sent)
    if "hint" in sent:
        draft = Draft(await puzzles.solution(call.runtime, tried, call.client))
        hint = hint_text(tried.play.state, draft.steps)
    return page(
        call.request,
        "puzzles/puzzle.html",
        table=whole_table(_form(call.request, tried, draft, hint)),
        number=tried.number,
        grade=grade_name(tried.grade),
        daily=todays_puzzle(call.request),
    )


@router.get("/{number}/prefetch")
async def prefetch_picks(request: Request, tried: TheAttempt) -> Response:
    drafts = prefetch.requested_drafts(request.query_params)
    return await prefetch.respond(request, (_form(request, tried, draft) for draft in drafts))


@router.post("/{number}")
async def confirm(call: AnyCall, number: str) -> Response:
    async with call.request.form() as sent:
        taken = read_steps(sent, "taken") + read_steps(sent, "steps")
    tried = await puzzles.attempt(call.runtime, whole_number(number) or 0, taken, call.client)
    response = RedirectResponse(puzzle_address(tried.number, taken), 303)
    if tried.solved:
        streak = _streak_of(call.request).after_solving(tried.number, day_of(now()))
        value = f"{streak.until}.{streak.days}"
        set_cookie(call.request, response, _STREAK_COOKIE, value, COOKIE_SECONDS)
    return response


def _streak_of(request: Request) -> Streak:
    parts = request.cookies.get(_STREAK_COOKIE, "").partition(".")[::2]
    until, days = (whole_number(part, most=_MOST_DAYS) for part in parts)
    return Streak(until, days) if until and days else Streak()


def _form(request: Request, tried: Attempt, draft: Draft, hint: str = "") -> FormView:
    try:
        return puzzle_form(puzzle_screen(tried, draft, _streak_of(request), hint))
    except BadStep as bad:
        raise Refusal("illegal-step/puzzle", fault=bad.fault) from None
