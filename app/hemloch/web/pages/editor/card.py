"""The page for one card of a set. static/js/editor.js sends its form as it is typed."""

from typing import Final

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData
from starlette.responses import PlainTextResponse

from hemloch.formats.editor.checking import CheckedSet
from hemloch.formats.editor.editing import Edit, conflicting_groups
from hemloch.formats.editor.parts import GRID_SIDE, PARTS, Part, in_group
from hemloch.formats.fields import LONGEST_NAME
from hemloch.formats.vocabulary import LONGEST_TEXT
from hemloch.model.editor.sets import EditId, UserSet
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.services.editor import sets
from hemloch.text import tidy, whole_number
from hemloch.views.editor.form import part_form
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import form_text
from hemloch.web.http.problems import problem_of
from hemloch.web.http.responses import is_htmx, page, redirect
from hemloch.wording.editor import effect_choices, untranslated_name

_MOST_FIELDS: Final = 200
_LONGEST_WRITER: Final = 20
_LATEST_TIME: Final = 10**14

router = APIRouter(prefix="/sets/{set_id}/cards/{slug}")


def _part(slug: str) -> Part:
    if slug not in PARTS:
        raise Refusal("no-such-part")
    return PARTS[slug]


def _page(
    request: Request, user_set: UserSet, checked: CheckedSet, part: Part, **more: object
) -> Response:
    return page(
        request,
        "editor/card.html",
        id=user_set.id,
        checked=checked,
        form=part_form(user_set.set_draft, checked, part),
        parts=len(PARTS),
        verbs=effect_choices(),
        most={"name": LONGEST_NAME, "text": LONGEST_TEXT, "side": GRID_SIDE},
        **more,
    )


@router.get("")
async def show(call: PageCall, set_id: str, slug: str) -> Response:
    part, user_set = _part(slug), await sets.find(call.runtime, set_id, call.browser)
    if not user_set.is_owned_by(call.browser):
        return redirect(call.request, f"/sets/{set_id}")
    saved = "saved" in call.request.query_params
    checked = await sets.read(user_set.set_draft)
    return _page(call.request, user_set, checked, part, saved=saved, overtaken=())


@router.post("")
async def save(call: PageCall, set_id: str, slug: str) -> Response:
    part = _part(slug)
    async with call.request.form(max_files=0, max_fields=_MOST_FIELDS) as form:
        edit, then = _edit(part, form), form_text(form, "then")
        edit_id = _edit_id(edit, form)
    try:
        user_set, checked = await sets.edit(
            call.runtime, set_id, call.browser, edit, edit_id, call.client
        )
    except Refusal as refusal:
        if not is_htmx(call.request):
            raise
        problem = problem_of(call.request, refusal)
        return PlainTextResponse(problem.detail, problem.status)
    if is_htmx(call.request):
        late = conflicting_groups(user_set.set_draft, edit)
        return _page(call.request, user_set, checked, part, saved=True, overtaken=late)
    if then == "all":
        return redirect(call.request, f"/sets/{set_id}#{slug}")
    onward = then if then in PARTS else f"{slug}?saved=1"
    return redirect(call.request, f"/sets/{set_id}/cards/{onward}")


def _edit(part: Part, form: FormData) -> Edit:
    def every(name: str) -> list[str]:
        return [str(it) for it in form.getlist(name) if it]

    def places(name: str) -> list[int]:
        return [number for it in every(name) if (number := whole_number(it)) is not None]

    names = [name for name in form if any(in_group(name, group) for group in part.groups)]
    fields = {name: " ".join(every(name)) for name in names}
    if "name" in fields:
        fields["name"] = untranslated_name(fields["name"])
    writer = tidy(form_text(form, "writer")[:_LONGEST_WRITER])
    rearranged = places("remove"), places("raise")
    return Edit(part, fields, every("seen"), *rearranged, writer, _edit_times(part, form))


def _edit_times(part: Part, form: FormData) -> dict[str, int]:
    """When each group was edited. A device's clock may be wrong, so only the edit's age is used."""

    def time(name: str) -> int | None:
        return whole_number(form_text(form, name), 1, _LATEST_TIME)

    sent, made = time("sent"), time("made")
    if not (sent and made):
        return {}
    return {it: now() - max(sent - (time(f"made.{it}") or made), 0) for it in part.groups}


def _edit_id(edit: Edit, form: FormData) -> EditId | None:
    number = whole_number(form_text(form, "edits"), 1, 10**9)
    return EditId(edit.writer, number) if edit.writer and number else None
