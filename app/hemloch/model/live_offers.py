"""Beginning a live match withdraws its players' other live offers, so nobody gets two at once."""

from collections.abc import Collection, Iterable

from hemloch.engine import SEATS
from hemloch.formats.bot_mark import bot_seats
from hemloch.model.change import Change
from hemloch.model.credentials import CredentialKind, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.log import Close, CloseCause, Kind
from hemloch.model.match import Match
from hemloch.model.offers import Offer, OfferKind


def _seats_by_owner(match: Match) -> dict[str, HeldSeat]:
    """Only players and browsers: a seat's token belongs to one match, so it has no other offers.
    A bot is left out, since it plays many matches at once.
    """
    kinds = CredentialKind.PLAYER, CredentialKind.BROWSER
    people = (it for it in match.credentials if it.seat not in bot_seats(match.names))
    return {it.digest: it.seat for it in people if it.kind in kinds}


def owners_going_live(changes: Iterable[Change]) -> set[str]:
    """The owners for whom these changes begin a live match."""
    return {
        owner
        for it in changes
        if (it.before.status, it.after.status) == (Status.WAITING, Status.PLAYING)
        and it.after.is_live
        for owner in _seats_by_owner(it.after)
    }


def withdraw(change: Change, busy: Collection[str]) -> None:
    """Close the match if a `busy` owner is waiting in it, or drop their offer of a rematch."""
    match = change.before
    for seat in {seat for owner, seat in _seats_by_owner(match).items() if owner in busy}:
        if match.status == Status.WAITING:
            change.append(Kind.CLOSE, seat, Close(cause=CloseCause.BUSY))
        elif seat in SEATS and match.offer == Offer(OfferKind.REMATCH, seat):
            change.set_offer(None)
