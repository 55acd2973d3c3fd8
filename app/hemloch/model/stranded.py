"""Seats whose browsers may be locked out, since a cookie is not sent to the site's new address."""

from collections.abc import Collection

from hemloch.engine import SEATS, Seat
from hemloch.model.credentials import CredentialKind, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.log import Kind
from hemloch.model.match import Match, Mode
from hemloch.model.names import is_deleted


def may_be_stranded(match: Match, seat: Seat, since: int) -> bool:
    """Whether the seat was taken at an address that the site has not had `since`."""
    if match.mode != Mode.REMOTE or match.status != Status.PLAYING or is_deleted(match, seat):
        return False
    return any(it.kind == Kind.JOIN and it.at < since for it in match.entries[:2])


def stranded_seats(match: Match, since: int, seen: Collection[HeldSeat]) -> tuple[Seat, ...]:
    """Those that have not been back `since` the address changed. `seen` have been connected."""
    holders = [it for it in match.credentials if it.kind != CredentialKind.LINK]
    back = {
        *seen,
        *(it.seat for it in holders if it.at >= since),
        *(it.actor for it in match.entries if it.at >= since),
    }
    return tuple(seat for seat in SEATS if seat not in back and may_be_stranded(match, seat, since))
