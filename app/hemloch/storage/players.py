"""Players, named or not."""

from collections.abc import Mapping
from typing import Any, Final

from msgspec.structs import asdict
from sqlalchemy import (
    ColumnElement,
    Connection,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
    update,
)

from hemloch.formats.bot_mark import marked, unmarked
from hemloch.model.names import NameKeys, are_same, without_typed_mark
from hemloch.model.player import Login, Player
from hemloch.model.refusal import Refusal
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.schema import league_members, players

FIELDS: Final = tuple(players.c[name] for name in Player.__struct_fields__)
_LOGIN: Final = select(*FIELDS, players.c.password, players.c.recovery)
_NAMES_LOCK: Final = select(func.pg_advisory_xact_lock(int.from_bytes(b"names")))
_ACCOUNT_COLUMNS: Final = ("name", "key", "look", "password", "recovery")


def add(connection: Connection, player: Player) -> None:
    connection.execute(insert(players), asdict(player) | {"name": None})


def give_name(connection: Connection, player_id: str, name: str) -> bool:
    """False if they have one already. It is refused if the name is taken."""
    return _set_name(connection, player_id, name, players.c.name.is_(None))


def rename(connection: Connection, player_id: str, name: str) -> bool:
    """False if it is theirs already. It is refused if the name is another's."""
    return _set_name(connection, player_id, name, players.c.name.not_in([name, marked(name)]))


def _set_name(connection: Connection, player_id: str, name: str, only: ColumnElement[bool]) -> bool:
    naming = update(players).where(players.c.id == player_id, only)
    shown = case((players.c.bot, marked(name)), else_=name)
    naming = naming.values(name=shown, **NameKeys.of(name)._asdict())
    named = connection.execute(naming).rowcount > 0
    if named and _is_name_taken(connection, name, player_id):
        raise Refusal("name-taken")
    return named


def _is_name_taken(connection: Connection, name: str, player_id: str) -> bool:
    """No unique index can express `are_same`, so on Postgres this takes a lock for all names."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NAMES_LOCK)
    others = (it.player for it in _with_similar_name(connection, name) if it.player.id != player_id)
    return any(are_same(unmarked(it.name or ""), name) for it in others)


def set_flag(connection: Connection, player_id: str, flag: str, to: bool) -> bool:
    """`silenced` or `suspended`. False if it was so already."""
    otherwise = update(players).where(players.c.id == player_id, players.c[flag] != to)
    return bool(connection.execute(otherwise.values({flag: to})).rowcount)


def set_language(connection: Connection, player_id: str, code: str) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(language=code))


def set_secrets(connection: Connection, /, player_id: str, **secrets: str) -> None:
    """The hash of the `password`, or the digest of the `recovery` code."""
    connection.execute(update(players).where(players.c.id == player_id).values(secrets))


def with_id(connection: Connection, player_id: str) -> Player | None:
    row = connection.execute(select(*FIELDS).where(players.c.id == player_id)).first()
    return Player(*row) if row else None


def find_by_name(connection: Connection, name: str, or_nearly: bool = False) -> Login | None:
    """The player with this name or a look-alike; if `or_nearly`, else one that shares a key.
    A bot is found with or without its mark.
    """
    bare = without_typed_mark(name)
    near = [it for it in _with_similar_name(connection, bare) if bare == name or it.player.bot]
    same = (it for it in near if are_same(unmarked(it.player.name or ""), bare))
    return next(same, near[0] if near and or_nearly else None)


def _with_similar_name(connection: Connection, name: str) -> list[Login]:
    """Players whose name shares `key` or `look`. Those that share `key` come first, by age."""
    key, look = NameKeys.of(name)
    query = _LOGIN.where((players.c.key == key) | (players.c.look == look))
    rows = connection.execute(query.order_by(players.c.key != key, players.c.at, players.c.id))
    return [Login(Player(*row[:-2]), row.password, row.recovery) for row in rows]


def newest(
    connection: Connection, part: str, before: tuple[int, str] | None, most: int
) -> list[Player]:
    """The named players with that in their names."""
    query = select(*FIELDS).where(players.c.key.contains(part, autoescape=True))
    if before:
        query = query.where(tuple_(players.c.at, players.c.id) < before)
    query = query.order_by(players.c.at.desc(), players.c.id.desc())
    return [Player(*row) for row in connection.execute(query.limit(most))]


def remove(connection: Connection, player_id: str) -> None:
    connection.execute(delete(players).where(players.c.id == player_id))
    record_deletion(connection, DeletionKind.PLAYER, player_id)
    erase_guest_names(connection, player_id)


def erase_guest_names(connection: Connection, player_id: str) -> None:
    """The names under which a deleted player joined leagues as a guest. A guest who only signed in
    as another member keeps theirs, until that member is deleted."""
    column = league_members.c
    has_heir = exists().where(players.c.id == column.heir)
    own = (column.player_id == player_id) | (column.heir == player_id)
    theirs = update(league_members).where(own, ~has_heir)
    connection.execute(theirs.values(guest_name=None, guest_key=None, guest_look=None))


def as_restored(connection: Connection, row: Mapping[str, Any]) -> Mapping[str, Any]:
    """A backup's player becomes a guest if another has taken the name here."""
    taken = row["name"] and _is_name_taken(connection, unmarked(row["name"]), row["id"])
    return {**row, **dict.fromkeys(_ACCOUNT_COLUMNS)} if taken else row
