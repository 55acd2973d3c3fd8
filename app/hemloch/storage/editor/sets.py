"""The card sets that users have made in the editor."""

from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from hemloch.model.editor.sets import EditId, ListedSet, UserSet
from hemloch.storage.deletions import DeletionKind, ever_deleted, record_deletion
from hemloch.storage.schema import my_sets


def of_owner(connection: Connection, owner: str) -> list[ListedSet]:
    """The last changed first."""
    columns = (my_sets.c[name] for name in ListedSet.__struct_fields__)
    query = select(*columns).where(my_sets.c.holder == owner)
    return [ListedSet(*it) for it in connection.execute(query.order_by(my_sets.c.at.desc(), "id"))]


def find(connection: Connection, set_id: str) -> UserSet | None:
    return _find(connection, my_sets.c.id == set_id)


def at_address(connection: Connection, address: str) -> UserSet | None:
    """The one with this id or link."""
    return _find(connection, (my_sets.c.id == address) | (my_sets.c.link == address))


def _find(connection: Connection, which: ColumnElement[bool]) -> UserSet | None:
    if not (row := connection.execute(select(my_sets).where(which)).first()):
        return None
    set_draft = msgspec.json.decode(row.manuscript, type=dict[str, dict[str, str]])
    edit_ids = msgspec.json.decode(row.stamps, type=tuple[EditId, ...])
    return UserSet(row.id, row.holder, set_draft, edit_ids, row.rev, row.at, row.link)


def add(connection: Connection, user_set: UserSet, name: str, mistakes: int) -> None:
    fixed = {"id": user_set.id, "holder": user_set.owner, "link": user_set.link}
    connection.execute(insert(my_sets), fixed | _row(user_set, name, mistakes))


def save(connection: Connection, user_set: UserSet, name: str, mistakes: int) -> bool:
    """Store the next `rev`. False if another writer was first, or the set is gone."""
    before = my_sets.c.id == user_set.id, my_sets.c.rev == user_set.rev - 1
    changing = update(my_sets).where(*before).values(_row(user_set, name, mistakes))
    return bool(connection.execute(changing).rowcount)


def _row(user_set: UserSet, name: str, mistakes: int) -> dict[str, Any]:
    return {
        "name": name,
        "manuscript": msgspec.json.encode(user_set.set_draft).decode(),
        "stamps": msgspec.json.encode(user_set.edit_ids).decode(),
        "mistakes": mistakes,
        "rev": user_set.rev,
        "at": user_set.at,
    }


def give_link(connection: Connection, set_id: str, link: str) -> None:
    without = my_sets.c.id == set_id, my_sets.c.link.is_(None)
    connection.execute(update(my_sets).where(*without).values(link=link))


def withdraw_link(connection: Connection, set_id: str, link: str) -> None:
    record_deletion(connection, DeletionKind.SET_LINK, link)
    clear_withdrawn_links(connection, [set_id])


def clear_withdrawn_links(connection: Connection, set_ids: Collection[str]) -> None:
    """No link is given out twice, so one that was ever withdrawn must not work."""
    which = my_sets.c.id.in_(set_ids)
    links = filter(None, connection.scalars(select(my_sets.c.link).where(which)))
    if withdrawn := ever_deleted(connection, DeletionKind.SET_LINK, links):
        clearing = update(my_sets).where(which, my_sets.c.link.in_(withdrawn))
        connection.execute(clearing.values(link=None))


def transfer(connection: Connection, former_owners: Collection[str], owner: str) -> None:
    theirs = my_sets.c.holder.in_(former_owners)
    connection.execute(update(my_sets).where(theirs).values(holder=owner))


def remove(connection: Connection, set_id: str) -> None:
    _remove(connection, my_sets.c.id == set_id)


def remove_all_of(connection: Connection, owner: str) -> None:
    _remove(connection, my_sets.c.holder == owner)


def _remove(connection: Connection, which: ColumnElement[bool]) -> None:
    removed = connection.scalars(delete(my_sets).where(which).returning(my_sets.c.id))
    record_deletion(connection, DeletionKind.KEPT_SET, *removed)
