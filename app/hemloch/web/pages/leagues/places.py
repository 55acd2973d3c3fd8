"""The organiser's link that puts a guest back in their place. Only its page's form uses it up."""

from fastapi import APIRouter, Response

from hemloch.model.refusal import Refusal
from hemloch.services.leagues import guests
from hemloch.web.http.cookies import set_session_cookie
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.responses import no_store, page, redirect, share_link
from hemloch.web.pages.leagues.league import TheLeague, redirect_after, refused_page
from hemloch.web.pages.leagues.organiser import OwnLeague
from hemloch.web.pages.players.common import TheNewDevice

router = APIRouter(prefix="/leagues/{league_id}")


@router.get("/place-link")
async def show_link(call: PageCall, league: OwnLeague, player: str = "") -> Response:
    secret = guests.secret_for_place(league, call.browser, player)
    link = share_link(call.request, f"/leagues/{league.id}/place", link=secret)
    shown = {"league": league, "member": league.member(player), "link": link}
    return no_store(page(call.request, "leagues/place_link.html", **shown))


@router.get("/place")
async def ask_to_take(call: PageCall, league: TheLeague, link: str = "") -> Response:
    if member := await guests.find_place(call.runtime, league, link):
        shown = {"league": league, "member": member, "link": link}
        return no_store(page(call.request, "leagues/confirm/place.html", **shown))
    if (own := league.member(call.browser.owner.digest)) and own.given_back:
        return redirect(call.request, f"/leagues/{league.id}")
    return await refused_page(call, league.id, Refusal("wrong-link/place"))


@router.post("/place")
async def take(call: PageCall, device: TheNewDevice, league_id: str, link: Text = "") -> Response:
    if call.browser.player:
        taking = guests.take_place(call.runtime, league_id, call.browser, link)
        return await redirect_after(call, league_id, taking)
    try:
        league, session = await guests.take_place_as_new_guest(
            call.runtime, league_id, device, link
        )
    except Refusal as refusal:
        return await refused_page(call, league_id, refusal)
    response = redirect(call.request, f"/leagues/{league.id}")
    set_session_cookie(call.request, response, session)
    return response
