"""The pages about the whole server: overview, matches, verification and the audit log."""

from fastapi import Response

from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.admin import audit, overview, reports, search, verification
from hemloch.services.admin.search import SearchForm
from hemloch.services.doctor import checkup
from hemloch.services.paging import Page
from hemloch.views.admin.inspection import MatchRow, match_row, without_secrets
from hemloch.web.admin.access import admin_router
from hemloch.web.admin.responses import admin_page
from hemloch.web.http.dependencies import AnyCall
from hemloch.web.http.origins import ignored_proxy
from hemloch.web.http.responses import redirect

router = admin_router()


async def _find_matches(runtime: Runtime, wanted: SearchForm, before: str = "") -> Page[MatchRow]:
    found = await search.find(runtime, wanted, before)
    return Page([match_row(*each) for each in found.items], found.older)


@router.get("")
async def show_overview(call: AnyCall, period: str = "day") -> Response:
    found, latest = await overview.overview(call.runtime, period)
    refused = [without_secrets(each) for each in latest]
    shown = {"overview": found, "refused": refused, "period": period}
    open_reports = await reports.count_open(call.runtime)
    checks = await checkup.from_a_server(call.runtime, ignored_proxy(call.request))
    return admin_page(call.request, "overview.html", reports=open_reports, checks=checks, **shown)


@router.get("/matches")
async def list_matches(
    call: AnyCall,
    q: str = "",
    status: str = "",
    mode: str = "",
    idle: str = "",
    before: str = "",
    done: str = "",
) -> Response:
    found = await _find_matches(call.runtime, wanted := SearchForm(q, status, mode, idle), before)
    shown = {"statuses": (*search.STATUSES, search.DAMAGED), "modes": search.MODES, "done": done}
    return admin_page(
        call.request, "matches.html", search=wanted, found=found, before=before, **shown
    )


@router.get("/verify")
async def show_verification(call: AnyCall) -> Response:
    run = await verification.latest(call.runtime)
    damaged = await _find_matches(call.runtime, SearchForm(status=search.DAMAGED))
    running = verification.is_running(run)
    return admin_page(call.request, "verify.html", run=run, running=running, damaged=damaged)


@router.post("/verify")
async def verify_all(call: AnyCall) -> Response:
    await verification.start(call.runtime)
    return redirect(call.request, "/admin/verify")


@router.get("/audit")
async def show_audit(call: AnyCall, match: str = "", before: str = "") -> Response:
    match_id = next(iter(search.ids_in(match)), "")
    if match and not match_id:
        raise Refusal("no-such-match")
    found = await audit.page_of_lines(call.runtime, match_id, before)
    return admin_page(call.request, "audit.html", found=found, match_id=match_id, before=before)
