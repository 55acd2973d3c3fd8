"""The home page's lists."""

from collections.abc import Collection, Iterable
from typing import Final, NamedTuple

from hemloch.engine import DRAW, SEATS, BySeat, Seat
from hemloch.model.credentials import BOTH, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.log import CloseCause
from hemloch.model.match import Mode, Summary
from hemloch.views.clocks import clock_faces
from hemloch.wording.times import ago, duration, time_control_text
from hemloch.wording.viewer import distinct_names

_NAMED_CAUSES: Final = (CloseCause.DECLINED, CloseCause.CANCELLED)


class RowDetails(NamedTuple):
    """`night` is the Week and its Night, while the match is played. `time_left` has the seats with
    a clock, and `running` the one whose clock runs. `vacations` has until when a seat is on one.
    """

    night: tuple[int, int] | None
    influence: BySeat[int] | None
    league: str | None
    time_left: dict[Seat, int]
    running: Seat | None
    paused: bool
    pause_asked_by: Seat | None
    vacations: dict[Seat, int]


class MatchListItem(NamedTuple):
    """`seat` is the viewer's. `list_status` is a status, `your-turn`, `challenge`, `draw`, `won`,
    `lost`, `declined` or `cancelled`.

    `left` is the time that the viewer has for their move, if that is limited. `named` has the
    seats of named players. Only the viewer's own matches have `details`.
    """

    id: str
    mode: Mode
    names: BySeat[str]
    seat: HeldSeat | None
    list_status: str
    when: str
    time_control: str
    left: str
    named: Collection[Seat]
    rated: bool
    voided: bool
    unrated: bool
    details: RowDetails | None = None


def list_item(
    match: Summary,
    seat: HeldSeat | None,
    now: int,
    uptime: int = 0,
    cause: CloseCause | None = None,
) -> MatchListItem:
    list_status: str = match.status
    if match.to_act and seat in (match.to_act, BOTH):
        list_status = "your-turn"
    elif match.status == Status.WAITING and seat == "blue":
        list_status = "challenge"
    elif match.result and (match.result.winner == DRAW or seat != BOTH):
        list_status = {DRAW: "draw", seat: "won"}.get(match.result.winner, "lost")
    elif not match.is_open and not match.result:
        list_status = cause if cause and cause in _NAMED_CAUSES else Status.CLOSED
    since = match.created_at if not seat and list_status == Status.WAITING else match.updated_at
    time_control = time_control_text(match.clock.pace) if match.clock else ""
    due = match.deadline if list_status == "your-turn" else None
    left = "" if due is None else duration(due - max(uptime, match.since))
    names = distinct_names(BySeat(match.orange, match.blue or match.challenged or ""))
    return MatchListItem(
        match.id,
        match.mode,
        names,
        seat,
        list_status,
        ago(now - since),
        time_control,
        left,
        match.named_players,
        match.rated,
        match.voided,
        match.unrated,
    )


def own_list_items(
    seats: Iterable[tuple[Summary, HeldSeat, int, CloseCause | None, str | None]],
    now: int,
    uptime: int,
) -> list[MatchListItem]:
    return [
        list_item(match, seat, now, uptime, cause)._replace(
            details=_details(match, seat, league, uptime)
        )
        for match, seat, _place, cause, league in seats
    ]


def influence_in(match: Summary, seat: HeldSeat) -> BySeat[int] | None:
    """Both scores, as that seat's table shows them."""
    if final := match.result and match.result.influence:
        return BySeat(final.orange.total, final.blue.total)
    sees = [it for it in SEATS if it == seat or not match.is_open]
    return match.scoreline.influence(sees) if match.scoreline else None


def time_left_in(match: Summary, uptime: int) -> BySeat[int] | None:
    clock = match.clock_at(uptime) if match.to_act else None
    return BySeat(clock.orange, clock.blue) if clock else None


def _details(match: Summary, seat: HeldSeat, league: str | None, uptime: int) -> RowDetails:
    line, faces = match.scoreline, clock_faces(match, uptime) if match.to_act else ()
    return RowDetails(
        (line.week, line.night) if line and match.to_act else None,
        influence_in(match, seat) if match.status != Status.CLOSED else None,
        league,
        {it.seat: it.left for it in faces},
        match.ticking_seat,
        match.paused,
        match.pause_asked_by,
        match.on_vacation,
    )
