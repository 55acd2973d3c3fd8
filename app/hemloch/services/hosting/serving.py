"""Getting the database ready for a server or a command, and checking that it answers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import select

from hemloch.errors import Fatal
from hemloch.model.hosting import ServerStart
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_secret
from hemloch.settings import Settings
from hemloch.storage import files, hosting
from hemloch.storage.connection import (
    describe,
    open_engine,
    parse_url,
    reading,
    sqlite_file,
    writing,
)
from hemloch.storage.migrations import upgrade


@contextmanager
def database_to_serve(settings: Settings, workers: int) -> Iterator[str]:
    """Migrate the database and yield its place in words.

    SQLite carries no notices between processes, so one process at a time may serve a file.
    """
    url = parse_url(settings.database_url)
    path = sqlite_file(url)
    if path and workers > 1:
        raise Fatal(
            "SQLite serves from one process: use --workers 1, "
            "or set HEMLOCH_DATABASE_URL to a postgresql:// database"
        )
    with ExitStack() as stack:
        try:
            if path:
                lock_file = files.lock_file(path, files.SERVER_LOCK_SUFFIX)
                stack.enter_context(FileLock(lock_file, timeout=3))
        except Timeout:
            raise Fatal(f"another server is using {path}; several need Postgres") from None
        except OSError as error:
            raise Fatal(f"cannot open the database {path}: {error.strerror}") from None
        upgrade(settings)
        yield describe(url)


def note_start(settings: Settings) -> None:
    """For `hemloch doctor`, which is often run without the server's environment."""
    tunnel = settings.tunnel
    address = (tunnel.url, str(tunnel.file)) if tunnel else (settings.public_url, "")
    with open_engine(parse_url(settings.database_url)) as engine, writing(engine) as connection:
        hosting.save_start(connection, ServerStart(new_secret(), *address, settings.backup_dir))


def count_running_matches(settings: Settings) -> int:
    """Those between two people, each at their own browser."""
    with open_engine(parse_url(settings.database_url)) as engine, reading(engine) as connection:
        return hosting.count_running_matches(connection)


def require_existing_database(settings: Settings) -> None:
    """A mistyped path must not become a new, empty database in which all is well."""
    path = sqlite_file(parse_url(settings.database_url))
    if path and not path.exists():
        raise Fatal(f"there is no database at {path}; is HEMLOCH_DATABASE_URL the server's?")


async def check_database(runtime: Runtime) -> None:
    """Raises Unavailable unless the database answers."""
    await runtime.db.read(lambda connection: connection.execute(select(1)).all())
