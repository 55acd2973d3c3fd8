"""The mistakes that each seat has practised, and those that wait for their owner."""

from collections.abc import Callable, Collection, Sequence
from typing import Final

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection, and_, delete, select

from hemloch.bots.review import Verdict
from hemloch.engine import SEATS, Seat
from hemloch.model.credentials import Caller
from hemloch.model.log import JOIN_SEQ, Steps
from hemloch.model.practice import was_played_here
from hemloch.model.repetition import Repetition
from hemloch.model.review import Review
from hemloch.storage.connection import save_rows
from hemloch.storage.reviews import find as find_review
from hemloch.storage.schema import credentials, entries, matches, repetitions, reviews

_NEWEST_MATCHES: Final = 50


def of_seat(connection: Connection, match_id: str, seat: Seat) -> list[Repetition]:
    return [it for it in of_matches(connection, [match_id]) if it.seat == seat]


def of_matches(connection: Connection, ids: Collection[str]) -> list[Repetition]:
    query = select(repetitions).where(repetitions.c.match_id.in_(ids))
    return [Repetition(*row) for row in connection.execute(query.order_by(repetitions.c.step))]


def change(
    connection: Connection,
    caller: Caller,
    untried: Repetition,
    changed: Callable[[Repetition], Repetition],
) -> None:
    """Nothing is stored if the match has just been deleted, or the caller has lost the seat."""
    id_, seat = untried.match_id, untried.seat
    # Whatever takes a seat away changes the match's row, and so waits for this lock.
    locking = select(matches.c.id).where(matches.c.id == id_).with_for_update(key_share=True)
    connection.execute(locking)
    held = select(credentials.c.seat).where(
        credentials.c.match_id == id_,
        credentials.c.seat == seat,
        credentials.c.digest.in_([caller.digest, caller.owner.digest]),
    )
    if connection.scalar(held):
        stored = (it for it in of_seat(connection, id_, seat) if it.step == untried.step)
        save_rows(connection, repetitions, [asdict(changed(next(stored, untried)))])


def erase(connection: Connection, ids: Sequence[str], seat: Seat) -> None:
    theirs = repetitions.c.match_id.in_(ids), repetitions.c.seat == seat
    connection.execute(delete(repetitions).where(*theirs))


def waiting(connection: Connection, owner: Caller, now: int, most: int) -> list[Repetition]:
    """Those that are due again; or if there are none, untried ones from the newest matches."""
    return _due(connection, owner, now, most) or _untried(connection, owner, most)


def _due(connection: Connection, owner: Caller, now: int, most: int) -> list[Repetition]:
    own, held = repetitions.c, credentials.c
    seated = and_(held.match_id == own.match_id, held.seat == own.seat)
    query = select(repetitions).join(credentials, seated).where(held.digest == owner.digest)
    rows = connection.execute(query.where(own.due <= now).order_by(own.due).limit(most)).all()
    # A review that is worked out again may no longer call the move a mistake.
    return [
        it
        for it in (Repetition(*row) for row in rows)
        if any(found.start == it.step for found in _mistakes(connection, it.match_id, it.seat))
    ]


def _untried(connection: Connection, owner: Caller, most: int) -> list[Repetition]:
    query = (
        select(matches.c.id, credentials.c.seat, entries.c.payload)
        .select_from(credentials.join(matches).join(reviews).join(entries))
        .where(credentials.c.digest == owner.digest, credentials.c.seat.in_(SEATS))
        .where(reviews.c.done == reviews.c.total, entries.c.seq == JOIN_SEQ)
        .order_by(matches.c.updated_at.desc(), matches.c.id)
    )
    found: list[Repetition] = []
    for match_id, seat, payload in connection.execute(query.limit(_NEWEST_MATCHES)).all():
        tried = {it.step for it in of_seat(connection, match_id, seat)}
        found += [
            Repetition(match_id, it.start, seat)
            for it in _mistakes(connection, match_id, seat)
            if it.start not in tried
            and was_played_here(it, msgspec.json.decode(payload, type=Steps))
        ]
        if len(found) >= most:
            break
    return found[:most]


def _mistakes(connection: Connection, match_id: str, seat: Seat) -> list[Verdict]:
    verdicts = find_review(connection, match_id).verdicts
    return Review(verdicts, len(verdicts)).mistakes(seat)
