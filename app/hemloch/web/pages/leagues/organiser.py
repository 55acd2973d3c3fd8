"""What a league's organiser can do. A GET asks, and only its form's POST acts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec.structs import replace

from hemloch.model.ending import Status
from hemloch.model.leagues.knockout import why_not_award
from hemloch.model.leagues.league import League, require_organiser
from hemloch.model.leagues.rounds import rounds_at_start
from hemloch.model.refusal import Refusal
from hemloch.services.leagues import deletion, organiser
from hemloch.views.leagues import pairing_view
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Number, Text
from hemloch.web.http.responses import page, redirect
from hemloch.web.pages.leagues.league import TheLeague, redirect_after, refused_page

router = APIRouter(prefix="/leagues/{league_id}")


async def _own(league: TheLeague, call: PageCall) -> League:
    require_organiser(league, call.browser)
    return league


OwnLeague = Annotated[League, Depends(_own)]


@router.get("/start")
async def ask_to_start(request: Request, league: OwnLeague) -> Response:
    if league.round:
        return redirect(request, f"/leagues/{league.id}")
    rounds = rounds_at_start(league)
    begun = replace(league, status=Status.PLAYING, round=1, rounds=rounds)
    shown = {"rounds": rounds, "takes_latecomers": begun.takes_latecomers}
    return page(request, "leagues/confirm/start.html", league=league, **shown)


@router.post("/start")
async def start(call: PageCall, league_id: str) -> Response:
    starting = organiser.start(call.runtime, league_id, call.browser, call.client)
    return await redirect_after(call, league_id, starting)


@router.post("/next")
async def begin_next(
    call: PageCall, league_id: str, round: Number, minutes: Number = 0
) -> Response:
    asked = call.browser, call.client, round, minutes
    return await redirect_after(
        call, league_id, organiser.begin_next(call.runtime, league_id, *asked)
    )


@router.get("/cancel")
async def ask_to_cancel(request: Request, league: OwnLeague) -> Response:
    return page(request, "leagues/confirm/cancel.html", league=league)


@router.post("/cancel")
async def cancel(call: PageCall, league_id: str) -> Response:
    cancelling = organiser.cancel(call.runtime, league_id, call.browser)
    return await redirect_after(call, league_id, cancelling)


@router.get("/delete")
async def ask_to_delete(call: PageCall, league: OwnLeague) -> Response:
    try:
        await deletion.require_deletable(call.runtime, league)
    except Refusal as refusal:
        return await refused_page(call, league.id, refusal)
    return page(call.request, "leagues/confirm/delete.html", league=league)


@router.post("/delete")
async def delete(call: PageCall, league_id: str) -> Response:
    try:
        await deletion.delete(call.runtime, league_id, call.browser)
    except Refusal as refusal:
        if refusal.code != "no-such-league":  # sending it twice does no harm
            return await refused_page(call, league_id, refusal)
    return redirect(call.request, "/leagues")


@router.get("/withdraw")
async def ask_to_withdraw(request: Request, league: OwnLeague, player: str = "") -> Response:
    if not (member := league.member(player)):
        raise Refusal("no-such-member")
    return page(request, "leagues/confirm/withdraw.html", league=league, member=member)


@router.post("/withdraw")
async def withdraw(call: PageCall, league_id: str, player: Text = "", seen: Text = "") -> Response:
    withdrawing = organiser.withdraw(call.runtime, league_id, call.browser, player, seen)
    return await redirect_after(call, league_id, withdrawing)


@router.get("/award")
async def ask_to_award(call: PageCall, league: OwnLeague, round: int, player: str) -> Response:
    asked = pairing_view(league, organiser.require_pairing(league, round, player))
    if refusal := why_not_award(league, asked.pairing):
        return await refused_page(call, league.id, refusal)
    seen = asked.pairing.winner or organiser.RUNNING
    return page(call.request, "leagues/confirm/award.html", league=league, asked=asked, seen=seen)


@router.post("/award")
async def award(
    call: PageCall,
    league_id: str,
    round: Number,
    player: Text = "",
    winner: Text = "",
    seen: Text = organiser.RUNNING,
    match: Text = "",
) -> Response:
    asked = round, player, winner, seen, match or None
    awarding = organiser.award(call.runtime, league_id, call.browser, *asked)
    return await redirect_after(call, league_id, awarding)
