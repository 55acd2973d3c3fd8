"""The puzzles: the day's, another, and playing one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import RedirectResponse

from hemloch.engine import BadStep
from hemloch.formats.packed import pack
from hemloch.formats.puzzles import position_of
from hemloch.formats.records import Record
from hemloch.model.puzzles import Attempt, daily_number, next_practice_number, puzzle_numbered
from hemloch.model.refusal import Refusal
from hemloch.services.computer import practice, puzzles
from hemloch.text import whole_number
from hemloch.views.practice import mistake_address
from hemloch.views.puzzles import (
    DailyPuzzle,
    daily_puzzle,
    puzzle_address,
    puzzle_form,
)
from hemloch.views.table.form import FormView
from hemloch.views.table.table import Draft
from hemloch.web.http.cookies import COOKIE_SECONDS, set_cookie
from hemloch.web.http.dependencies import AnyCall, BrowserCall, PageCall
from hemloch.web.http.responses import page
from hemloch.web.pages import prefetch
from hemloch.web.pages.drafts import read_draft, read_steps
from hemloch.web.pages.streaks import record_solved, streak_of, today_of
from hemloch.web.rendering.table import whole_table
from hemloch.wording.gains import hint_text
from hemloch.wording.puzzles import grade_name, solver

router = APIRouter(prefix="/puzzles")

_ANOTHER_COOKIE: Final = "hemloch_puzzle"
_OFFERS_COOKIE: Final = "hemloch_puzzle_offers"
_OFFERS_COUNTED: Final = 840


async def todays_puzzle(call: BrowserCall) -> DailyPuzzle:
    return daily_puzzle(await streak_of(call), today_of(call.request))


async def _attempt(call: AnyCall, number: str) -> Attempt:
    taken = read_steps(call.request.query_params, "taken")
    return await puzzles.attempt(call.runtime, whole_number(number) or 0, taken, call.client)


TheAttempt = Annotated[Attempt, Depends(_attempt)]


@router.get("")
async def today(request: Request) -> Response:
    return RedirectResponse(puzzle_address(daily_number(today_of(request).day)), 303)


@router.get("/another")
async def another(call: PageCall) -> Response:
    """Every other one is a past mistake of the solver's, while any is waiting."""
    request, cookies = call.request, call.request.cookies
    offers = whole_number(cookies.get(_OFFERS_COOKIE, "")) or 0
    kept = {_OFFERS_COOKIE: (offers + 1) % _OFFERS_COUNTED}
    rounds, is_puzzles_turn = divmod(offers, 2)
    if not is_puzzles_turn and (
        mistake := await practice.next_to_practise(call.runtime, call.browser, rounds)
    ):
        to = mistake_address(mistake.match_id, mistake.step, among_puzzles=True)
    else:
        last = whole_number(cookies.get(_ANOTHER_COOKIE, ""))
        kept[_ANOTHER_COOKIE] = next_practice_number(last, today_of(request).day)
        to = puzzle_address(kept[_ANOTHER_COOKIE])
    response = RedirectResponse(to, 303)
    for name, value in kept.items():
        set_cookie(request, response, name, str(value), COOKIE_SECONDS, router.prefix)
    return response


@router.get("/{number}")
async def puzzle(call: PageCall, tried: TheAttempt) -> Response:
    sent, hint = call.request.query_params, ""
    draft = read_draft(sent)
    if "hint" in sent:
        draft = Draft(await puzzles.solution(call.runtime, tried, call.client))
        hint = hint_text(tried.play.state, draft.steps)
    today, days = today_of(call.request), 0
    if tried.solved:
        streak = await streak_of(call)
        days = streak.days if streak.has(today.day_counted_for(tried.number)) else 0
    return page(
        call.request,
        "puzzles/puzzle.html",
        table=whole_table(_form(tried, draft, days, hint)),
        number=tried.number,
        grade=grade_name(tried.grade),
        is_daily=tried.number == daily_number(today.day),
    )


@router.get("/{number}/study")
async def study(tried: TheAttempt) -> Response:
    """The study page for the attempt, at the position that the puzzle set."""
    packed = pack(Record(tried.play, names=solver().names))
    at = len(position_of(puzzle_numbered(tried.number)).steps)
    return RedirectResponse(f"/replay/{packed}?at={at}", 303)


@router.get("/{number}/prefetch")
async def prefetch_picks(request: Request, tried: TheAttempt) -> Response:
    drafts = prefetch.requested_drafts(request.query_params)
    return await prefetch.respond(request, (_form(tried, draft) for draft in drafts))


@router.post("/{number}")
async def confirm(call: PageCall, number: str) -> Response:
    async with call.request.form() as sent:
        taken = read_steps(sent, "taken") + read_steps(sent, "steps")
    tried = await puzzles.attempt(call.runtime, whole_number(number) or 0, taken, call.client)
    response = RedirectResponse(puzzle_address(tried.number, taken), 303)
    if tried.solved:
        await record_solved(call, response, tried.number)
    return response


def _form(tried: Attempt, draft: Draft, days: int = 0, hint: str = "") -> FormView:
    with refusing_bad_steps():
        return puzzle_form(tried, draft, days, hint)


@contextmanager
def refusing_bad_steps() -> Iterator[None]:
    try:
        yield
    except BadStep as bad:
        raise Refusal("illegal-step/puzzle", fault=bad.fault) from None
