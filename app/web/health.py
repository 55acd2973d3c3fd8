"""Routes for the operator's own tools."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from app.services import metrics
from app.services.match import ADMIN, unknown_token
from app.services.upkeep import check_database
from app.web.context import bearer_of, core_of

router = APIRouter()


@router.get("/healthz")
async def healthz(request: Request) -> Response:
    await check_database(core_of(request))
    return Response(b'{"status":"ok"}', media_type="application/json")


@router.get("/metrics")
async def prometheus(request: Request) -> Response:
    if bearer_of(request) is not ADMIN:
        raise unknown_token()
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)
