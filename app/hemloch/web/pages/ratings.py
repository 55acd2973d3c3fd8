"""A named player's profile, blocking them, and the leaderboard."""

from fastapi import APIRouter, Response

from hemloch.model.clock import DAY
from hemloch.model.ratings import ACTIVE_FOR
from hemloch.runtime.clock import now
from hemloch.services.players import blocking, bot_players, vacations
from hemloch.services.ratings import profiles
from hemloch.views.ratings import profile_matches, rating_chart
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.responses import page, profile_address, redirect
from hemloch.web.pages.players.common import safe_next_path

router = APIRouter()


@router.get("/leaderboard")
async def leaderboard(call: PageCall) -> Response:
    leaders = await profiles.leaderboard(call.runtime)
    limits = {"most": profiles.LEADERBOARD_SIZE, "days": ACTIVE_FOR // DAY}
    return page(
        call.request, "ratings/leaderboard.html", leaders=leaders, name=call.browser.name, **limits
    )


@router.get("/players")
@router.get("/players/{name:path}")
async def profile(call: PageCall, name: str = "", before: str = "") -> Response:
    if not name.strip():
        return redirect(call.request, "/leaderboard")
    player, rating, history, found, gains = await profiles.profile(call.runtime, name, before)
    return page(
        call.request,
        "ratings/profile.html",
        player=player,
        vacation_until=(await vacations.allowance_of(call.runtime, player)).until,
        is_connected=bot_players.is_connected(call.runtime, player),
        rating=rating,
        history=history,
        chart=rating_chart(history),
        matches=profile_matches(found.items, player.id, gains, now()),
        found=found,
        before=before,
        name=call.browser.name,
        blocked=player.id in await blocking.blocked_by(call.runtime, call.browser),
    )


@router.post("/me/blocks")
async def block(call: PageCall, name: Text = "", blocked: Text = "", then: Text = "") -> Response:
    await (blocking.block if blocked else blocking.unblock)(call.runtime, call.browser, name)
    return redirect(call.request, safe_next_path(then) if then else profile_address(name))
