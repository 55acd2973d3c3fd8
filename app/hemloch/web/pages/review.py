"""Review: the coach's verdict on a match that is over."""

from typing import cast, get_args

from fastapi import APIRouter, Response

from hemloch.engine import SEATS
from hemloch.model.refusal import Refusal
from hemloch.services.computer import reviews
from hemloch.text import whole_number
from hemloch.views.review import Show, first_to_study, review_view, study
from hemloch.web.http.dependencies import PageCall, PlayableMatch
from hemloch.web.http.responses import is_htmx, page, redirect
from hemloch.wording.endings import review_text
from hemloch.wording.viewer import Viewer

router = APIRouter()


@router.get("/m/{match_id}/review")
async def review(
    call: PageCall, match: PlayableMatch, move: str = "", show: str = "better"
) -> Response:
    found = await reviews.review(call.runtime, match, call.client)
    # The page that waited for the review has another layout, so it is loaded afresh.
    if found.complete and is_htmx(call.request):
        return redirect(call.request, call.request.url.path)
    number = whole_number(move, 1, found.total)
    if (move and not number) or show not in get_args(Show):
        raise Refusal("no-such-move" if move and not number else "no-such-move/show")
    own_seat = match.seat_held_by(call.browser)
    near = own_seat if own_seat in SEATS else None
    viewer = Viewer.of(match.names, near, SEATS, level=match.level)
    view, studied = review_view(match.play, found, viewer), None
    if view.complete and view.moves:
        chosen = view.moves[number - 1] if number else first_to_study(view, viewer)
        studied = study(match.play, chosen, cast(Show, show), viewer)
    ending = review_text(match.result, match.play.state, viewer)
    about = {"id": match.id, "result": match.result, "ending": ending}
    return page(
        call.request, "review/review.html", viewer=viewer, review=view, study=studied, **about
    )
