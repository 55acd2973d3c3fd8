"""Who waits to be paired."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import asdict
from sqlalchemy import Connection, delete, insert, select, update

from hemloch.model.seeks import Seek
from hemloch.storage.schema import seeks

POOL: Final = 200
_WAITING: Final = seeks.c.match_id.is_(None)


def of(connection: Connection, holder: str, since: int) -> Seek | None:
    query = select(seeks).where(seeks.c.holder == holder, seeks.c.seen_at >= since)
    return Seek(*row) if (row := connection.execute(query).first()) else None


def waiting(connection: Connection, since: int, like: Seek | None = None) -> list[Seek]:
    """Those who have waited longest, of all who could play one `like` that."""
    query = select(seeks).where(_WAITING, seeks.c.seen_at >= since)
    if like:
        query = query.where(seeks.c.clock == like.clock, seeks.c.rated == like.rated)
    return [Seek(*row) for row in connection.execute(query.order_by(seeks.c.at).limit(POOL))]


def put(connection: Connection, seek: Seek, was: Seek | None, since: int) -> None:
    """In place of the one that `was`. It breaks a key if that has changed meanwhile."""
    connection.execute(delete(seeks).where(seeks.c.seen_at < since))
    if was:
        same = seeks.c.holder == was.holder, seeks.c.match_id == was.match_id
        connection.execute(delete(seeks).where(*same))
    connection.execute(insert(seeks), asdict(seek))


def renew(connection: Connection, holder: str, at: int) -> None:
    connection.execute(update(seeks).where(seeks.c.holder == holder, _WAITING).values(seen_at=at))


def claim(connection: Connection, pair: Sequence[Seek], match_id: str) -> bool:
    """False unless each still waits as it was read."""
    for seek in sorted(pair, key=lambda it: it.holder):
        same = [seeks.c[it] == getattr(seek, it) for it in ("holder", "at", "clock", "rated")]
        claiming = update(seeks).where(*same, _WAITING).values(match_id=match_id)
        if not connection.execute(claiming).rowcount:
            return False
    return True


def drop(connection: Connection, holder: str, paired_too: bool = False) -> None:
    own = delete(seeks).where(seeks.c.holder == holder)
    connection.execute(own if paired_too else own.where(_WAITING))
