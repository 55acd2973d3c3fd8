"""Each seat's private notes. They name no owner, so they follow the seat when a guest signs in."""

from collections.abc import Collection

from msgspec.structs import asdict
from sqlalchemy import Connection, delete, select

from hemloch.engine import Seat
from hemloch.model.match import Summary
from hemloch.model.notes import Notes
from hemloch.storage.connection import save_rows
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.schema import matches, notes


def of_seat(connection: Connection, match_id: str, seat: Seat) -> Notes:
    own = notes.c.match_id == match_id, notes.c.seat == seat
    row = connection.execute(select(notes.c.text, notes.c.version).where(*own)).first()
    return Notes(*row) if row else Notes()


def texts_in(connection: Connection, ids: Collection[str]) -> dict[tuple[str, str], str]:
    """By match and seat."""
    rows = connection.execute(select(notes).where(notes.c.match_id.in_(ids)))
    return {(row.match_id, row.seat): row.text for row in rows}


def lock_if_unchanged(connection: Connection, match: Summary) -> bool:
    """Hold the match's row, so that neither its seats nor its notes change until the commit."""
    same = select(matches.c.id).where(matches.c.id == match.id, matches.c.rev == match.rev)
    return connection.scalar(same.with_for_update(key_share=True)) is not None


def save(connection: Connection, match_id: str, seat: Seat, new: Notes) -> None:
    save_rows(connection, notes, [{"match_id": match_id, "seat": seat, **asdict(new)}])
    if not new.text:
        record_deletion(connection, DeletionKind.NOTES, (match_id, seat))


def erase(connection: Connection, ids: Collection[str], seat: Seat) -> None:
    connection.execute(delete(notes).where(notes.c.match_id.in_(ids), notes.c.seat == seat))
