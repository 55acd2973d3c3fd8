"""The summaries of reviews, and somebody's past matches with them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection, Row, and_, case, delete, select

from hemloch.bots.levels import level_number
from hemloch.engine import DRAW, SEATS, Outcome, Seat
from hemloch.model.computer import level_from_name
from hemloch.model.credentials import BOTH, CredentialKind, HeldSeat
from hemloch.model.ending import OPEN, Status
from hemloch.model.log import JOIN_SEQ, Steps
from hemloch.model.match import HEMLOCH, Mode
from hemloch.model.progress import Loss, PastMatch, ReviewState, is_played_on
from hemloch.storage.connection import save_rows
from hemloch.storage.schema import credentials, entries, matches
from hemloch.storage.schema import review_summaries as summaries

RETRY_FAILED_MS: Final = 24 * 60 * 60 * 1000
_OWNER_KINDS: Final = (CredentialKind.BROWSER, CredentialKind.PLAYER)
_LOSSES: Final = msgspec.json.Decoder(tuple[Loss, ...])
# Concatenating keeps the planner off the status index, which grows with every match.
_STATUS: Final = matches.c.status + ""
_NEWEST_FIRST: Final = matches.c.updated_at.desc(), matches.c.id


class _Winner(msgspec.Struct):
    winner: Outcome


def _of(owner_digest: str, now: int, *columns: Any) -> sa.Select[*tuple[Any, ...]]:
    """The owner's seats, each with its summary if it has one. A failure is forgotten in time."""
    summarised = and_(
        summaries.c.match_id == matches.c.id,
        summaries.c.seat == credentials.c.seat,
        (summaries.c.state != ReviewState.FAILED) | (summaries.c.at > now - RETRY_FAILED_MS),
    )
    held = credentials.c.digest == owner_digest, credentials.c.kind.in_(_OWNER_KINDS)
    tables = credentials.join(matches).outerjoin(summaries, summarised)
    return select(*columns).select_from(tables).where(*held, matches.c.game == HEMLOCH)


def unsummarised(connection: Connection, owner_digest: str, now: int, most: int) -> Sequence[str]:
    """The owner's finished matches against a rival that have no summary, the newest first."""
    due = _STATUS == Status.FINISHED, credentials.c.seat != BOTH, summaries.c.state.is_(None)
    query = _of(owner_digest, now, matches.c.id).where(*due)
    return connection.scalars(query.order_by(*_NEWEST_FIRST).limit(most)).all()


def past_matches(connection: Connection, owner_digest: str, now: int) -> list[PastMatch]:
    """All that began and are over, the newest first. No log is replayed."""
    column, as_orange = matches.c, credentials.c.seat == "orange"
    join = select(entries.c.payload).where(
        entries.c.match_id == column.id, entries.c.seq == JOIN_SEQ
    )
    query = _of(
        owner_digest,
        now,
        *(column.id, column.updated_at, credentials.c.seat, column.mode, column.result),
        case((as_orange, column.blue), else_=column.orange),
        case((as_orange, column.blue_player), else_=column.orange_player),
        *(summaries.c.state, summaries.c.losses),
        case((column.mode == Mode.BOT, join.scalar_subquery())),
    ).where(_STATUS.not_in(OPEN), column.blue != "")
    return [_past_match(row) for row in connection.execute(query.order_by(*_NEWEST_FIRST)).all()]


def _past_match(row: Row[*tuple[Any, ...]]) -> PastMatch:
    id_, at, seat, mode, result, rival, rival_id, stored_state, stored_losses, join = row
    points, played_on, state = None, False, ReviewState(stored_state or ReviewState.PENDING)
    with suppress(msgspec.DecodeError):  # a damaged match must not take the whole page with it
        if result:
            winner = msgspec.json.decode(result, type=_Winner).winner
            points = 0.5 if winner == DRAW else float(winner == seat)
        played_on = bool(join) and is_played_on(msgspec.json.decode(join, type=Steps))
    level = level_number(level_from_name(rival)) if mode == Mode.BOT else ""
    losses = _LOSSES.decode(stored_losses) if stored_losses else ()
    return PastMatch(id_, at, seat, points, rival, rival_id, level, state, losses, played_on)


def losses_in(
    connection: Connection, ids: Collection[str]
) -> dict[tuple[str, HeldSeat], tuple[Loss, ...]]:
    """By the match's id and the seat."""
    rows = connection.execute(select(summaries).where(summaries.c.match_id.in_(ids)))
    return {(it.match_id, it.seat): _LOSSES.decode(it.losses) for it in rows}


def erase(connection: Connection, ids: Sequence[str], seat: Seat) -> None:
    theirs = summaries.c.match_id.in_(ids), summaries.c.seat == seat
    connection.execute(delete(summaries).where(*theirs))


def save_losses(
    connection: Connection, match_id: str, losses: Mapping[Seat, Sequence[Loss]], at: int
) -> None:
    """If the match has been deleted, this violates a foreign key."""
    rows = [_row(match_id, seat, ReviewState.REVIEWED, losses[seat], at) for seat in SEATS]
    save_rows(connection, summaries, rows)


def leave_out(connection: Connection, match_id: str, why: ReviewState, at: int) -> None:
    """If the match has been deleted, this violates a foreign key."""
    save_rows(connection, summaries, [_row(match_id, seat, why, (), at) for seat in SEATS])


def _row(
    match_id: str, seat: Seat, state: ReviewState, losses: Sequence[Loss], at: int
) -> dict[str, object]:
    text = msgspec.json.encode(losses).decode()
    return {"match_id": match_id, "seat": seat, "state": state.value, "losses": text, "at": at}
