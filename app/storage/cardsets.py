"""The card sets that an operator has installed."""

from sqlalchemy import Connection, delete, insert, select

from app.storage.tables import card_sets


def names(connection: Connection) -> dict[str, str]:
    rows = connection.execute(select(card_sets.c.id, card_sets.c.name))
    return {row.id: row.name for row in rows}


def body(connection: Connection, set_id: str) -> str | None:
    found: str | None = connection.scalar(select(card_sets.c.body).where(card_sets.c.id == set_id))
    return found


def add(connection: Connection, set_id: str, name: str, body: str, at: int) -> None:
    connection.execute(insert(card_sets).values(id=set_id, name=name, body=body, at=at))


def remove(connection: Connection, set_id: str) -> bool:
    return bool(connection.execute(delete(card_sets).where(card_sets.c.id == set_id)).rowcount)
