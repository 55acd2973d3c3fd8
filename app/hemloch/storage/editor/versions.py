"""The kept versions of each user set."""

import msgspec
from sqlalchemy import Connection, delete, insert, select

from hemloch.formats.editor.parts import SetDraft
from hemloch.model.editor.versions import SetVersion, with_version
from hemloch.storage.schema import my_sets, set_versions


def of_set(connection: Connection, set_id: str) -> list[SetVersion]:
    """The latest first."""
    column = set_versions.c
    query = select(set_versions).where(column.set_id == set_id)
    return [
        SetVersion(it.id, it.number, msgspec.json.decode(it.set_draft), it.origin, it.tested, it.at)
        for it in connection.execute(query.order_by(column.at.desc(), column.number.desc()))
    ]


def add(connection: Connection, set_id: str, version: SetVersion) -> None:
    encoded = {"set_id": set_id, "set_draft": msgspec.json.encode(version.set_draft).decode()}
    connection.execute(insert(set_versions), msgspec.structs.asdict(version) | encoded)


def keep(connection: Connection, set_id: str, set_draft: SetDraft, tested: bool, at: int) -> None:
    """This may push the oldest one out. It does nothing if the set is gone."""
    if not connection.scalar(select(my_sets.c.id).where(my_sets.c.id == set_id).with_for_update()):
        return
    before = of_set(connection, set_id)
    latest, *others = with_version(before, set_draft, tested, at)
    replaced = set_versions.c.id.not_in([it.id for it in others])
    connection.execute(delete(set_versions).where(set_versions.c.set_id == set_id, replaced))
    add(connection, set_id, latest)
