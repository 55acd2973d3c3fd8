"""A league on one screen, for a whole room to see."""

from fastapi import APIRouter, Response

from hemloch.model.ending import Status
from hemloch.model.leagues.league import League, invite_for
from hemloch.runtime.clock import now
from hemloch.runtime.projectors import Scene
from hemloch.runtime.topics import projector_topic
from hemloch.services.leagues import projector
from hemloch.views.sharing import ShareLink
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.responses import address, page, share_link
from hemloch.web.http.streams import STREAM_METHODS, QueryStream
from hemloch.web.rendering.projector import ProjectorRenderer, projector_for

router = APIRouter(prefix="/leagues/{league_id}/projector")


def _invite_link(call: PageCall, league: League, invite: str) -> ShareLink | None:
    """For the organiser, and for one whose address has the invite already. It is shown before the
    start, and in a break while latecomers may join."""
    if league.status != Status.WAITING and not (league.break_since and league.takes_latecomers):
        return None
    if league.is_run_by(call.browser) and call.browser.player:
        invite = invite_for(call.browser.player, league.id)
    elif not league.accepts_invite(invite):
        return None
    return share_link(call.request, f"/leagues/{league.id}", invite=invite)


@router.get("")
async def show(call: PageCall, league_id: str, invite: str = "") -> Response:
    scene = await projector.fetch(call.runtime, league_id)
    league, path = scene.league, f"/leagues/{scene.league.id}/projector"
    kept = invite if league.accepts_invite(invite) else ""
    return page(
        call.request,
        "leagues/projector/page.html",
        league=league,
        whole=projector_for(scene).whole(_invite_link(call, league, invite)),
        here=address(path, invite=kept),
        stream=address(f"{path}/stream", invite=kept),
        uptime=await call.runtime.uptime.now(),
        now=now(),
    )


@router.api_route("/stream", methods=STREAM_METHODS)
async def stream(call: PageCall, league_id: str, invite: str = "") -> Response:
    """The first event is the whole page, and each later one an element that has changed."""
    shown: ProjectorRenderer | None = None

    async def read(_changed_at: float) -> Scene:
        return await projector.fetch(call.runtime, league_id)

    def render(scene: Scene) -> bytes:
        nonlocal shown
        before, shown = shown, projector_for(scene)
        return shown.events_since(before, _invite_link(call, scene.league, invite))

    return QueryStream(call.request, projector_topic(league_id), read, render)
