"""What a player who looks back at a running match must not miss: their turn and their clock."""

from typing import NamedTuple

from hemloch.model.credentials import BOTH, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.views.clocks import ClockFace, clock_faces


class LiveView(NamedTuple):
    id: str
    seq: int
    over: bool
    your_turn: bool
    clocks: list[ClockFace]


def live_view(match: Match, own_seat: HeldSeat | None, uptime: int) -> LiveView:
    over = match.status != Status.PLAYING
    clocks = [it for it in clock_faces(match, uptime) if own_seat in (it.seat, BOTH)]
    return LiveView(match.id, match.seq, over, not over and own_seat == match.play.to_act, clocks)
