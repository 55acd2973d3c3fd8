"""The list of connected bots, from which anybody can challenge one."""

from fastapi import APIRouter, Response

from hemloch.model.refusal import Refusal
from hemloch.services.players import bot_players
from hemloch.web.http.cookies import remembered_name
from hemloch.web.http.dependencies import CookieCall, PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import redirect
from hemloch.wording.viewer import colour_name

router = APIRouter()


async def _list_page(call: PageCall, refusal: Refusal | None = None) -> Response:
    listed = await bot_players.connected(call.runtime, call.browser)
    return form_page(call.request, "bot_players/list.html", refusal, bots=listed)


@router.get("/bots")
async def connected(call: PageCall) -> Response:
    return await _list_page(call)


@router.post("/bots")
async def challenge(call: CookieCall, bot: Text = "", key: Text = "") -> Response:
    name = remembered_name(call.request) or colour_name("orange")
    try:
        match = await bot_players.challenge(call.runtime, bot, name, call.client, call.browser, key)
    except Refusal as refusal:
        return await _list_page(call, refusal)
    return redirect(call.request, f"/m/{match.id}")
