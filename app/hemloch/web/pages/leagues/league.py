"""One's leagues, a league's live page, and joining one."""

from collections.abc import Awaitable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from hemloch.model.ending import Status
from hemloch.model.leagues.league import MEMBERS, League, invite_for, why_not_join
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import NAME_LENGTH
from hemloch.runtime.clock import now
from hemloch.runtime.topics import league_topic
from hemloch.services.leagues import lookup, membership
from hemloch.text import whole_number
from hemloch.views.leagues import role_of
from hemloch.views.standings_csv import standings_csv
from hemloch.web.http.cookies import remember_name, remembered_name, set_session_cookie
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.forms import Number, Text
from hemloch.web.http.languages import locale_of
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import address, download, page, redirect, share_link
from hemloch.web.http.streams import STREAM_METHODS, QueryStream
from hemloch.web.pages.players.common import TheNewDevice
from hemloch.web.rendering.leagues import LeagueUpdates, LeagueViewer, renderer_for

router = APIRouter(prefix="/leagues")


async def _league(call: AnyCall, league_id: str) -> League:
    return await lookup.fetch(call.runtime, league_id)


TheLeague = Annotated[League, Depends(_league)]


def _viewer(call: PageCall, league: League, invite: str, round_: str) -> LeagueViewer:
    browser, role = call.browser, role_of(league, call.browser)
    invited, link = invite if invite and league.accepts_invite(invite) else "", None
    secret = ""
    can_invite = league.status == Status.WAITING or league.takes_latecomers
    if role.is_organiser and browser.player and can_invite:
        secret = invite_for(browser.player, league.id)
        link = share_link(call.request, f"/leagues/{league.id}", invite=secret)
    return LeagueViewer(
        *(role, browser.name, whole_number(round_, 1, league.round), invited),
        wrong_invite=bool(invite and not invited),
        link=link,
        own_invite=secret,
        refusal=why_not_join(league, browser),
        typed_name=remembered_name(call.request),
    )


def _page(
    call: PageCall,
    league: League,
    invite: str,
    round_: str = "",
    refusal: Refusal | None = None,
    typed_name: str = "",
) -> Response:
    viewer = _viewer(call, league, invite, round_)
    viewer = viewer._replace(has_error=bool(refusal), typed_name=typed_name or viewer.typed_name)
    path, query = f"/leagues/{league.id}", {"invite": viewer.invite, "round": viewer.round}
    links = {"here": address(path, **query), "stream": address(f"{path}/stream", **query)}
    shown = {"league": league, "now": now(), "whole": renderer_for(league).whole(viewer)}
    shown["asks_name"] = bool(viewer.invite and not (viewer.name or viewer.role.you))
    return form_page(call.request, "leagues/league.html", refusal, **shown, **links)


async def refused_page(
    call: PageCall, league_id: str, refusal: Refusal, invite: str = "", typed_name: str = ""
) -> Response:
    """The league as it is now, with the reason."""
    league = await lookup.fetch(call.runtime, league_id)
    if refusal.code != "signed-out":
        return _page(call, league, invite, refusal=refusal, typed_name=typed_name)
    then = address(f"/leagues/{league.id}", invite=invite)
    return redirect(call.request, address("/sign-in", then=then))


async def redirect_after(call: PageCall, league_id: str, change: Awaitable[League]) -> Response:
    try:
        league = await change
    except Refusal as refusal:
        return await refused_page(call, league_id, refusal)
    return redirect(call.request, f"/leagues/{league.id}")


@router.get("")
async def list_leagues(call: PageCall, before: str = "") -> Response:
    browser = call.browser
    found = await lookup.list_own(call.runtime, browser, before) if browser.player else None
    return page(call.request, "leagues/list.html", found=found, before=before, members=MEMBERS)


@router.get("/{league_id}")
async def show(league: TheLeague, call: PageCall, invite: str = "", round: str = "") -> Response:
    return _page(call, league, invite, round)


@router.api_route("/{league_id}/stream", methods=STREAM_METHODS)
async def stream(
    call: PageCall, league_id: str, invite: str = "", round: str = "", seq: str = ""
) -> Response:
    """Each event is an element that the page lacks. `seq` is the version that it has."""
    updates = LeagueUpdates(whole_number(seq, 0, 2**32))

    def render(league: League) -> bytes:
        return updates.events(league, _viewer(call, league, invite, round))

    read = partial(lookup.fetch, call.runtime, league_id)
    return QueryStream(call.request, league_topic(league_id), read, render)


@router.get("/{league_id}/standings.csv")
async def download_standings(request: Request, league: TheLeague) -> Response:
    content = standings_csv(league, locale_of(request))
    return download(f"standings-{league.id}.csv", content, "text/csv")


@router.post("/{league_id}/join")
async def join(
    call: PageCall, device: TheNewDevice, league_id: str, invite: Text = "", name: Text = ""
) -> Response:
    response = redirect(call.request, f"/leagues/{league_id}")
    try:
        if call.browser.player:
            await membership.join(call.runtime, league_id, call.browser, invite, name)
        else:
            asked = call.runtime, league_id, device, invite, name
            *_, session = await membership.join_as_new_guest(*asked)
            set_session_cookie(call.request, response, session)
    except Refusal as refusal:
        return await refused_page(call, league_id, refusal, invite, name[:NAME_LENGTH])
    if name:
        remember_name(call.request, response, name[:NAME_LENGTH])
    return response


@router.post("/{league_id}/sit-out")
async def sit_out(call: PageCall, league_id: str, round: Number, out: Text = "") -> Response:
    sitting = membership.sit_out(call.runtime, league_id, call.browser, round, bool(out))
    return await redirect_after(call, league_id, sitting)


@router.get("/{league_id}/leave")
async def ask_to_leave(request: Request, league: TheLeague) -> Response:
    return page(request, "leagues/confirm/leave.html", league=league)


@router.post("/{league_id}/leave")
async def leave(call: PageCall, league_id: str, seen: Text = "") -> Response:
    leaving = membership.leave(call.runtime, league_id, call.browser, seen)
    return await redirect_after(call, league_id, leaving)
