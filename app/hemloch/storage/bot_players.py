"""The bots that somebody can challenge."""

from collections.abc import Collection

from sqlalchemy import Connection, false, select, true

from hemloch.model.ratings import Leader
from hemloch.storage import blocks
from hemloch.storage.ratings import rating_in
from hemloch.storage.schema import players, ratings


def open_to(connection: Connection, viewer: str, among: Collection[str], most: int) -> list[Leader]:
    """Those of these bots that could play the viewer, who may be a guest, by name."""
    barred = {viewer, *(id_ for pair in blocks.involving(connection, viewer) for id_ in pair)}
    query = select(ratings, players.c.name).select_from(players.outerjoin(ratings))
    query = query.where(players.c.id.in_(set(among) - barred), players.c.name.is_not(None))
    query = query.where(players.c.bot == true(), players.c.suspended == false())
    rows = connection.execute(query.order_by(players.c.key).limit(most))
    return [Leader(row.name, rating_in(row if row.player_id else None)) for row in rows]
