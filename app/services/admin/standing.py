"""Where a match stands, in words: what it waits for, and why it might seem stuck."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct

from app.engine import SEATS, rival_of
from app.engine.refusals import duty
from app.formats.words import counted
from app.services import keys
from app.services.admin.actions import human_seats
from app.services.admin.verification import Fault
from app.services.admin.wording import seat_name, summary
from app.services.match import HEMLOCH, OPEN, Match
from app.services.presence import Presence
from app.storage.refusals import RefusedMove

_COMPUTER_IS_LATE_MS: Final = 60_000
_WAYS_IN: Final = {"browser": "browser", "token": "API token", "link": "unused seat link"}


class Seat(Struct, frozen=True):
    """A seat that a person holds. `ways_in` lists its credentials by kind."""

    seat: str
    name: str
    connected: bool
    ways_in: str


class Standing(Struct, frozen=True):
    """`since` is when the log last grew; `clues` are whatever else explains a wait."""

    headline: str
    since: int
    seats: tuple[Seat, ...]
    clues: tuple[str, ...]


def standing(
    match: Match, fault: Fault | None, refused: Sequence[RefusedMove], presence: Presence
) -> Standing:
    seats = tuple(_seat(match, seat, presence) for seat in human_seats(match))
    clues = tuple(_clues(match, refused)) if match.status in OPEN else ()
    return Standing(_headline(match, fault), match.row.updated_at, seats, clues)


def _headline(match: Match, fault: Fault | None) -> str:
    row, play = match.row, match.play
    if row.status == "closed":
        return f"Closed, with no result: {match.closed_because}"
    if row.status not in OPEN:
        return f"Finished: {summary(row)}."
    if fault and fault.damage:
        return "Stuck: its log is damaged. It can be closed."
    if row.game != HEMLOCH or play is None:
        return "A companion at a table. It waits for nobody."
    if row.status == "waiting":
        way = "from the public tables" if row.public else f"with {row.orange}’s invite"
        return f"Waiting for somebody to take blue’s seat, {way}."
    if play.to_act is None:
        return "Stuck: its log has reached the end, but it is stored as playing."
    return f"Waiting for {seat_name(row, play.to_act)} to {duty(play.state)}."


def _seat(match: Match, seat: str, presence: Presence) -> Seat:
    kinds = [held.kind for held in match.credentials if held.seat == seat]
    ways = [counted(kinds.count(kind), name) for kind, name in _WAYS_IN.items() if kind in kinds]
    connected = presence.online(match.id, seat)
    return Seat(seat, seat_name(match.row, seat), connected, ", ".join(ways) or "no way in")


def _clues(match: Match, refused: Sequence[RefusedMove]) -> Iterator[str]:
    row = match.row
    for seat in SEATS:
        if tries := sum(it.seq == row.seq and it.seat == seat for it in refused):
            yield f"{seat_name(row, seat)} has had {counted(tries, 'move')} refused since then."
        if row.offer == f"takeback {seat}":
            asker, asked = seat_name(row, seat), seat_name(row, rival_of(seat))
            yield f"{asker} has asked for a takeback, and {asked} has not answered."
    for seat in human_seats(match):
        if {held.kind for held in match.credentials if held.seat == seat} - {"invite"} == {"link"}:
            yield f"{seat_name(row, seat)} has a new seat link, and must open it to play on."
    late = keys.now() - row.updated_at > _COMPUTER_IS_LATE_MS
    if row.mode == "bot" and row.to_act == "blue" and late:
        yield "The computer should have moved by now: the server’s log may say why it has not."
