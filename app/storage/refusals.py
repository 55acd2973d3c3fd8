"""The latest refused moves of each match."""

from typing import Final

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, delete, insert, select

from app.storage.tables import refusals

KEPT: Final = 50


class RefusedMove(Struct, frozen=True):
    """`seq` is the match's at the time; `steps` is the move as sent, joined by commas."""

    match_id: str
    id: str
    seq: int
    seat: str
    steps: str
    code: str
    reason: str
    at: int


_NEWEST_FIRST = refusals.c.at.desc(), refusals.c.id.desc()


def add(connection: Connection, refused: RefusedMove) -> None:
    connection.execute(insert(refusals), asdict(refused))
    ours = refusals.c.match_id == refused.match_id
    kept = select(refusals.c.id).where(ours).order_by(*_NEWEST_FIRST).limit(KEPT)
    connection.execute(delete(refusals).where(ours, refusals.c.id.not_in(kept)))


def of_match(connection: Connection, match_id: str) -> list[RefusedMove]:
    query = select(refusals).where(refusals.c.match_id == match_id).order_by(*_NEWEST_FIRST)
    return [RefusedMove(*row) for row in connection.execute(query)]
