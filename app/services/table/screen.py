"""The table of a stored match, as one browser sees it."""

from msgspec import Struct

from app.engine import IllegalStep
from app.services.hints import offers_hints
from app.services.match import BOTH, Match
from app.services.moves import STEPS_IN_A_MOVE
from app.services.table.page import Draft, TableView, table_view
from app.services.table.viewer import Viewer


class Screen(Struct, frozen=True):
    """`held` is the browser's seat, `both` in hot-seat, or None. `turn` is `yours`, `theirs` or
    `none`. `curtain` is `drawn` or `open` over a hot-seat player's secrets, and else empty."""

    id: str
    seq: int
    status: str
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
    seat = match.row.to_act or "orange"
    return Viewer.of(match.names, seat, match.sees(seat if show else None), shared=True)


def screen(
    match: Match,
    held: str | None,
    draft: Draft | None = None,
    show: bool = False,
    message: str = "",
) -> Screen:
    """A draft is kept as far as it is legal, and the reason for the rest becomes the message."""
    play, viewer = match.playthrough(), viewer_of(match, held, show)
    draft, refused = draft or Draft(), False
    try:
        view = table_view(
            play, viewer, Draft(draft.steps[:STEPS_IN_A_MOVE], draft.held), match.result
        )
    except IllegalStep as illegal:
        view = table_view(play, viewer, Draft(draft.steps[: illegal.index]))
        message, refused = illegal.reason, True
    playing = match.status == "playing"
    turn = "yours" if view.move else "theirs" if playing and held else "none"
    curtain = ("open" if show else "drawn") if playing and held == BOTH else ""
    hints = turn == "yours" and offers_hints(match)
    return Screen(
        match.id, match.seq, match.status, held, turn, curtain, hints, view, message, refused
    )
