"""Matches that nobody finished."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, and_, delete, or_, select

from app.storage.tables import matches


def _abandoned(before: int) -> ColumnElement[bool]:
    cancelled = and_(matches.c.status == "closed", matches.c.blue == "", matches.c.mode == "remote")
    unfinished = or_(matches.c.status.in_(("waiting", "playing")), cancelled)
    return and_(unfinished, matches.c.updated_at < before)


def idle_since(connection: Connection, before: int) -> list[str]:
    return list(connection.scalars(select(matches.c.id).where(_abandoned(before))))


def remove(connection: Connection, ids: Sequence[str], before: int) -> list[str]:
    """Delete those that are still abandoned: a player may have come back meanwhile."""
    doomed = delete(matches).where(matches.c.id.in_(ids), _abandoned(before))
    return list(connection.scalars(doomed.returning(matches.c.id)))
