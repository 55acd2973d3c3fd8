"""What a player's stream has to tell, found by comparing their matches with those it last saw."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from hemloch.model.credentials import BOTH, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.match import Summary
from hemloch.model.offers import Offer


class EventKind(StrEnum):
    CHALLENGE = auto()
    WITHDRAWN = auto()
    START = auto()
    TURN = auto()
    OFFER = auto()
    END = auto()


class OwnSeat(NamedTuple):
    """A match, and the seat that the player has in it or is challenged to take."""

    match: Summary
    seat: HeldSeat

    @property
    def is_challenge(self) -> bool:
        return self.match.status == Status.WAITING and self.seat == "blue"

    @property
    def is_to_act(self) -> bool:
        return bool(self.match.to_act) and self.seat in (self.match.to_act, BOTH)

    @property
    def rivals_offer(self) -> Offer | None:
        offer = self.match.offer
        return offer if offer and not offer.declined and offer.seat != self.seat else None


class PlayerEvent(NamedTuple):
    """If the match is `gone`, as a deleted one is, `at` is how it was last seen."""

    kind: EventKind
    at: OwnSeat
    gone: bool = False


def events_since(
    seen: Mapping[str, OwnSeat] | None, present: Iterable[OwnSeat]
) -> Iterator[PlayerEvent]:
    """With nothing `seen` yet, they are all that awaits the player."""
    missing = dict(seen or {})
    for now in present:
        was = missing.pop(now.match.id, None)
        for kind in _news(was, now, is_first=seen is None):
            yield PlayerEvent(kind, now)
    for was in missing.values():
        if was.match.is_open:
            yield PlayerEvent(EventKind.WITHDRAWN if was.is_challenge else EventKind.END, was, True)


def _news(was: OwnSeat | None, now: OwnSeat, is_first: bool) -> Iterator[EventKind]:
    match = now.match
    changed = not is_first and (not was or was.match.status != match.status)
    if now.is_challenge and not was:
        yield EventKind.CHALLENGE
    if changed and match.status == Status.PLAYING:
        yield EventKind.START
    if changed and not match.is_open:
        yield from _endings(was, now)
    if now.is_to_act and (not was or _turn(was.match) != _turn(match)):
        yield EventKind.TURN
    if now.rivals_offer and (not was or _offer(was) != _offer(now)):
        yield EventKind.OFFER


def _endings(was: OwnSeat | None, now: OwnSeat) -> list[EventKind]:
    """Nothing for a challenge that was never told, or an old match that an offer brings back."""
    if now.seat == "blue" and not now.match.blue:
        return [EventKind.WITHDRAWN] if was else []
    return [EventKind.END] if was or not now.match.offer else []


def _turn(match: Summary) -> tuple[int, bool]:
    return match.seq, match.is_stopped


def _offer(at: OwnSeat) -> tuple[Offer | None, int]:
    """With `rev`, since an offer may be declined and made again between two looks."""
    return at.rivals_offer, at.match.rev
