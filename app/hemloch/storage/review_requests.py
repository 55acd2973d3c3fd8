"""The queue of those who want their matches reviewed in spare time."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from hemloch.storage.connection import upsert
from hemloch.storage.schema import review_requests as requests


class Turn(NamedTuple):
    """A server's claim on a request. It holds while the request's `due` is still `until`."""

    holder: str
    until: int


def matches_left(connection: Connection, holder: str) -> int:
    left = select(requests.c.matches_left).where(requests.c.holder == holder)
    return connection.scalar(left) or 0


def add(connection: Connection, holder: str, matches: int, now: int) -> None:
    """A request that is there already keeps its place."""
    new = upsert(connection, requests).values(holder=holder, matches_left=matches, due=now)
    renewed = {"matches_left": matches}
    connection.execute(new.on_conflict_do_update(index_elements=["holder"], set_=renewed))


def first_due(connection: Connection, now: int) -> Turn | None:
    """The request that has waited longest."""
    due = select(requests.c.holder, requests.c.due).where(requests.c.due <= now)
    row = connection.execute(due.order_by(requests.c.due, requests.c.holder).limit(1)).first()
    return Turn(*row) if row else None


def put_off(connection: Connection, turn: Turn, until: int, reviewed: int = 0) -> Turn | None:
    """None if another server has taken the request meanwhile, or it is gone."""
    same = requests.c.holder == turn.holder, requests.c.due == turn.until
    values = {"due": until, "matches_left": requests.c.matches_left - reviewed}
    if not connection.execute(update(requests).where(*same).values(values)).rowcount:
        return None
    spent = requests.c.holder == turn.holder, requests.c.matches_left <= 0
    if reviewed and connection.execute(delete(requests).where(*spent)).rowcount:
        return None
    return Turn(turn.holder, until)


def drop(connection: Connection, holder: str) -> None:
    connection.execute(delete(requests).where(requests.c.holder == holder))
