"""A set's balance report."""

from fastapi import APIRouter, Response

from hemloch.model.editor.balance_runs import MATCHES_PER_RUN
from hemloch.services.editor import balance_runs, sets
from hemloch.views.editor.balance import report, why_no_report
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.responses import page, redirect

router = APIRouter(prefix="/sets/{set_id}/balance")


@router.get("")
async def show(call: PageCall, set_id: str) -> Response:
    user_set = await sets.find(call.runtime, set_id, call.browser)
    checked = await sets.read(user_set.set_draft)
    run = await balance_runs.report(call.runtime, user_set.id)
    own = user_set.is_owned_by(call.browser)
    if run and not own and run.cards != checked.cards:
        run = None  # a link shows the set as it is, and nothing of how it was
    return page(
        call.request,
        "editor/balance.html",
        id=user_set.address_for(call.browser),
        checked=checked,
        own=own,
        declined=why_no_report(checked, not call.runtime.computer.error),
        run=run,
        report=report(run) if run and run.played else None,
        total=MATCHES_PER_RUN,
    )


@router.post("")
async def begin(call: PageCall, set_id: str) -> Response:
    await balance_runs.begin(call.runtime, set_id, call.browser, call.client)
    return redirect(call.request, f"/sets/{set_id}/balance")
