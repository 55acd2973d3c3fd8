"""Bringing a database up to this release's schema."""

from importlib import import_module
from typing import Final

from sqlalchemy import URL, Connection, func, inspect, select, text

from hemloch.assets import MIGRATIONS
from hemloch.errors import Fatal
from hemloch.settings import Settings
from hemloch.storage import files
from hemloch.storage.backup_folder import BackupFolder
from hemloch.storage.connection import (
    describe,
    open_engine,
    parse_url,
    reading,
    sqlite_file,
    writing,
)

_MIGRATION_LOCK: Final = int.from_bytes(b"hemloch")


def migrate(url: URL, to: str | None = None, backups: BackupFolder | None = None) -> None:
    """Servers that start at once take turns under a lock, and all but the first find no work.

    A SQLite file is first copied to `backups`, under that same lock.
    """
    path, wanted = sqlite_file(url), to or newest_revision()
    with open_engine(url) as engine:
        if path:
            files.create_private(path)
        with reading(engine) as connection:
            behind = revision(connection, describe(url)) != wanted
        if behind:
            import_module("alembic.command")  # It is slow to load, and others wait for the lock.
        with writing(engine) as connection:
            if not path:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if (current := revision(connection, describe(url))) != wanted:
                if path and current and backups:
                    backups.copy_before_upgrade(path, current)
                _upgrade(connection, wanted)
        if path:
            files.make_private(path)


def upgrade(settings: Settings) -> None:
    """Migrate the database that a host uses."""
    migrate(parse_url(settings.database_url), backups=BackupFolder.of(settings))


def newest_revision() -> str:
    return _revisions()[-1]


def revision(connection: Connection, place: str) -> str | None:
    """The database's schema, or None if it is empty. Raises Fatal for one that is too new."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current not in (None, *_revisions()):
        raise Fatal(
            f"the database {place} has schema {current}, which is newer than this program's "
            f"{newest_revision()}; upgrade Hemloch"
        )
    return current


def _revisions() -> list[str]:
    """In order. A migration's file name begins with its revision, which is a number."""
    return sorted(it.name.partition("_")[0] for it in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def _upgrade(connection: Connection, wanted: str) -> None:
    """Alembic takes 11 MB, so a process that finds the database up to date never loads it."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, wanted)
