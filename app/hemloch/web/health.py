"""Routes about the server itself."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST

from hemloch.model.credentials import ADMIN
from hemloch.model.refusal import Refusal
from hemloch.runtime import metrics
from hemloch.services.hosting.serving import check_database
from hemloch.web.http.dependencies import TheBearer, TheRuntime

router = APIRouter()


@router.get("/healthz")
async def healthz(runtime: TheRuntime) -> Response:
    await check_database(runtime)
    return Response(b'{"status":"ok"}', media_type="application/json")


@router.get("/uptime")
async def uptime(runtime: TheRuntime) -> Response:
    """What a page counts its clocks down by."""
    return Response(b"%d" % runtime.uptime.estimate(), media_type="application/json")


@router.get("/metrics")
async def prometheus(bearer: TheBearer) -> Response:
    if bearer is not ADMIN:
        raise Refusal("unknown-token")
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)
