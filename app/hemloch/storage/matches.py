"""Reading and writing matches."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any, Final, TypeVar, TypeVarTuple

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Row, Table, Text, bindparam, delete, insert, select, update

from hemloch.engine import SEATS, Result
from hemloch.model.alerts import alerts_for
from hemloch.model.change import Change
from hemloch.model.clock import Clock
from hemloch.model.credentials import PERSON_KINDS, Credential, CredentialKind
from hemloch.model.ending import Status
from hemloch.model.live_offers import owners_going_live
from hemloch.model.log import Entry
from hemloch.model.match import CHAT_LINES_IN_SNAPSHOT, ChatLine, Match, Mode, Summary
from hemloch.model.offers import Offer, OfferKind
from hemloch.model.ratings import rated_results_in
from hemloch.model.scoreline import Scoreline
from hemloch.storage import alerts, deadlines, eligibility, leagues, pairing, ratings, vacations
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.schema import chat, credentials, entries, matches

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

IDS_IN_A_QUERY: Final = 500
_DECLINED: Final = " declined"
_COLUMNS: Final = tuple(matches.columns.keys())
# Set by every update, changed or not, so that all the moves of a commit share one statement.
_ALWAYS_SET: Final = ("seq", "rev", "to_act", "updated_at", "clock", "since", "scoreline")
_ENUM_MEMBERS: Final[dict[str, Any]] = {
    it: it for it in (*Mode, *Status, *OfferKind, *CredentialKind)
}

_ID = bindparam("match", type_=Text)
_ROW = select(matches).where(matches.c.id == _ID)
_REV = select(matches.c.rev).where(matches.c.id == _ID)
_ENTRIES = (
    select(entries)
    .where(entries.c.match_id == _ID, entries.c.seq > bindparam("after"))
    .order_by(entries.c.seq)
)
_CREDENTIALS = select(credentials).where(credentials.c.match_id == _ID).order_by(credentials.c.at)
_CHAT = (
    select(chat)
    .where(chat.c.match_id == _ID)
    .order_by(chat.c.number.desc())
    .limit(CHAT_LINES_IN_SNAPSHOT)
)
_UPDATE = update(matches).where(matches.c.id == _ID, matches.c.rev == bindparam("was"))
_REVOKE = delete(credentials).where(
    credentials.c.match_id == _ID, credentials.c.digest == bindparam("owner")
)
_INSERT = {table: insert(table) for table in (matches, entries, credentials, chat)}


class Conflict(Exception):
    """Another write got there first."""


def summary_of(row: Row[*tuple[Any, ...]]) -> Summary:
    return Summary(**_fields(row))


def credential_of(row: Row[*tuple[Any, ...]]) -> Credential:
    return Credential(row.match_id, row.digest, row.seat, _enum_member(row.kind), row.at)


def newest_first(query: sa.Select[*Ts], before: tuple[int, str] | None) -> sa.Select[*Ts]:
    """Order a query of matches, and start it after the cursor `before`."""
    at, id_ = matches.c.created_at, matches.c.id
    if before:
        query = query.where(at <= before[0], sa.tuple_(at, id_) < before)
    return query.order_by(at.desc(), id_.desc())


def load(connection: Connection, match_id: str, after: int = 0) -> Match | None:
    """A match that has yet to be replayed, with its entries beyond `after` and its latest chat."""
    key = {"match": match_id}
    row = connection.execute(_ROW, key).first()
    if row is None:
        return None
    logged = connection.execute(_ENTRIES, key | {"after": after})
    return Match(
        **_fields(row),
        entries=tuple(Entry(*line) for line in logged),
        credentials=tuple(map(credential_of, connection.execute(_CREDENTIALS, key))),
        chat=tuple(ChatLine(*line) for line in reversed(connection.execute(_CHAT, key).all())),
    )


def as_stored(connection: Connection, match_id: str) -> dict[str, Any] | None:
    key = {"match": match_id, "after": -1}
    log = [entry._asdict() for entry in connection.execute(_ENTRIES, key)]
    row = connection.execute(_ROW, key).first()
    return {"match": row._asdict(), "entries": log} if row else None


def rev(connection: Connection, match_id: str) -> int | None:
    found: int | None = connection.scalar(_REV, {"match": match_id})
    return found


def revs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(ids), IDS_IN_A_QUERY):
        wanted = matches.c.id.in_(ids[start : start + IDS_IN_A_QUERY])
        rows = connection.execute(select(matches.c.id, matches.c.rev).where(wanted))
        found.update((row.id, row.rev) for row in rows)
    return found


def commit(connection: Connection, changes: Collection[Change]) -> None:
    """Write what differs between each `before` and `after`, in a few statements for them all."""
    vacations.apply_to_new_seats(connection, changes)
    # One order for all, so that two servers cannot each wait for a row that the other holds.
    pairs = sorted(((it.before, it.after) for it in changes), key=lambda pair: pair[1].id)
    updates = [_update(before, after) for before, after in pairs if before.rev]
    for _, run in groupby(updates, dict.keys):
        alike = list(run)
        if connection.execute(_UPDATE, alike).rowcount != len(alike):
            raise Conflict
    if new := [_values(after, _COLUMNS) for before, after in pairs if not before.rev]:
        connection.execute(_INSERT[matches], new)
    logged: list[Entry] = []
    granted: list[Credential] = []
    revoked: list[dict[str, str]] = []
    chat_lines: list[ChatLine] = []
    lost_seats: list[tuple[str, str]] = []
    for before, after in pairs:
        logged += after.entries[len(before.entries) :]
        if after.chat is not before.chat:
            chat_lines += [line for line in after.chat if line.number > before.chat_count]
        if after.credentials is not before.credentials:
            granted += [held for held in after.credentials if held not in before.credentials]
            if gone := [it.digest for it in before.credentials if it not in after.credentials]:
                revoked += [{"match": after.id, "owner": it} for it in gone]
                lost_seats += [(after.id, it.digest) for it in _revoked(before, after)]
    if revoked:
        connection.execute(_REVOKE, revoked)
    _insert(connection, entries, logged)
    _insert(connection, credentials, granted)
    _insert(connection, chat, chat_lines)
    record_deletion(connection, DeletionKind.SEAT, *lost_seats)
    deadlines.sync(connection, [pair for pair in pairs if pair[1].clock])
    alerts.add(connection, [alert for change in changes for alert in alerts_for(change)])
    ended = [change.after for change in changes if change.ends]
    rated = [it for it in ended if it.rated and it.result]
    ratings.add(connection, [result for it in rated for result in rated_results_in(it)])
    leagues.record_results(connection, [it for it in ended if it.league])
    for change in changes:
        for statement in change.statements:
            statement(connection)
    pairing.drop_live(connection, owners_going_live(changes))
    for change in changes:
        if refusal := eligibility.refusal_of(connection, change):
            # If the server chose the rivals, a Conflict makes it pair them again.
            raise Conflict if change.paired else refusal
        eligibility.follow_up_old_names(connection, change)


def _revoked(before: Match, after: Match) -> list[Credential]:
    """The removed credentials, except where a browser's or guest's seat went to their player."""
    kept = {it.digest for it in after.credentials}

    def is_inherited(held: Credential) -> bool:
        heir = after.player_at(held.seat)
        return held.kind in PERSON_KINDS and heir not in (None, before.player_at(held.seat))

    return [it for it in before.credentials if it.digest not in kept and not is_inherited(it)]


def remove(connection: Connection, match_id: str) -> bool:
    """Delete a match with all that belongs to it."""
    ratings.drop_match(connection, match_id)
    return bool(connection.execute(delete(matches).where(matches.c.id == match_id)).rowcount)


def after_removing(connection: Connection, ids: Sequence[str]) -> list[str]:
    """Clear references to deleted matches. Returns the notices to send to other servers."""
    unlink = update(matches).where(matches.c.rematch.in_(ids))
    changed = connection.execute(
        unlink.values(rematch=None, rev=matches.c.rev + 1).returning(matches.c.id, matches.c.rev)
    )
    notices = [*(f"gone {id_}" for id_ in ids), *(f"match {row.id} {row.rev}" for row in changed)]
    return [*notices, *(f"league {id_}" for id_ in leagues.unlink(connection, ids))]


def _update(before: Match, after: Match) -> dict[str, object]:
    """Set only changed columns, since SQLite rewrites the indexes of any column that is set."""
    changed = [c for c in _COLUMNS if c in _ALWAYS_SET or getattr(before, c) != getattr(after, c)]
    return _values(after, changed) | {"match": after.id, "was": before.rev}


def _values(match: Match, columns: Sequence[str]) -> dict[str, object]:
    values = {column: getattr(match, column) for column in columns}
    for column in ("result", "clock", "scoreline"):
        if value := values.get(column):
            values[column] = msgspec.json.encode(value).decode()
    if offer := values.get("offer"):
        values["offer"] = f"{offer.kind} {offer.seat}{_DECLINED * offer.declined}"
    return values


def _fields(row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    """A damaged match must still list, so nothing in its row is an error."""
    result, text = _decoded(row.result, Result), row.offer or ""
    kind, _, seat = text.removesuffix(_DECLINED).partition(" ")
    offer = Offer(_enum_member(kind), seat, text.endswith(_DECLINED)) if seat in SEATS else None
    return dict(zip(_COLUMNS, row, strict=False)) | {
        "mode": _enum_member(row.mode),
        "status": _enum_member(row.status),
        "offer": offer,
        "clock": _decoded(row.clock, Clock),
        "scoreline": _decoded(row.scoreline, Scoreline),
        "result": result,
        "result_unreadable": bool(row.result and not result),
    }


def _enum_member(text: str) -> Any:
    return _ENUM_MEMBERS.get(text, text)


def _decoded(text: str | None, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind) if text else None
    except msgspec.DecodeError:
        return None


def _insert(connection: Connection, table: Table, rows: Sequence[Struct]) -> None:
    if rows:
        connection.execute(_INSERT[table], [asdict(row) for row in rows])
