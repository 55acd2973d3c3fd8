"""One's leagues, a league's live page, and joining one."""

from collections.abc import Awaitable
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup

from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.league.league import MEMBERS, League, invite_for
from hemloch.model.league.standings import standings
from hemloch.model.refusal import Refusal
from hemloch.runtime.topics import league_topic
from hemloch.services.leagues import lookup, membership
from hemloch.text import whole_number
from hemloch.views.leagues import cross_table, league_view, standings_sheet
from hemloch.web.http.dependencies import TheBrowser, TheRuntime, runtime_of
from hemloch.web.http.forms import Text
from hemloch.web.http.problems import problem_of
from hemloch.web.http.rendering import address, download, fragment, page, redirect, share
from hemloch.web.http.streams import EventStream, event
from hemloch.wording.language import Language, spoken

router = APIRouter(prefix="/leagues")


async def _league(runtime: TheRuntime, league_id: str) -> League:
    return await lookup.fetch(runtime, league_id)


TheLeague = Annotated[League, Depends(_league)]


# Every viewer asks after every result, and a large league has thousands of cells.
@lru_cache(maxsize=16)
def _crossed(league: League, language: Language) -> Markup:
    places = standings(league)
    shown = {"league": league, "places": places, "rows": cross_table(league, places)}
    return Markup(fragment("club/league/crossed.html", **shown))


def _page(
    request: Request,
    league: League,
    browser: Caller,
    invite: str = "",
    round_: int | None = None,
    refusal: Refusal | None = None,
) -> Response:
    view, waiting = league_view(league, browser, round_), league.status == Status.WAITING
    path, invited = f"/leagues/{league.id}", invite if waiting and league.opens_to(invite) else ""
    organiser = browser.player if view.runs and waiting else None
    problem = refusal and problem_of(request, refusal)
    return page(
        request,
        "club/league.html",
        problem.status if problem else 200,
        view=view,
        crossed=_crossed(league, spoken()) if league.round else "",
        league=league,
        path=path,
        here=address(path, invite=invited, round=round_),
        invite=invited,
        wrong_invite=bool(waiting and invite and not invited),
        link=share(request, path, invite=invite_for(organiser, league.id)) if organiser else None,
        name=browser.name,
        members=MEMBERS,
        told=problem.detail if problem else "",
    )


async def answer(
    request: Request, league_id: str, browser: Caller, change: Awaitable[League], invite: str = ""
) -> Response:
    """A form that is refused gives the league as it is now, with the reason."""
    try:
        league = await change
    except Refusal as refusal:
        league = await lookup.fetch(runtime_of(request), league_id)
        if refusal.code != "signed-out":
            return _page(request, league, browser, invite, refusal=refusal)
        then = address(f"/leagues/{league.id}", invite=invite)
        return redirect(request, address("/sign-in", then=then))
    return redirect(request, f"/leagues/{league.id}")


@router.get("")
async def own(
    request: Request, runtime: TheRuntime, browser: TheBrowser, before: str = ""
) -> Response:
    found = await lookup.of(runtime, browser, before) if browser.name else None
    return page(request, "club/leagues.html", found=found, before=before, members=MEMBERS)


@router.get("/{league_id}")
async def show(
    request: Request, league: TheLeague, browser: TheBrowser, invite: str = "", round: str = ""
) -> Response:
    return _page(request, league, browser, invite, whole_number(round, 1, league.round))


@router.get("/{league_id}/stream")
async def stream(request: Request, league: TheLeague) -> Response:
    """It only says when to ask for the page again."""
    return EventStream(request, league_topic(league.id), lambda: event("", "poll"))


@router.get("/{league_id}/standings.csv")
async def sheet(league: TheLeague) -> Response:
    return download(f"standings-{league.id}.csv", standings_sheet(league), "text/csv")


@router.post("/{league_id}/join")
async def join(
    request: Request, runtime: TheRuntime, league_id: str, browser: TheBrowser, invite: Text = ""
) -> Response:
    joining = membership.join(runtime, league_id, browser, invite)
    return await answer(request, league_id, browser, joining, invite)


@router.get("/{league_id}/leave")
async def ask_to_leave(request: Request, league: TheLeague) -> Response:
    return page(request, "club/ask/leave.html", league=league)


@router.post("/{league_id}/leave")
async def leave(
    request: Request, runtime: TheRuntime, league_id: str, browser: TheBrowser
) -> Response:
    return await answer(request, league_id, browser, membership.leave(runtime, league_id, browser))
