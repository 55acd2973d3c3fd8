"""One match's page, its stream and its downloads."""

from typing import Annotated

from fastapi import Query, Response

from hemloch.model.credentials import ADMIN
from hemloch.model.match import Match
from hemloch.services.admin import inspection, verification
from hemloch.views.admin import inspection as views
from hemloch.web.admin.access import admin_router
from hemloch.web.admin.responses import admin_page, redirect_to_match
from hemloch.web.http.dependencies import AnyCall
from hemloch.web.http.responses import download
from hemloch.web.http.streams import STREAM_METHODS, MatchStream, event

router = admin_router("/matches/{match_id}")


@router.get("")
async def show_match(
    call: AnyCall,
    match_id: str,
    at: int | None = None,
    viewpoint: Annotated[str, Query(alias="as")] = "",
    done: str = "",
    seizure: str = "",
) -> Response:
    dossier = await inspection.inspect(call.runtime, match_id, call.client, viewpoint)
    seen = views.inspection(dossier, at, bool(seizure))
    asked = {"at": at, "seizure": seizure, "as_": viewpoint}
    return admin_page(call.request, "match.html", seen=seen, asked=asked, done=done)


@router.api_route("/stream", methods=STREAM_METHODS)
async def stream(call: AnyCall, match_id: str) -> Response:
    """Says only that something changed. The page then asks again, so that each look is checked
    against the session and audited."""
    last_sent = ""

    def render(match: Match) -> bytes:
        nonlocal last_sent
        online = call.runtime.presence.online(match.id, match.human_seats)
        before, last_sent = last_sent, " ".join([str(match.rev), *online])
        return event(last_sent, "changed") if last_sent != before else b""

    return MatchStream(call.request, match_id, ADMIN, render)


@router.post("/verify")
async def verify(call: AnyCall, match_id: str) -> Response:
    await verification.verify(call.runtime, match_id)
    return redirect_to_match(call.request, match_id, "verified")


@router.get("/record")
async def download_record(call: AnyCall, match_id: str) -> Response:
    record = await inspection.record(call.runtime, match_id, call.client)
    return download(f"hemloch-{match_id}.json", record)


@router.get("/log")
async def download_log(call: AnyCall, match_id: str) -> Response:
    log = await inspection.stored_log(call.runtime, match_id, call.client)
    return download(f"hemloch-{match_id}-log.json", log)
