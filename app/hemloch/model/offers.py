"""What one player has asked of the other. An offer lapses with the next log entry."""

from enum import StrEnum, auto

from msgspec import Struct

from hemloch.engine import CHANCE, Playthrough, Seat
from hemloch.model.credentials import BOTH, HeldSeat


class OfferKind(StrEnum):
    TAKEBACK = auto()
    REMATCH = auto()
    PAUSE = auto()


class Offer(Struct, frozen=True):
    """Made by `seat`. A `declined` offer is stored only so that its maker sees the answer."""

    kind: OfferKind
    seat: Seat
    declined: bool = False

    def answered_by(self, seat: Seat) -> "Offer | None":
        """The offer after that seat cancels it or moves: None if it was theirs, else declined."""
        return None if seat == self.seat else Offer(self.kind, self.seat, declined=True)


def before_last_move(play: Playthrough, seat: HeldSeat) -> int | None:
    """How many steps would stay if the seat's last move were taken back.

    None if there is no such move since chance last acted. In hot-seat it is the last move made.
    """
    actors = play.actors
    mover = actors[-1] if seat == BOTH else seat
    keep = len(actors)
    while actors[keep - 1] not in (mover, CHANCE):
        keep -= 1
    if actors[keep - 1] == CHANCE:
        return None
    while actors[keep - 1] == mover:
        keep -= 1
    return keep
