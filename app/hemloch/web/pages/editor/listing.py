"""The list of one's sets, and starting another."""

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from hemloch.formats.cards import LARGEST_CARD_SET
from hemloch.formats.editor.from_file import open_file, set_draft_of
from hemloch.formats.editor.parts import SetDraft
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.shipped import NEWEST_SET, is_shipped
from hemloch.model.editor.sets import MAX_SETS_PER_OWNER, USER_SET_PREFIX
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.fairness import in_thread
from hemloch.services import cardsets
from hemloch.services.editor import sets
from hemloch.web.http.dependencies import CookieCall, PageCall
from hemloch.web.http.forms import form_text, read_upload
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import page, redirect
from hemloch.web.pages.card_choice import UPLOADED, offered_sets, read_choice
from hemloch.wording.editor import default_set_name

router = APIRouter(prefix="/sets")


async def _page(call: PageCall, error: Refusal | Unavailable | None = None) -> Response:
    mine = await sets.list_own(call.runtime, call.browser)
    offered = await offered_sets(call.runtime)
    shown = {"mine": mine, "offered": offered, "most": MAX_SETS_PER_OWNER}
    return form_page(call.request, "editor/list.html", error, name=call.browser.name, **shown)


@router.get("")
async def list_sets(call: PageCall) -> Response:
    return await _page(call)


@router.post("")
async def create(call: CookieCall) -> Response:
    """A file's mistakes are listed first, since the editor cannot hold every one of them."""
    origin = ""
    try:
        async with call.request.form() as form:
            key, chosen = form_text(form, "key"), form_text(form, "cards") or NEWEST_SET
            if chosen != UPLOADED:
                set_draft, origin = await _copy_of(call, chosen)
            elif uploaded := await _upload_to_edit(form):
                set_draft = uploaded
            elif (choice := await read_choice(call, form)).cards:
                set_draft = set_draft_of(choice.cards)
            else:
                return page(call.request, "cards/check.html", 422, choice=choice)
        edited = chosen == UPLOADED or chosen.startswith(USER_SET_PREFIX)
        made = await sets.create(
            call.runtime, call.browser, set_draft, call.client, key, edited, origin
        )
    except (Refusal, Unavailable) as error:
        return await _page(call, error)
    return redirect(call.request, f"/sets/{made.id}")


async def _copy_of(call: PageCall, chosen: str) -> tuple[SetDraft, str]:
    """The draft, and for a house set, whose copy gets another name, that set's id."""
    if chosen.startswith(USER_SET_PREFIX):
        address = chosen.removeprefix(USER_SET_PREFIX)
        return (await sets.find(call.runtime, address, call.browser)).set_draft, ""
    cards = await cardsets.find(call.runtime, chosen)
    if is_shipped(cards):
        return sets.renamed(set_draft_of(cards), default_set_name()), cards.id
    return set_draft_of(cards), ""


async def _upload_to_edit(form: FormData) -> SetDraft | None:
    if "mend" not in form or not (sent := await read_upload(form, "cards", LARGEST_CARD_SET)):
        return None
    try:
        return await in_thread(sent.read, open_file)
    except BadDocument as bad:
        raise Refusal("bad-cards", mistakes=bad.mistakes) from None
