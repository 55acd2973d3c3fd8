"""A set compared with another. Only its owner sees this, since it tells of other versions."""

from fastapi import APIRouter, Response

from hemloch.formats.shipped import NEWEST_SET
from hemloch.model.editor.balance_runs import MATCHES_PER_RUN, RunStatus
from hemloch.model.editor.sets import USER_SET_PREFIX
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.services.editor import comparisons, sets, versions
from hemloch.views.comparison import comparison_view
from hemloch.views.editor.balance import why_no_report
from hemloch.views.editor.versions import baseline_title, default_choice, listed_versions
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import redirect
from hemloch.web.pages.card_choice import offered_sets
from hemloch.wording.language import card_name

router = APIRouter(prefix="/sets/{set_id}/compare")


async def _page(
    call: PageCall, set_id: str, link: str = "", error: Refusal | Unavailable | None = None
) -> Response:
    own = await sets.require_own(call.runtime, set_id, call.browser)
    checked, run = await sets.read(own.set_draft), await comparisons.latest(call.runtime, own)
    kept = await versions.of_set(call.runtime, own)
    listed, playable = listed_versions(own.set_draft, kept), await versions.playable(kept)
    earlier = [it for it in listed if not it.is_present and it.version.id in playable]
    mine = await sets.list_own(call.runtime, call.browser)
    others = await offered_sets(call.runtime) | {
        USER_SET_PREFIX + it.id: card_name(it.name)
        for it in mine
        if it.id != set_id and not it.mistakes
    }
    chosen = default_choice(earlier)
    if run and run.is_current_for(checked.cards):
        known = run.baseline.choice in (*others, *(it.choice for it in earlier))
        chosen = run.baseline.choice if known else chosen
    return form_page(
        call.request,
        "editor/comparison.html",
        error,
        id=set_id,
        checked=checked,
        declined=why_no_report(checked, not call.runtime.computer.error),
        earlier=earlier,
        can_go_back=not all(it.is_present for it in listed),
        others=others,
        chosen=chosen,
        link=link,
        run=run,
        baseline=baseline_title(run.baseline) if run else "",
        view=comparison_view(run.spec, run.tally) if run and run.status == RunStatus.DONE else None,
        total=MATCHES_PER_RUN,
    )


@router.get("")
async def show(call: PageCall, set_id: str) -> Response:
    return await _page(call, set_id)


@router.post("")
async def begin(
    call: PageCall, set_id: str, against: Text = NEWEST_SET, link: Text = ""
) -> Response:
    try:
        choice = USER_SET_PREFIX + sets.address_in(link) if link else against
        await comparisons.begin(call.runtime, set_id, call.browser, choice, call.client)
    except (Refusal, Unavailable) as error:
        return await _page(call, set_id, link, error)
    return redirect(call.request, f"/sets/{set_id}/compare")
