"""The coach on the pages: Review, and the Hint that the table asks for."""

from typing import cast, get_args

from fastapi import APIRouter, Request, Response

from app.engine import SEATS
from app.services.computer import Computer
from app.services.hints import Hint
from app.services.match import Match
from app.services.refusal import Refusal
from app.services.review_view import Show, first_to_study, review_view, study
from app.services.table import Viewer
from app.web.context import browser_of, client_of, core_of
from app.web.pages import page

router = APIRouter()


def _computer_of(request: Request) -> Computer:
    computer: Computer = request.scope["state"]["computer"]
    return computer


async def hint_for(request: Request, match: Match, seq: int) -> Hint:
    hints = _computer_of(request).hints
    return await hints.hint(match, browser_of(request), seq, client_of(request))


@router.get("/m/{match_id}/review")
async def review(request: Request, match_id: str, move: str = "", show: str = "better") -> Response:
    match = await core_of(request).fetch(match_id)
    found = await _computer_of(request).reviews.review(match, client_of(request))
    if move and move not in map(str, range(1, found.total + 1)):
        raise Refusal(404, "no-such-move", "This match has no move with that number.")
    if show not in get_args(Show):
        raise Refusal(404, "no-such-move", "A move is shown as before, played or better.")
    held = match.held_by(browser_of(request))
    play, viewer = (
        match.playthrough(),
        Viewer.of(match.names, held if held in SEATS else None, SEATS),
    )
    view, studied = review_view(play, found, viewer), None
    if view.complete and view.moves:
        chosen = view.moves[int(move) - 1] if move else first_to_study(view, viewer)
        studied = study(play, chosen, cast(Show, show), viewer)
    return page(
        request,
        "coach/review.html",
        match_id=match.id,
        result=match.result,
        viewer=viewer,
        review=view,
        study=studied,
    )
