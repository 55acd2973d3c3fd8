"""Taking a deleted person's name and words out of their matches."""

from collections.abc import Sequence
from typing import Final

import msgspec
from sqlalchemy import Connection, bindparam, select, update

from hemloch.engine import SEATS, Seat
from hemloch.model.change import Change
from hemloch.model.credentials import Caller, HeldSeat
from hemloch.model.log import JOIN_SEQ
from hemloch.model.match import Match, Mode
from hemloch.model.names import DELETED_NAME
from hemloch.storage import matches, notes, progress, repetitions, reports
from hemloch.storage.bulk_edit import edit_matches
from hemloch.storage.schema import chat, entries

_RENAME: Final = update(entries).where(
    entries.c.match_id == bindparam("match"), entries.c.seq == bindparam("number")
)


def own_seat(match: Match, owner: Caller) -> HeldSeat | None:
    """The seat that they hold or are challenged to, unless it is another player's."""
    held = (it.seat for it in match.credentials if it.digest == owner.digest)
    seat = next(held, None)
    return seat if seat and match.player_at(seat) in (None, owner.digest) else None


def anonymise(
    connection: Connection, owner: Caller, ids: Sequence[str]
) -> tuple[list[Change], list[str]]:
    """Returns the changes, and the ids of the matches that had no rival and so were deleted.

    An open match with a rival is skipped: it must be ended first.
    """
    left: list[tuple[Match, Seat]] = []
    alone: list[str] = []

    def edit(change: Change) -> None:
        match = change.before
        if not (seat := own_seat(match, owner)):
            change.revoke(lambda held: held.digest == owner.digest)
        elif match.mode != Mode.REMOTE or seat not in SEATS:
            alone.append(match.id)
        elif not match.is_open:
            change.set_offer(None)
            change.anonymise(seat)
            left.append((match, seat))

    changes = edit_matches(connection, ids, edit)
    erase_name_and_chat(connection, left)
    return changes, [it for it in alone if matches.remove(connection, it)]


def erase_name_and_chat(connection: Connection, seats: Sequence[tuple[Match, Seat]]) -> None:
    """Erase each seat's name and chat, with its notes, practice and progress. Pass each match as
    before `Change.anonymise`.
    """
    reports.save_evidence(connection, seats)
    for side in {seat for _, seat in seats}:
        ids = [match.id for match, seat in seats if seat == side]
        said = update(chat).where(chat.c.match_id.in_(ids), chat.c.seat == side)
        connection.execute(said.values(text="", hidden=True))
        repetitions.erase(connection, ids, side)
        notes.erase(connection, ids, side)
        progress.erase(connection, ids, side)
        arrivals = select(entries.c.match_id, entries.c.seq, entries.c.payload).where(
            entries.c.match_id.in_(ids), entries.c.seq <= JOIN_SEQ, entries.c.actor == side
        )
        if rows := [
            {"match": match_id, "number": seq, "payload": _without_name(payload)}
            for match_id, seq, payload in connection.execute(arrivals)
        ]:
            connection.execute(_RENAME, rows)


def _without_name(payload: str) -> str:
    try:
        fields = msgspec.json.decode(payload, type=dict[str, msgspec.Raw])
    except msgspec.DecodeError:
        return payload
    named = "name" in fields
    return msgspec.json.encode({**fields, "name": DELETED_NAME}).decode() if named else payload
