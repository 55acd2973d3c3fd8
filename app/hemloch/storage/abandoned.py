"""Matches that nobody finished."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, and_, delete, or_, select

from hemloch.model.ending import OPEN, Status
from hemloch.model.match import Mode
from hemloch.storage.schema import matches


def _abandoned(before: int) -> ColumnElement[bool]:
    column = matches.c
    cancelled = and_(column.status == Status.CLOSED, column.blue == "", column.mode == Mode.REMOTE)
    return and_(or_(column.status.in_(OPEN), cancelled), column.updated_at < before)


def idle_since(connection: Connection, before: int) -> list[str]:
    return list(connection.scalars(select(matches.c.id).where(_abandoned(before))))


def remove(connection: Connection, ids: Sequence[str], before: int) -> list[str]:
    """Delete those that are still abandoned: a player may have come back meanwhile."""
    doomed = delete(matches).where(matches.c.id.in_(ids), _abandoned(before))
    return list(connection.scalars(doomed.returning(matches.c.id)))
