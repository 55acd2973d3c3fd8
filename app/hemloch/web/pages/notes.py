"""A seat's private notes: a form for the table's sheet, or a page of its own without JavaScript."""

from fastapi import APIRouter, Response

from hemloch.model.notes import NOTES_LENGTH, Notes
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.services.matches import notes
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Number, Text
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import is_htmx, no_store, redirect

router = APIRouter(prefix="/m/{match_id}/notes")


def _form(
    call: PageCall,
    match_id: str,
    shown: Notes,
    error: Refusal | Unavailable | None = None,
    saved: bool = False,
    newer: Notes | None = None,
) -> Response:
    template = "notes/form.html" if is_htmx(call.request) else "notes/page.html"
    context = {"id": match_id, "notes": shown, "saved": saved, "newer": newer}
    return no_store(form_page(call.request, template, error, longest=NOTES_LENGTH, **context))


@router.get("")
async def read_notes(call: PageCall, match_id: str, saved: str = "") -> Response:
    stored = await notes.read(call.runtime, match_id, call.browser)
    return _form(call, match_id, stored, saved=bool(saved))


@router.post("")
async def write_notes(
    call: PageCall, match_id: str, version: Number, text: Text = "", over: Number = 0
) -> Response:
    """`over` is the version of newer notes that the person was shown, and chose to replace."""
    seat = call.runtime, match_id, call.browser
    try:
        stored = await notes.write(*seat, text, over or version, call.client)
    except (Refusal, Unavailable) as error:
        is_stale = isinstance(error, Refusal) and error.why == "stale/notes"
        newer = await notes.read(*seat) if is_stale else None
        return _form(call, match_id, Notes(text, version), error, newer=newer)
    if is_htmx(call.request):
        return _form(call, match_id, stored, saved=True)
    return redirect(call.request, f"/m/{match_id}/notes?saved=1")
