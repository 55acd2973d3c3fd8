"""A set's kept versions, and going back to one."""

from fastapi import APIRouter, Response

from hemloch.model.editor.sets import VERSION_PREFIX
from hemloch.model.editor.versions import VERSIONS_KEPT
from hemloch.services.editor import sets, versions
from hemloch.views.editor.balance import why_no_report
from hemloch.views.editor.versions import listed_versions
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.responses import page, redirect

router = APIRouter(prefix="/sets/{set_id}/versions")


@router.get("")
async def show(call: PageCall, set_id: str) -> Response:
    own = await sets.require_own(call.runtime, set_id, call.browser)
    checked, kept = await sets.read(own.set_draft), await versions.of_set(call.runtime, own)
    testable = checked.cards and not why_no_report(checked, not call.runtime.computer.error)
    return page(
        call.request,
        "editor/versions.html",
        id=set_id,
        checked=checked,
        listed=listed_versions(own.set_draft, kept),
        comparable=await versions.playable(kept) if testable else (),
        most=VERSIONS_KEPT,
    )


@router.post("")
async def go_back(call: PageCall, set_id: str, version: Text = "") -> Response:
    await versions.go_back(call.runtime, set_id, call.browser, version, call.client)
    return redirect(call.request, f"/sets/{set_id}/versions#{VERSION_PREFIX}{version}")
