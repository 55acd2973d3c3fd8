"""A record of deliberate deletions, so that a restore does not undo them.

Call `record_deletion` in the transaction that deletes. Only a digest of the key is stored, with a
count. A thing was deleted after a backup if the database's count is higher than the backup's.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Any, Final, TypeVar

from sqlalchemy import Connection, bindparam, case, select

from hemloch.model.credentials import digest
from hemloch.storage.connection import upsert
from hemloch.storage.schema import deletions

Key = str | tuple[object, ...]
K = TypeVar("K", bound=Key)

_RECORDED: Final = select(deletions.c.key, deletions.c.heir, deletions.c.times).where(
    deletions.c.kind == bindparam("kind"), deletions.c.key.in_(bindparam("keys", expanding=True))
)


class DeletionKind(StrEnum):
    """What was deleted. Each comment gives the key. The values are stored."""

    PLAYER = auto()  # its id
    BROWSER = auto()  # the digest of one that is not signed in and has asked to be forgotten
    HOLDER = auto()  # an owner (a browser's digest or guest's id) whose seats and sets have an heir
    DEVICE = auto()  # its digest
    OTHER_DEVICES = auto()  # the id of the player who signed them out
    SEAT = auto()  # the match's id and the credential's digest
    CHAT_LINE = auto()  # the match's id and the line's number
    NOTES = auto()  # the match's id and the seat, when they are emptied
    REPORT = auto()  # the match's id and the reporter's seat, when it is closed
    SCORES = auto()  # the id of the player whose matches were voided
    SUBSCRIPTION = auto()  # its id
    WEBHOOK = auto()  # its id
    BLOCK = auto()  # the ids of the player and of the blocked
    KEPT_SET = auto()  # a user set's id
    SET_LINK = auto()  # a user set's link, when it is withdrawn
    INSTALLED_SET = auto()  # its id
    LEAGUE = auto()  # its id
    MEMBER = auto()  # the ids of the league and of the player
    PLACE = auto()  # the ids of the league and of a guest who had it, and its `given_back` then


def record_deletion(connection: Connection, kind: DeletionKind, *keys: Key, heir: str = "") -> None:
    if digests := sorted({*map(_digest_of, keys)}):
        adding = upsert(connection, deletions).on_conflict_do_update(
            index_elements=deletions.primary_key, set_={"times": deletions.c.times + 1}
        )
        rows = [{"kind": kind, "key": it, "heir": heir, "times": 1} for it in digests]
        connection.execute(adding, rows)


def ever_deleted(connection: Connection, kind: DeletionKind, keys: Iterable[K]) -> set[K]:
    asked = {_digest_of(it): it for it in keys}
    return {
        asked[it.key] for it in connection.execute(_RECORDED, {"kind": kind, "keys": list(asked)})
    }


def _digest_of(key: Key) -> str:
    return digest(key if isinstance(key, str) else " ".join(map(str, key)))[:32]


def merge(target: Connection, rows: Iterable[Mapping[Any, Any]]) -> None:
    """Add another database's deletions, so that they also apply to older backups restored here."""
    new = upsert(target, deletions)
    theirs, ours = new.excluded.times, deletions.c.times
    higher = {"times": case((theirs > ours, theirs), else_=ours)}
    merging = new.on_conflict_do_update(index_elements=deletions.primary_key, set_=higher)
    target.execute(merging, [dict(row) for row in rows])


class DeletedSince:
    """The deletions that `target` has recorded since the backup `origin` was made."""

    def __init__(self, origin: Connection, target: Connection) -> None:
        self._origin, self._target = origin, target

    def deleted(self, kind: DeletionKind, keys: Iterable[K]) -> set[K]:
        return set(self.heirs(kind, keys))

    def heirs(self, kind: DeletionKind, keys: Iterable[K]) -> dict[K, list[str]]:
        """The deleted keys, each with the ids of the players who inherited from it, or ""."""
        asked = {_digest_of(it): it for it in keys}
        which = {"kind": kind, "keys": list(asked)}
        found: dict[K, list[str]] = {}
        if asked and (now := self._target.execute(_RECORDED, which).all()):
            backed_up = self._origin.execute(_RECORDED, which)
            then = {(key, heir): times for key, heir, times in backed_up}
            for key, heir, times in now:
                if times > then.get((key, heir), 0):
                    found.setdefault(asked[key], []).append(heir)
        return found
