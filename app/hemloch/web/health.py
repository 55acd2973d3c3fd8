"""Routes about the server itself."""

import msgspec
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from hemloch.model.credentials import ADMIN
from hemloch.model.hosting import ProbeAnswer
from hemloch.model.refusal import Refusal
from hemloch.runtime import metrics
from hemloch.services.doctor import checkup
from hemloch.services.doctor.address import PROBE_PATH, STREAM_PATH, TOKEN_HEADER
from hemloch.services.hosting.serving import check_database
from hemloch.web.http.dependencies import AnyCall, bearer_of
from hemloch.web.http.origins import ignored_proxy
from hemloch.web.http.streams import EventStream, event

router = APIRouter()


@router.get("/healthz")
async def healthz(call: AnyCall) -> Response:
    await check_database(call.runtime)
    return Response(b'{"status":"ok"}', media_type="application/json")


@router.get(PROBE_PATH)
async def probe(call: AnyCall) -> Response:
    """Tells the doctor how its request arrived."""
    request, answer = call.request, ProbeAnswer(is_ours=False)
    if await checkup.is_our_token(call.runtime, request.headers.get(TOKEN_HEADER, "")):
        answer = ProbeAnswer(True, "x-forwarded-for" in request.headers, ignored_proxy(request))
    return Response(msgspec.json.encode(answer), media_type="application/json")


@router.post(STREAM_PATH)
async def probe_stream(request: Request) -> Response:
    """One event, on a stream that stays open, which a buffering proxy would hold back."""
    return EventStream(request, ("doctor", ""), lambda: event("ok"))


@router.get("/uptime")
async def uptime(call: AnyCall) -> Response:
    """What a page counts its clocks down by."""
    return Response(b"%d" % call.runtime.uptime.estimate(), media_type="application/json")


@router.get("/metrics")
async def prometheus(request: Request) -> Response:
    if await bearer_of(request) is not ADMIN:
        raise Refusal("unknown-token")
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)
