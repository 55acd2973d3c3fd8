"""The table of a stored match, as one browser sees it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import SEATS, BadStep, Playthrough, result
from hemloch.engine.events import reveals_cohort
from hemloch.model.credentials import BOTH, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.model.moves import MAX_STEPS_PER_MOVE
from hemloch.model.names import is_deleted
from hemloch.views.clocks import clock_faces
from hemloch.views.table.drafts import DraftTree
from hemloch.views.table.form import FormView, Position, form_view
from hemloch.views.table.regions import Region
from hemloch.views.table.table import NO_DRAFT, Draft, TableBuilder, TableView
from hemloch.wording.steps import fault_text
from hemloch.wording.viewer import Viewer


class MatchToolsRegion(Region, frozen=True):
    """A stored match's own buttons. In hot-seat, `curtain` is `drawn` while the Cohort and Agenda
    are hidden and `open` after Show cards. `finished` is the match's address once it is.
    """

    curtain: str = ""
    hints: bool = False
    finished: str = ""
    reviewable: bool = False
    learn: bool = False
    rematch: bool = False
    next_level: str = ""
    league: str | None = None


class MatchScreen(Struct, frozen=True):
    """`refused` says that the end of the draft was not legal."""

    form: FormView
    refused: bool = False


def viewer_of(match: Match, own_seat: HeldSeat | None, show: bool = False) -> Viewer:
    """On a shared screen the seat to act sits near, and its secrets show only on request."""
    if own_seat is None or own_seat in SEATS:
        return Viewer.of(match.names, own_seat, match.visible_seats(own_seat), level=match.level)
    seat = match.to_act or "orange"
    return Viewer.of(match.names, seat, match.visible_seats(seat if show else None), shared=True)


class MatchTable:
    """One browser's table at the match's present position, for any draft.

    With `uptime` the clocks show the time left then, rather than at the last entry.
    """

    def __init__(
        self, match: Match, own_seat: HeldSeat | None, show: bool = False, uptime: int | None = None
    ) -> None:
        self.viewer = viewer = viewer_of(match, own_seat, show)
        play, playing = match.play, match.status == Status.PLAYING
        ending, clocks = result(play.state, match.forfeit), clock_faces(match, uptime)
        self._builder = TableBuilder(play, viewer, ending, match.takebacks, match.timings, clocks)
        self.id, self.timed = match.id, bool(clocks)
        self._address = address = f"/m/{match.id}"
        acts, by_hand = not ending and play.to_act == viewer.seat, play.state.setup.cards.by_hand
        self.position = Position(
            seq=match.seq,
            seat=own_seat or "",
            status=match.status,
            turn="yours" if acts else "theirs" if playing and own_seat else "none",
            can_take_back=match.takeback_point(own_seat) is not None,
        )
        self.curtain = ("open" if show else "drawn") if playing and own_seat == BOTH else ""
        self._fields = ("seq", str(match.seq)), *[("show", "1")] * (self.curtain == "open")
        if match.status == Status.FINISHED:
            self._tools = MatchToolsRegion(
                id="page-tools",
                finished=address,
                reviewable=not by_hand,
                learn=bool(own_seat) and not by_hand,
                rematch=bool(own_seat) and not any(is_deleted(match, seat) for seat in SEATS),
                next_level=match.level_earned if own_seat else "",
                league=match.league,
            )
        else:
            hints = acts and match.has_hints and not by_hand
            self._tools = MatchToolsRegion("page-tools", self.curtain, hints)

    def screen(self, draft: Draft = NO_DRAFT, message: str = "") -> MatchScreen:
        """A draft is kept as far as it is legal. The reason for the rest becomes the message."""
        try:
            return MatchScreen(self._form(self._view(draft), message))
        except BadStep as bad:
            view = self._view(Draft(draft.steps[: bad.index]))
            return MatchScreen(self._form(view, fault_text(bad.fault)), refused=True)

    @cached_property
    def opening(self) -> FormView:
        """With no pick made."""
        return self.screen().form

    def previews(self, drafts: Iterable[Draft]) -> Iterator[FormView | None]:
        """None for a draft that is illegal, or must wait until it is picked."""
        tried = DraftTree(self._builder.play)
        for draft in drafts:
            try:
                view = self._view(draft, tried)
                secret = self.curtain == "drawn" and self._leads_to_deploy(tried.after(draft.steps))
            except BadStep:
                yield None
            else:
                yield self._form(view) if view.move and not secret else None

    def _view(self, draft: Draft, tried: DraftTree | None = None) -> TableView:
        bounded = replace(draft, steps=draft.steps[:MAX_STEPS_PER_MOVE])
        return self._builder.view(bounded, "", tried)

    def _form(self, view: TableView, message: str = "") -> FormView:
        address, fields = self._address, self._fields
        return form_view(
            view, self.position, address, f"{address}/move", fields, self._tools, message
        )

    def _leads_to_deploy(self, after: Playthrough) -> bool:
        """Whether a draft reaches a deploy, which would reveal a hidden hot-seat Cohort."""
        happened = [it for events in after.events[len(self._builder.play.steps) :] for it in events]
        return any(map(reveals_cohort, happened)) or after.state.task.do == "deploy"
