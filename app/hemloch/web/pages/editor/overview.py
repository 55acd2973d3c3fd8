"""One set: its owner's overview, or what its link shows; its file; deleting it."""

from fastapi import APIRouter, Response

from hemloch.formats.editor import parts
from hemloch.formats.editor.to_file import file_data
from hemloch.formats.toml_writer import card_set_text
from hemloch.services.editor import balance_runs, sets
from hemloch.views.editor.balance import why_no_report
from hemloch.views.editor.overview import next_to_enter, tiles
from hemloch.web.http.cookies import remembered_name
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.responses import download, page, redirect
from hemloch.web.pages.levels import remembered_level

router = APIRouter(prefix="/sets/{set_id}")


@router.get("")
async def show(call: PageCall, set_id: str) -> Response:
    user_set = await sets.find(call.runtime, set_id, call.browser)
    if (address := user_set.address_for(call.browser)) != set_id:
        return redirect(call.request, f"/sets/{address}")  # its owner has opened its link
    checked = await sets.read(user_set.set_draft)
    run = await balance_runs.report(call.runtime, user_set.id)
    shown = tiles(user_set.set_draft, checked)
    return page(
        call.request,
        "editor/overview.html" if user_set.is_owned_by(call.browser) else "editor/shared.html",
        id=set_id,
        checked=checked,
        parts=parts,
        tiles=shown,
        onward=next_to_enter(shown),
        reported=bool(run and run.is_current_for(checked.cards)),
        declined=why_no_report(checked, not call.runtime.computer.error),
        player=remembered_name(call.request),
        level=remembered_level(call.request),
    )


@router.get("/download")
async def file(call: PageCall, set_id: str) -> Response:
    data = file_data((await sets.find(call.runtime, set_id, call.browser)).set_draft)
    return download(f"{data['id']}.toml", card_set_text(data), "application/toml")


@router.get("/delete")
async def ask_to_delete(call: PageCall, set_id: str) -> Response:
    user_set = await sets.require_own(call.runtime, set_id, call.browser)
    checked = await sets.read(user_set.set_draft)
    return page(call.request, "editor/delete.html", id=set_id, checked=checked)


@router.post("/delete")
async def delete(call: PageCall, set_id: str) -> Response:
    await sets.delete(call.runtime, set_id, call.browser)
    return redirect(call.request, "/sets")
