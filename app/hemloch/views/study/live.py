"""What a player who looks back at a running match must not miss: their turn, clock and offers."""

from typing import NamedTuple

from hemloch.engine import rival_of
from hemloch.model.credentials import BOTH, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.model.offers import OfferKind
from hemloch.views.clocks import ClockFace, clock_faces, resumes_at


class LiveView(NamedTuple):
    """`asked` is what the rival asks of the viewer, and the rival's name."""

    id: str
    seq: int
    over: bool
    your_turn: bool
    clocks: list[ClockFace]
    asked: tuple[OfferKind, str] | None
    resumes_at: int | None


def live_view(match: Match, own_seat: HeldSeat | None, uptime: int) -> LiveView:
    over = match.status != Status.PLAYING
    clocks = [it for it in clock_faces(match, uptime) if own_seat in (it.seat, BOTH)]
    your_turn, offer, asked = not over and own_seat == match.play.to_act, match.offer, None
    if offer and not (over or offer.declined) and own_seat == rival_of(offer.seat):
        asked = offer.kind, match.names[offer.seat]
    resumes = resumes_at(match, uptime) if clocks else None
    return LiveView(match.id, match.seq, over, your_turn, clocks, asked, resumes)
