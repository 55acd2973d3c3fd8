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
_LAST: Final = b"\xff"  # no UTF-8 has it
_MERGED: Final = 6
COMMON: Final = 1000
"""So many rows are too many to sort."""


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
    """The newest rows of a query that asks for all these words, in its order.

    None if the words are so common that it is better to read the query's own table.
    """
    ranges = _ranges(connection, table, words, most)
    (key,) = (it.column for it in table.c.owner.foreign_keys)
    owners = select(table.c.at, table.c.owner).order_by(table.c.at.desc(), table.c.owner.desc())
    if before:
        owners = owners.where(table.c.at <= before[0], tuple_(table.c.at, table.c.owner) < before)
    for limit in (most, COMMON) if ranges else ():
        found = [connection.execute(owners.where(it).limit(limit)).all() for it in ranges]
        newest = sorted((tuple(row) for some in found for row in some), reverse=True)[:limit]
        wanted = key.in_({owner for _, owner in newest})
        rows = list(connection.execute(query.where(wanted).limit(most)))
        if len(rows) == most or len(newest) < limit:
            return rows
    return None


def _ranges(
    connection: Connection, table: Table, words: Iterable[str], few: int
) -> list[ColumnElement[bool]]:
    """Where in the index to look. Each range is short enough to sort, or else is in order."""
    ends = {part.encode() for word in words for part in (word[:_LETTERS], word[-_LETTERS:])}
    parts, suffix = sorted(ends, key=lambda it: (-len(it), it)), table.c.suffix
    count, rarest = COMMON, b""
    for part in parts:
        # Without an order, Postgres would gather the whole range before it counted any.
        within = select(suffix).where(suffix.between(part, part + _LAST)).order_by(suffix)
        some = within.limit(count).subquery()
        if (found := connection.scalar(select(func.count()).select_from(some)) or 0) < count:
            count, rarest = found, part
        if count <= few:
            break
    if rarest or not parts:
        return [suffix.between(rarest, rarest + _LAST)] if rarest else []
    # A keen player's name has many rows, but under few suffixes.
    each: list[bytes] = []
    under = select(suffix).where(suffix < parts[0] + _LAST).order_by(suffix).limit(1)
    while len(each) <= _MERGED:
        if not (
            following := connection.scalar(
                under.where(suffix > each[-1] if each else suffix >= parts[0])
            )
        ):
            return [suffix == it for it in each]
        each.append(following)
    return []
