"""What a browser needs to install the site, and to subscribe to alerts."""

from fastapi import APIRouter, Response
from starlette.responses import FileResponse, PlainTextResponse

from hemloch.assets import STATIC
from hemloch.model.refusal import Refusal
from hemloch.services.alerts import subscribing
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.origins import origin_of
from hemloch.web.http.problems import problem_of
from hemloch.web.http.responses import render_template

router = APIRouter()


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    return Response(render_template("parts/manifest.html"), media_type="application/manifest+json")


@router.get("/worker.js")
async def worker() -> Response:
    """A service worker can serve only the addresses below its own."""
    return FileResponse(STATIC / "js/worker.js", headers={"Cache-Control": "no-cache"})


@router.get("/alerts/key")
async def public_key(call: AnyCall) -> Response:
    return PlainTextResponse(await subscribing.public_key(call.runtime))


@router.post("/alerts/subscribe")
async def subscribe(
    call: PageCall, endpoint: Text = "", p256dh: Text = "", auth: Text = "", key: Text = ""
) -> Response:
    key = key.replace("+", "-").replace("/", "_").rstrip("=")  # a script has only plain Base64
    origin, keys = origin_of(call.request), (p256dh, auth, key)
    try:
        await subscribing.subscribe(call.runtime, call.browser, call.client, origin, endpoint, keys)
    except Refusal as refusal:
        problem = problem_of(call.request, refusal)
        return PlainTextResponse(problem.detail, problem.status)
    return Response(status_code=204)


@router.post("/alerts/unsubscribe")
async def unsubscribe(call: PageCall) -> Response:
    await subscribing.unsubscribe(call.runtime, call.browser)
    return Response(status_code=204)
