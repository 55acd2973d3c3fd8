"""Alerts: which ones a change causes, for people who are not looking at the match."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import Final, NamedTuple

from msgspec import Struct

from hemloch.engine import SEATS, Seat
from hemloch.model.change import Change
from hemloch.model.credentials import PERSON_KINDS
from hemloch.model.ending import Status
from hemloch.model.log import Kind
from hemloch.model.match import Match, Mode

ENDED_KEY_ID: Final = "ended"
"""The `key_id` of a subscription that its push service has ended."""
_REDIRECT_MS: Final = 4000
"""Time for an open page to go to its new match, so that its seeker needs no alert."""


class AlertKind(StrEnum):
    TURN = auto()
    CHALLENGE = auto()
    JOINED = auto()
    REMATCH = auto()
    PAIRED = auto()
    RESUMED = auto()
    SHORT = auto()  # of time
    OVER = auto()


class Subscription(Struct, frozen=True):
    """A browser's push subscription. `device` is the digest of its session, or else its cookie.

    `key_id` is the public key that it subscribed with, and `origin` the site's address there.
    """

    id: str
    device: str
    endpoint: str
    p256dh: str
    auth: str
    key_id: str
    origin: str
    at: int
    language: str | None = None

    def __repr__(self) -> str:
        return f"Subscription({self.id})"


class Alert(Struct, frozen=True):
    """A message about entry `seq` for a subscription or a webhook, to go at the uptime `due`."""

    match_id: str
    subscription: str
    news: str  # the stored name of its AlertKind
    seat: Seat
    seq: int
    due: int
    tries: int

    def is_still_true(self, match: Match) -> bool:
        if self.news == AlertKind.OVER:
            return not match.is_open
        if self.news in (AlertKind.JOINED, AlertKind.REMATCH, AlertKind.PAIRED):
            # Once a move is made, this player has seen the match or gets a turn alert instead.
            return match.is_open and match.seq == self.seq
        if self.news == AlertKind.CHALLENGE:
            return match.status == Status.WAITING
        if self.news in (AlertKind.SHORT, AlertKind.RESUMED) and match.is_stopped:
            return False
        return match.to_act == self.seat and (self.news == AlertKind.TURN or match.seq == self.seq)


class PendingAlert(NamedTuple):
    """Storage turns this into one Alert for each subscription and webhook of the `owner`."""

    match_id: str
    owner: str
    kind: AlertKind
    seat: Seat
    seq: int
    due: int


def alerts_for(change: Change) -> list[PendingAlert]:
    alerts = _alerts_in(change.after, _alert_kinds(change))
    if offer := change.before.offer:
        for rematch in (it.after for it in change.others if it.after.id == change.after.rematch):
            alerts += _alerts_in(rematch, [(AlertKind.REMATCH, offer.seat, 0)])
    return alerts


def _alerts_in(match: Match, kinds: Iterable[tuple[AlertKind, Seat, int]]) -> list[PendingAlert]:
    people = [it for it in match.credentials if it.kind in PERSON_KINDS]
    if match.mode != Mode.REMOTE or not people:
        return []
    return [
        PendingAlert(match.id, credential.digest, kind, seat, match.seq, due)
        for kind, seat, due in kinds
        for credential in people
        if credential.seat == seat
    ]


def _alert_kinds(change: Change) -> Iterator[tuple[AlertKind, Seat, int]]:
    """Each kind of alert, with its seat and when it is due. Nobody is told of their own action."""
    before, after = change.before, change.after
    if after.challenged and not before.rev:
        yield AlertKind.CHALLENGE, "blue", 0
    if change.paired:
        due = 0 if after.league else change.uptime + _REDIRECT_MS
        yield from ((AlertKind.PAIRED, seat, due) for seat in SEATS)
    if seat := after.to_act:
        restarted = before.is_stopped > after.is_stopped and seat != change.restarted_by
        if before.rev and before.status == Status.WAITING:
            yield AlertKind.JOINED, "orange", 0
        elif restarted and before.paused:
            yield AlertKind.RESUMED, seat, 0
        elif restarted or (before.rev and seat != before.to_act):
            yield AlertKind.TURN, seat, 0
        warning = (after.deadline or 0) - after.clock.pace.low_time if after.clock else 0
        if warning > change.uptime and after.version != before.version:
            yield AlertKind.SHORT, seat, warning
    if change.ends:
        last = after.entries[-1]
        for seat in SEATS:
            if seat in after.human_seats and (seat != last.actor or last.kind == Kind.TIMEOUT):
                yield AlertKind.OVER, seat, 0
