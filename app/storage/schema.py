"""Bringing a database up to this release's schema."""

from typing import Final

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DBAPIError

from app.assets import MIGRATIONS
from app.errors import Fatal
from app.storage.connection import describe, engine_for, reason, sqlite_file, writing

_MIGRATION_LOCK: Final = int.from_bytes(b"hemloch")


def migrate(url: URL) -> None:
    """Servers that start at once take turns under a lock, and all but the first find no work."""
    engine = engine_for(url)
    try:
        if path := sqlite_file(url):
            path.parent.mkdir(parents=True, exist_ok=True)
        with writing(engine) as connection:
            if not path:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _upgrade(connection, describe(url))
    except (DBAPIError, OSError) as error:
        raise Fatal(f"cannot open the database {describe(url)}: {reason(error)}") from None
    finally:
        engine.dispose()


def _upgrade(connection: Connection, place: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current not in {None, *(script.revision for script in scripts.walk_revisions())}:
        raise Fatal(
            f"the database {place} has schema {current}, which is newer than this program's "
            f"{scripts.get_current_head()}; upgrade Hemloch"
        )
    if current != scripts.get_current_head():
        command.upgrade(config, "head")
