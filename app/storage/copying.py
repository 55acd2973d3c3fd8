"""Copying between databases. A backup is a SQLite file, whatever it was taken from."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Final, NamedTuple

from sqlalchemy import URL, Connection, Engine, MetaData, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite

from app.errors import Fatal
from app.storage import tables
from app.storage.connection import describe, file_url, opened, reading, writing
from app.storage.matches import revs
from app.storage.schema import migrate, revision

_LEFT_OUT: Final = ("alembic_version", "admin_sessions", "verifications")
_ROWS_AT_ONCE: Final = 2000
_MATCHES_AT_ONCE: Final = 100

Progress = Callable[[int], object]


class Merged(NamedTuple):
    """Of the matches that were already there, `differing` are not as the backup has them."""

    added: int
    present: int
    differing: int


def snapshot(source: URL, path: Path, progress: Progress) -> int:
    """Write the database as of one moment, in the schema that it has. Returns its matches."""
    with opened(source) as engine, reading(engine) as origin:
        schema = revision(origin, describe(source))
        if schema is None:
            raise Fatal(f"{describe(source)} holds no Hemloch database")
        migrate(file_url(path), to=schema)
        with opened(file_url(path)) as copy, writing(copy) as target:
            layout = MetaData()
            layout.reflect(target)
            for table in layout.sorted_tables:
                if table.name not in _LEFT_OUT:
                    _copy_all(origin, target, table, progress)
            count = target.scalar(select(func.count()).select_from(tables.matches))
    with closing(sqlite3.connect(path)) as finished:
        finished.execute("PRAGMA journal_mode=DELETE")  # one file, readable on any medium
    return count or 0


def unpack(backup: Path, path: Path) -> None:
    """Make a copy of a backup in today's schema, leaving the backup untouched."""
    try:
        with (
            closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(path)) as copy,
        ):
            source.backup(copy)
            copy.execute("SELECT count(*) FROM alembic_version, matches")
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        raise Fatal(f"{backup} is not a readable Hemloch backup: {error}") from None
    if verdict != "ok":
        raise Fatal(f"{backup} is damaged: {' '.join(verdict.split())}")
    with opened(file_url(path)) as engine, reading(engine) as connection:
        revision(connection, str(backup))
    migrate(file_url(path))


def merge(path: Path, destination: URL, progress: Progress) -> Merged:
    """Add what the destination lacks, in short transactions of whole matches."""
    owned = [table for table in tables.metadata.sorted_tables if table.foreign_keys]
    added = present = differing = 0
    with opened(file_url(path)) as copy, reading(copy) as origin, opened(destination) as engine:
        matches = origin.execute(select(tables.matches)).mappings()
        for batch in matches.partitions(_MATCHES_AT_ONCE):
            held = _revs(engine, [row["id"] for row in batch])
            new = [row for row in batch if row["id"] not in held]
            ids = [row["id"] for row in new]
            with writing(engine) as target:
                _insert(target, tables.matches, new)
                for table in owned:
                    rows = origin.execute(select(table).where(table.c.match_id.in_(ids)))
                    _insert(target, table, rows.mappings().all())
            added, present = added + len(new), present + len(held)
            differing += sum(held.get(row["id"], row["rev"]) != row["rev"] for row in batch)
            progress(len(batch))
        for table in tables.metadata.sorted_tables:
            if table not in (tables.matches, *owned) and table.name not in _LEFT_OUT:
                with writing(engine) as target:
                    _copy_all(origin, target, table, lambda rows: None)
    return Merged(added, present, differing)


def _revs(engine: Engine, ids: Sequence[str]) -> dict[str, int]:
    with reading(engine) as connection:
        return revs(connection, ids)


def _copy_all(origin: Connection, target: Connection, table: Table, progress: Progress) -> None:
    rows = origin.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
    for batch in rows.mappings().partitions():
        _insert(target, table, batch)
        progress(len(batch))


def _insert(target: Connection, table: Table, rows: Sequence[Any]) -> None:
    if rows:
        insert = sqlite.insert if target.dialect.name == "sqlite" else postgresql.insert
        target.execute(insert(table).on_conflict_do_nothing(), [dict(row) for row in rows])
