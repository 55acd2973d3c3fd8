"""Progress: one's own results, and the Influence that one's moves lose."""

from typing import Final

from fastapi import APIRouter, Response

from hemloch.model.estimates import FEWEST_FOR_INTERVAL
from hemloch.runtime.fairness import in_thread_if
from hemloch.services.players.progress import past_matches
from hemloch.text import whole_number
from hemloch.views.progress.losses import FEWEST_FOR_TREND, RECENT
from hemloch.views.progress.page import FEWEST_MOVES, SPANS, progress_page
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.responses import no_store, page
from hemloch.web.pages.streaks import streak_days

_MATCHES_PER_SLICE: Final = 200
_FEWEST: Final = {"moves": FEWEST_MOVES, "range": FEWEST_FOR_INTERVAL, "trend": FEWEST_FOR_TREND}

router = APIRouter()


@router.get("/me/progress")
async def progress(call: PageCall, latest: str = "") -> Response:
    """Any `latest` that the page does not offer shows all the matches."""
    span = number if (number := whole_number(latest)) in SPANS else None
    found = await past_matches(call.runtime, call.browser.owner)
    response = page(
        call.request,
        "players/progress.html",
        name=call.browser.name,
        progress=await in_thread_if(len(found) > _MATCHES_PER_SLICE, progress_page, found, span),
        latest=span,
        streak=await streak_days(call),
        fewest=_FEWEST,
        recent=RECENT,
    )
    return no_store(response)
