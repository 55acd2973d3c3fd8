"""Copying between databases. A backup is a SQLite file, whatever it was taken from."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from sqlalchemy import URL, Column, Connection, Engine, Table, select

from hemloch.errors import Fatal
from hemloch.model.leagues.league import League
from hemloch.storage import deletions, ratings, schema, uptime
from hemloch.storage import leagues as stored_leagues
from hemloch.storage.connection import (
    describe,
    file_url,
    open_engine,
    reading,
    upsert,
    writing,
    writing_beside_a_server,
)
from hemloch.storage.deletion_replay import DeletionReplay, unrecorded_deletions
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.editor.sets import clear_withdrawn_links
from hemloch.storage.matches import load, revs
from hemloch.storage.migrations import migrate, revision
from hemloch.storage.players import as_restored, with_id
from hemloch.storage.schema import TRANSIENT, UPTIME, leagues, matches, metadata, my_sets, players

_ROWS_AT_ONCE: Final = 2000
_MATCHES_AT_ONCE: Final = 40
_OF_A_PLAYER: Final = (
    schema.devices.c.player_id,
    schema.ratings.c.player_id,
    schema.puzzle_streaks.c.player_id,
    schema.webhooks.c.player_id,
    schema.vacations.c.player_id,
)
_OF_A_LEAGUE: Final = (
    schema.league_members.c.league_id,
    schema.league_pairings.c.league_id,
    schema.idempotency.c.league_id,
)
_OF_A_SET: Final = (schema.set_versions.c.set_id,)
_CHILD_TABLES: Final = [it.table.name for it in (*_OF_A_PLAYER, *_OF_A_LEAGUE, *_OF_A_SET)]
_MERGED_SEPARATELY: Final = (
    "uptime",
    "recounts",
    "deletions",
    "follow_ups",
    "players",
    "leagues",
    "my_sets",
)
"""A restore does not simply copy these, nor the child tables of players, leagues and user sets."""

Progress = Callable[[int], object]


class MergeCounts(NamedTuple):
    """`differing` counts the `present` matches whose `rev` is not the backup's."""

    added: int
    present: int
    differing: int


@contextmanager
def _writing_without_a_log(engine: sa.Engine) -> Iterator[Connection]:
    """For a file that is thrown away if this fails. A log would write all of it twice."""
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=OFF")
        connection.exec_driver_sql("BEGIN")
        yield connection


def snapshot(source: URL, path: Path, progress: Progress) -> int:
    """Write the database as of one moment, in the schema that it has. Returns its matches."""
    left_out = ["alembic_version", *(t.name for t in metadata.sorted_tables if t.info == TRANSIENT)]
    with open_engine(source) as engine, reading(engine) as origin:
        version = revision(origin, describe(source))
        if version is None:
            raise Fatal(f"{describe(source)} holds no Hemloch database")
        migrate(file_url(path), to=version)
        with open_engine(file_url(path)) as copy, _writing_without_a_log(copy) as target:
            layout = sa.MetaData()
            layout.reflect(target)
            for table in layout.sorted_tables:
                if table.name not in left_out:
                    for rows in _batches(origin, table):
                        _insert(target, table, rows)
                        progress(len(rows))
            count = target.scalar(select(sa.func.count()).select_from(matches))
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
    with open_engine(file_url(path)) as engine, reading(engine) as connection:
        revision(connection, str(backup))
    migrate(file_url(path))


def merge(path: Path, destination: URL, progress: Progress) -> MergeCounts:
    """Add what the destination lacks, except what was deleted there, in short transactions."""
    first, owned, last = _by_foreign_keys()
    added = present = differing = 0
    with (
        open_engine(file_url(path)) as copy,
        reading(copy) as origin,
        open_engine(destination) as engine,
    ):
        _merge_deletions(origin, engine)
        _merge_players(origin, engine)
        _merge_sets(origin, engine)
        _copy_whole(origin, engine, first)
        listed = select(matches.c.id, matches.c.rev, matches.c.league)
        for batch in origin.execute(listed).mappings().partitions(_MATCHES_AT_ONCE):
            with reading(engine) as connection:
                held = revs(connection, [row["id"] for row in batch])
                lacking = [row for row in batch if row["id"] not in held]
                restorable = DeletionReplay(origin, connection).restorable(matches, lacking)
            ids = [row["id"] for row in restorable]
            new = matches.c.id.in_(ids)
            rows = {
                table: origin.execute(select(table).select_from(joined).where(new)).mappings().all()
                for table, joined in owned.items()
            }
            with writing_beside_a_server(engine) as target:
                shift = uptime.total(target) - uptime.total(origin)
                for table, some in rows.items():
                    _insert(target, table, _shifted(table, some, shift))
                added += DeletionReplay(origin, target).apply_to_matches(ids) if ids else 0
            present += len(held)
            differing += sum(held.get(row["id"], row["rev"]) != row["rev"] for row in batch)
            progress(len(batch))
        _copy_whole(origin, engine, last)
        _merge_leagues(origin, engine)
        # A running server starts follow-ups at once, so their matches and leagues go first.
        _copy_whole(origin, engine, [schema.follow_ups])
        if origin.execute(select(schema.scores).limit(1)).first():
            with writing(engine) as target:
                ratings.recalculate_from(target, 0)
    return MergeCounts(added, present, differing)


