"""Replays of finished matches and of uploaded records."""

import json
from functools import lru_cache
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from starlette.concurrency import run_in_threadpool

from app.formats.packed import pack, unpack
from app.formats.records import LARGEST_RECORD, Record, RecordError, read_record, record_data
from app.services import replays
from app.services.refusal import Refusal
from app.web.context import browser_of, client_of, core_of
from app.web.pages import page, redirect
from app.web.uploads import document

Seat = Literal["orange", "blue"]
At = Annotated[int, Form()]
Key = Annotated[str, Form()]

router = APIRouter()


@router.get("/m/{match_id}/replay")
async def of_match(
    request: Request, match_id: str, at: int | None = None, near: Seat | None = None
) -> Response:
    match = await core_of(request).fetch(match_id)
    seat = near or ("blue" if match.held_by(browser_of(request)) == "blue" else "orange")
    shown = replays.position(replays.record_of(match), at, seat)
    home = f"/m/{match.id}"
    links = {"base": f"{home}/replay", "record": f"{home}/record", "match": home}
    if match.status == "finished":
        links["review"] = f"{home}/review"
    return page(request, "replay/replay.html", shown=shown, links=links, near=near)


@router.get("/m/{match_id}/record")
async def download_match(request: Request, match_id: str) -> Response:
    match = await core_of(request).fetch(match_id)
    return _download(replays.record_of(match), f"hemloch-{match.id}.json")


@router.post("/m/{match_id}/replay/play")
async def play_on_match(request: Request, match_id: str, at: At, key: Key = "") -> Response:
    match = await core_of(request).fetch(match_id)
    return await _play_on(request, replays.record_of(match), at, key)


@router.get("/replay")
async def upload_form(request: Request) -> Response:
    return page(request, "replay/open.html", text="", mistakes=())


@router.post("/replay")
async def upload(request: Request) -> Response:
    async with request.form() as form:
        sent = await document(form, "record", LARGEST_RECORD)
    try:
        if sent is None:
            raise RecordError("Choose a file, or paste a record.")
        packed = await run_in_threadpool(lambda: pack(read_record(sent.raw)))
    except RecordError as error:
        text, mistakes = sent.text if sent else "", str(error).split("\n")
        return page(request, "replay/open.html", 422, text=text, mistakes=mistakes)
    return redirect(request, f"/replay/{packed}")


@router.get("/replay/{packed}")
async def of_upload(
    request: Request, packed: str, at: int | None = None, near: Seat | None = None
) -> Response:
    shown = replays.position(await run_in_threadpool(_unpacked, packed), at, near or "orange")
    links = {"base": f"/replay/{packed}", "record": f"/replay/{packed}/record"}
    return page(request, "replay/replay.html", shown=shown, links=links, near=near)


@router.get("/replay/{packed}/record")
async def download_upload(packed: str) -> Response:
    return _download(await run_in_threadpool(_unpacked, packed), "hemloch-record.json")


@router.post("/replay/{packed}/play")
async def play_on_upload(request: Request, packed: str, at: At, key: Key = "") -> Response:
    return await _play_on(request, await run_in_threadpool(_unpacked, packed), at, key)


@lru_cache(maxsize=32)
def _unpacked(packed: str) -> Record:
    try:
        return unpack(packed)
    except RecordError as error:
        raise Refusal(404, "no-such-replay", str(error)) from None


def _download(record: Record, name: str) -> Response:
    data = record_data(record.play, record.resigned, record.names)
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type="application/json", headers=headers)


async def _play_on(request: Request, record: Record, at: int, key: str) -> Response:
    core, client, browser = core_of(request), client_of(request), browser_of(request)
    match = await replays.play_on(core, record, at, client, browser, key)
    return redirect(request, f"/m/{match.id}")
