"""Finding any part of a name without reading every row.

Each word of a name is kept under all of its suffixes, cut short. A part of the word is then the
beginning of one of them, which is one range of an index.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    delete,
    func,
    insert,
    select,
    tuple_,
)

_LETTERS: Final = 8
COMMON: Final = 1000
"""What is found so often fills a page sooner if the rows are simply read in order."""


def rows_for(owner: str, at: int, text: str, *beginnings: str) -> list[dict[str, object]]:
    """`text` is folded. Of `beginnings`, only the start can be found."""
    parts = {word[start:] for word in text.split() for start in range(len(word))}
    kept = {part[:_LETTERS].encode() for part in (*parts, *beginnings)}
    return [{"suffix": suffix, "at": at, "owner": owner} for suffix in kept]


def keep(
    connection: Connection, table: Table, stale: Sequence[str], rows: Sequence[dict[str, object]]
) -> None:
    """Drop all that the `stale` owners have, and add the rows."""
    if stale:
        connection.execute(delete(table).where(table.c.owner.in_(stale)))
    if rows:
        connection.execute(insert(table), rows)


def search(
    connection: Connection,
    table: Table,
    words: Iterable[str],
    query: Select[*tuple[Any, ...]],
    before: tuple[int, str] | None,
    most: int,
) -> list[Row[*tuple[Any, ...]]] | None:
    """The newest rows of a query that asks for all these words; None if each word is common."""
    ends = {part for word in words for part in (word[:_LETTERS], word[-_LETTERS:])}
    count, rarest = COMMON, ""
    for part in sorted(ends, key=len, reverse=True):
        some = select(table.c.at).where(_beginning(table, part)).limit(count).subquery()
        if (
            found := connection.execute(select(func.count()).select_from(some)).scalar_one()
        ) < count:
            count, rarest = found, part
        if count <= most:
            break
    if not rarest:
        return None
    (key,) = (it.column for it in table.c.owner.foreign_keys)
    owners = select(table.c.at, table.c.owner).where(_beginning(table, rarest)).distinct()
    if before:
        owners = owners.where(tuple_(table.c.at, table.c.owner) < before)
    owners = owners.order_by(table.c.at.desc(), table.c.owner.desc())
    rows: list[Row[*tuple[Any, ...]]] = []
    for start, size in ((0, most), (most, COMMON)):
        if start < count and len(rows) < most:
            ids = [row.owner for row in connection.execute(owners.offset(start).limit(size))]
            rows += connection.execute(query.where(key.in_(ids)).limit(most - len(rows)))
    return rows


def _beginning(table: Table, part: str) -> ColumnElement[bool]:
    """No UTF-8 has the byte FF."""
    return table.c.suffix.between(part.encode(), part.encode() + b"\xff")