def _merge_deletions(origin: Connection, engine: Engine) -> None:
    with reading(engine) as connection:
        left = unrecorded_deletions(origin, connection)
    for rows in _batches(origin, schema.deletions):
        with writing_beside_a_server(engine) as target:
            deletions.merge(target, rows)
    with writing(engine) as target:
        record_deletion(target, DeletionKind.PLAYER, *left)


def _merge_players(origin: Connection, engine: Engine) -> None:
    """One who is already there is left alone, so a device that was signed out stays so."""
    for batch in origin.execute(select(players)).mappings().partitions(_MATCHES_AT_ONCE):
        with writing_beside_a_server(engine) as target:
            lacking = [it for it in batch if not with_id(target, it["id"])]
            restorable = DeletionReplay(origin, target).restorable(players, lacking)
            new = [as_restored(target, it) for it in restorable]
            _insert(target, players, new)
            _copy_child_rows(origin, target, _OF_A_PLAYER, [it["id"] for it in new])


def _merge_sets(origin: Connection, engine: Engine) -> None:
    """One that is already there keeps its cards and versions. No withdrawn link comes back."""
    for batch in origin.execute(select(my_sets)).mappings().partitions(_MATCHES_AT_ONCE):
        ids = [it["id"] for it in batch]
        with writing_beside_a_server(engine) as target:
            there = set(target.scalars(select(my_sets.c.id).where(my_sets.c.id.in_(ids))))
            lacking = [it for it in batch if it["id"] not in there]
            new = DeletionReplay(origin, target).restorable(my_sets, lacking)
            _insert(target, my_sets, new)
            _copy_child_rows(origin, target, _OF_A_SET, [it["id"] for it in new])
            clear_withdrawn_links(target, ids)


def _merge_leagues(origin: Connection, engine: Engine) -> None:
    """A league is copied with all its rows, after its matches, unless it is already there."""
    for league in origin.execute(select(leagues)).mappings():
        with writing_beside_a_server(engine) as target:
            replay = DeletionReplay(origin, target)
            there = target.scalar(select(leagues.c.id).where(leagues.c.id == league["id"]))
            if not there and replay.restorable(leagues, [league]):
                _insert(target, leagues, [league])
                _copy_child_rows(origin, target, _OF_A_LEAGUE, [league["id"]])
                if added := stored_leagues.load(target, league["id"]):
                    replay.apply_to_league(added)
                    _record_ended_matches(target, added)


def _record_ended_matches(target: Connection, league: League) -> None:
    """Record the results of matches that ended after they were restored but before their league."""
    found = [load(target, it.match_id or "") for it in league.undecided]
    stored_leagues.record_results(target, [it for it in found if it and not it.is_open])


def _copy_child_rows(
    origin: Connection, target: Connection, keys: Sequence[Column[Any]], owners: list[str]
) -> None:
    for key in keys:
        rows = origin.execute(select(key.table).where(key.in_(owners))).mappings().all()
        _insert(target, key.table, DeletionReplay(origin, target).restorable(key.table, rows))


def _by_foreign_keys() -> tuple[list[Table], dict[Table, sa.FromClause], list[Table]]:
    """The tables that need no match; those whose every row belongs to one, with the join that
    finds it; and those that may refer to none or to several, and so must wait for them all."""
    first: list[Table] = []
    owned: dict[Table, sa.FromClause] = {matches: matches}
    receipts = metadata.tables["idempotency"]
    owned[receipts] = matches.join(receipts)  # a league's receipt comes with the league
    last: list[Table] = []
    for table in metadata.sorted_tables:
        separate = table.name in _MERGED_SEPARATELY or table.name in _CHILD_TABLES
        if table is matches or table.info == TRANSIENT or separate:
            continue
        keys = [it for it in table.foreign_key_constraints if it.referred_table in (*owned, *last)]
        match keys:
            case [key] if key.referred_table in owned and not any(c.nullable for c in key.columns):
                same = [each.parent == each.column for each in key.elements]
                owned[table] = owned[key.referred_table].join(table, sa.and_(*same))
            case _:
                (last if keys else first).append(table)
    return first, owned, last


def _copy_whole(origin: Connection, engine: Engine, tables: list[Table]) -> None:
    for table in tables:
        for rows in _batches(origin, table):
            with writing_beside_a_server(engine) as target:
                _insert(target, table, DeletionReplay(origin, target).restorable(table, rows))


def _batches(origin: Connection, table: Table) -> Iterator[Sequence[Any]]:
    rows = origin.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
    return rows.mappings().partitions()


def _shifted(table: Table, rows: Sequence[Any], shift: int) -> Sequence[Any]:
    """Every clock goes on from where the backup stopped it."""
    columns = [column.name for column in table.columns if column.info == UPTIME]
    return [{**row, **{name: row[name] + shift for name in columns}} for row in rows]


def _insert(target: Connection, table: Table, rows: Sequence[Any]) -> None:
    if rows:
        target.execute(upsert(target, table).on_conflict_do_nothing(), [dict(row) for row in rows])
