"""Players, named or not."""

from collections.abc import Mapping
from typing import Any, Final

from msgspec.structs import asdict
from sqlalchemy import Connection, delete, insert, select, tuple_, update

from hemloch.model.names import Likeness
from hemloch.model.player import Login, Player
from hemloch.storage.schema import players

FIELDS: Final = tuple(players.c[name] for name in Player.__struct_fields__)
_LOGIN: Final = select(*FIELDS, players.c.password, players.c.recovery)
_OF_THE_NAMED: Final = ("name", "key", "look", "password", "recovery")


def add(connection: Connection, player: Player) -> None:
    connection.execute(insert(players), asdict(player) | {"name": None})


def give_name(connection: Connection, player_id: str, name: str) -> bool:
    """False if they have one already. It breaks a key if the name is taken."""
    guest = update(players).where(players.c.id == player_id, players.c.name.is_(None))
    return bool(connection.execute(guest.values(name=name, **Likeness.of(name)._asdict())).rowcount)


def set_secrets(connection: Connection, player_id: str, **secrets: str) -> None:
    """The hash of the `password`, or the digest of the `recovery` code."""
    connection.execute(update(players).where(players.c.id == player_id).values(secrets))


def with_id(connection: Connection, player_id: str) -> Player | None:
    row = connection.execute(select(*FIELDS).where(players.c.id == player_id)).first()
    return Player(*row) if row else None


def called(connection: Connection, name: Likeness) -> Login | None:
    """Whose name it is, or else whose it looks like."""
    for same in (players.c.key == name.key, players.c.look == name.look):
        if row := connection.execute(_LOGIN.where(same)).first():
            return Login(Player(*row[:-2]), row.password, row.recovery)
    return None


def newest(
    connection: Connection, part: str, before: tuple[int, str] | None, most: int
) -> list[Player]:
    """The named players with that in their names."""
    query = select(*FIELDS).where(players.c.key.contains(part, autoescape=True))
    if before:
        query = query.where(tuple_(players.c.at, players.c.id) < before)
    query = query.order_by(players.c.at.desc(), players.c.id.desc()).limit(most)
    return [Player(*row) for row in connection.execute(query)]


def remove(connection: Connection, player_id: str) -> None:
    connection.execute(delete(players).where(players.c.id == player_id))


def as_restored(connection: Connection, row: Mapping[str, Any]) -> Mapping[str, Any]:
    """A backup's player becomes a guest if another has taken the name here."""
    taken = row["name"] and called(connection, Likeness(row["key"], row["look"]))
    return {**row, **dict.fromkeys(_OF_THE_NAMED)} if taken else row
