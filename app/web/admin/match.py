"""One match's page, its stream and its downloads."""

from typing import Annotated

import msgspec
from fastapi import Query, Request, Response

from app.services.admin import inspection, sweep
from app.services.admin.actions import human_seats
from app.services.match import ADMIN, Match
from app.web.admin.access import admin_router
from app.web.admin.rendering import address, admin_page
from app.web.context import client_of, core_of
from app.web.pages import redirect
from app.web.streams import MatchStream, event

router = admin_router()


def back_to(request: Request, match_id: str, done: str) -> Response:
    return redirect(request, address(f"/admin/matches/{match_id}", done=done))


@router.get("/matches/{match_id}")
async def show_match(
    request: Request,
    match_id: str,
    at: int | None = None,
    eyes: Annotated[str, Query(alias="as")] = "",
    done: str = "",
) -> Response:
    core, client = core_of(request), client_of(request)
    seen = await inspection.inspect(core, match_id.lower(), client, eyes, at)
    return admin_page(request, "match.html", seen=seen, asked={"at": at, "as_": eyes}, done=done)


@router.get("/matches/{match_id}/stream")
async def follow(request: Request, match_id: str) -> Response:
    """Says only that something changed. The page then asks again, so that each look is checked
    against the session and audited."""
    presence, told = core_of(request).presence, ""

    def render(match: Match) -> bytes:
        nonlocal told
        online = [seat for seat in human_seats(match) if presence.online(match.id, seat)]
        before, told = told, " ".join([str(match.row.rev), *online])
        return event(told, "changed") if told != before else b""

    return MatchStream(request, match_id, ADMIN, render)


@router.post("/matches/{match_id}/verify")
async def verify(request: Request, match_id: str) -> Response:
    match, _ = await sweep.verify(core_of(request), match_id)
    return back_to(request, match.id, "verified")


@router.get("/matches/{match_id}/record")
async def download_record(request: Request, match_id: str) -> Response:
    record = await inspection.record(core_of(request), match_id, client_of(request))
    return _download(record, f"hemloch-{match_id}.json")


@router.get("/matches/{match_id}/log")
async def download_log(request: Request, match_id: str) -> Response:
    log = await inspection.stored_log(core_of(request), match_id, client_of(request))
    return _download(log, f"hemloch-{match_id}-log.json")


def _download(data: object, name: str) -> Response:
    body = msgspec.json.format(msgspec.json.encode(data)) + b"\n"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, headers=headers, media_type="application/json")
