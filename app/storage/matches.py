"""Reading and writing matches."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Table, Text, bindparam, delete, insert, select, update

from app.storage.rows import ChatLine, Credential, Entry, MatchRow, Stored, Write
from app.storage.tables import chat, credentials, entries, matches

CHAT_LOADED: Final = 100
_IDS_IN_A_QUERY: Final = 500


class Conflict(Exception):
    """Another write got there first."""


_ID = bindparam("match", type_=Text)
_ROW = select(matches).where(matches.c.id == _ID)
_REV = select(matches.c.rev).where(matches.c.id == _ID)
_ENTRIES = (
    select(entries)
    .where(entries.c.match_id == _ID, entries.c.seq > bindparam("after"))
    .order_by(entries.c.seq)
)
_CREDENTIALS = select(credentials).where(credentials.c.match_id == _ID).order_by(credentials.c.at)
_CHAT = select(chat).where(chat.c.match_id == _ID).order_by(chat.c.number.desc()).limit(CHAT_LOADED)
_UPDATE = update(matches).where(matches.c.id == _ID, matches.c.rev == bindparam("was"))
_INSERT = {table: insert(table) for table in (matches, entries, credentials, chat)}


def load(connection: Connection, match_id: str, after: int = 0) -> Stored | None:
    """A match with its entries beyond `after`, and the latest of its chat."""
    key = {"match": match_id}
    row = connection.execute(_ROW, key).first()
    if row is None:
        return None
    return Stored(
        MatchRow(*row),
        tuple(Entry(*line) for line in connection.execute(_ENTRIES, {**key, "after": after})),
        tuple(Credential(*line) for line in connection.execute(_CREDENTIALS, key)),
        tuple(ChatLine(*line) for line in reversed(connection.execute(_CHAT, key).all())),
    )


def rev(connection: Connection, match_id: str) -> int | None:
    found: int | None = connection.scalar(_REV, {"match": match_id})
    return found


def revs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(ids), _IDS_IN_A_QUERY):
        wanted = matches.c.id.in_(ids[start : start + _IDS_IN_A_QUERY])
        rows = connection.execute(select(matches.c.id, matches.c.rev).where(wanted))
        found.update((row.id, row.rev) for row in rows)
    return found


def commit(connection: Connection, writes: Collection[Write]) -> None:
    """Carry out the writes in a few statements, however many there are."""
    # One order for all, so that two servers cannot each wait for a row that the other holds.
    ordered = sorted(writes, key=lambda write: write.after.id)
    changes = [_change(write.before, write.after) for write in ordered if write.before]
    for _, run in groupby(changes, len):
        alike = list(run)
        if connection.execute(_UPDATE, alike).rowcount != len(alike):
            raise Conflict
    for write in ordered:
        for gone in write.revoked:
            held = credentials.c.match_id == gone.match_id, credentials.c.digest == gone.digest
            connection.execute(delete(credentials).where(*held))
    _insert(connection, matches, [write.after for write in ordered if not write.before])
    _insert(connection, entries, [entry for write in ordered for entry in write.entries])
    _insert(connection, credentials, [new for write in ordered for new in write.granted])
    _insert(connection, chat, [line for write in ordered for line in write.chat])
    for write in ordered:
        for statement in write.also:
            statement(connection)


def remove(connection: Connection, match_id: str) -> bool:
    """Delete a match with all that belongs to it."""
    return bool(connection.execute(delete(matches).where(matches.c.id == match_id)).rowcount)


def _change(before: MatchRow, after: MatchRow) -> dict[str, object]:
    """The columns to set. SQLite rewrites an index for any column named, changed or not."""
    change: dict[str, object] = {
        "match": after.id,
        "was": before.rev,
        "rev": after.rev,
        "seq": after.seq,
        "to_act": after.to_act,
        "offer": after.offer,
        "updated_at": after.updated_at,
    }
    if _seldom_changed(before) != (seldom := _seldom_changed(after)):
        names = ("status", "result", "public", "orange", "blue", "search", "rematch")
        change.update(zip(names, seldom, strict=True))
    return change


def _seldom_changed(row: MatchRow) -> tuple[object, ...]:
    return row.status, row.result, row.public, row.orange, row.blue, row.search, row.rematch


def _insert(connection: Connection, table: Table, rows: Sequence[Struct]) -> None:
    if rows:
        connection.execute(_INSERT[table], [asdict(row) for row in rows])
