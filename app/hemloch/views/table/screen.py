"""The table of a stored match, as one browser sees it."""

from msgspec import Struct

from hemloch.engine import BadStep, result
from hemloch.model.credentials import BOTH
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.model.moves import STEPS_IN_A_MOVE
from hemloch.views.table.table import NO_DRAFT, Draft, TableView, table_view
from hemloch.wording.steps import fault_text
from hemloch.wording.viewer import Viewer


class Screen(Struct, frozen=True):
    """`held` is the browser's seat, `both` in hot-seat, or None. `turn` is `yours`, `theirs` or
    `none`. `curtain` is `drawn` or `open` over a hot-seat player's secrets, and else empty."""

    id: str
    seq: int
    status: Status
    held: str | None
    turn: str
    curtain: str
    hints: bool
    view: TableView
    message: str
    refused: bool


def viewer_of(match: Match, held: str | None, show: bool = False) -> Viewer:
    """On a shared screen the seat to act sits near, and its secrets show only on request."""
    if held != BOTH:
        return Viewer.of(match.names, held, match.sees(held))
    seat = match.to_act or "orange"
    return Viewer.of(match.names, seat, match.sees(seat if show else None), shared=True)


def screen(
    match: Match, held: str | None, draft: Draft = NO_DRAFT, show: bool = False, message: str = ""
) -> Screen:
    """A draft is kept as far as it is legal, and the reason for the rest becomes the message."""
    play, viewer, refused = match.play, viewer_of(match, held, show), False
    try:
        tried = Draft(draft.steps[:STEPS_IN_A_MOVE], draft.held)
        view = table_view(play, viewer, tried, result(play.state, match.forfeit), match.takebacks)
    except BadStep as bad:
        view = table_view(play, viewer, Draft(draft.steps[: bad.index]), None, match.takebacks)
        message, refused = fault_text(bad.fault), True
    playing = match.status == Status.PLAYING
    turn = "yours" if view.move else "theirs" if playing and held else "none"
    curtain = ("open" if show else "drawn") if playing and held == BOTH else ""
    hints = turn == "yours" and match.has_hints
    return Screen(
        match.id, match.seq, match.status, held, turn, curtain, hints, view, message, refused
    )
