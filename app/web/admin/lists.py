"""The pages about the whole server: overview, matches, verification and the audit log."""

from fastapi import Request, Response

from app.services.admin import audit, overview, search, sweep
from app.services.admin.inspection import discreet
from app.services.admin.search import Search
from app.services.refusal import no_such_match
from app.web.admin.access import admin_router
from app.web.admin.rendering import admin_page
from app.web.context import core_of
from app.web.pages import redirect

router = admin_router()


@router.get("")
async def show_overview(request: Request, period: str = "day") -> Response:
    found = await overview.overview(core_of(request), period)
    refused = [discreet(each) for each in found.latest_refusals]
    periods = overview.PERIODS
    return admin_page(request, "overview.html", overview=found, refused=refused, periods=periods)


@router.get("/matches")
async def list_matches(
    request: Request,
    q: str = "",
    status: str = "",
    mode: str = "",
    idle: str = "",
    before: str = "",
    done: str = "",
) -> Response:
    wanted = Search(q, status, mode, idle)
    return admin_page(
        request,
        "matches.html",
        search=wanted,
        found=await search.find(core_of(request), wanted, before),
        statuses=(*search.STATUSES, search.DAMAGED),
        modes=search.MODES,
        before=before,
        done=done,
    )


@router.get("/verify")
async def show_verification(request: Request) -> Response:
    core = core_of(request)
    run = await sweep.latest(core)
    damaged = await search.find(core, Search(status=search.DAMAGED))
    running = sweep.is_running(run)
    return admin_page(request, "verify.html", run=run, running=running, damaged=damaged)


@router.post("/verify")
async def verify_all(request: Request) -> Response:
    await sweep.start(core_of(request))
    return redirect(request, "/admin/verify")


@router.get("/audit")
async def show_audit(request: Request, match: str = "", before: str = "") -> Response:
    ids = search.ids_in(match)
    if match and not ids:
        raise no_such_match()
    match_id = ids[0] if ids else ""
    found = await audit.lines(core_of(request), match_id, before)
    return admin_page(request, "audit.html", found=found, match_id=match_id, before=before)
