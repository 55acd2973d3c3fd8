"""Opening a server's database from a command."""

from contextlib import AbstractAsyncContextManager

from app.errors import Fatal
from app.services.core import Core, open_core
from app.settings import Settings
from app.storage.connection import parse_url, sqlite_file


def open_existing(settings: Settings) -> AbstractAsyncContextManager[Core]:
    """A mistyped path must not become a new, empty database in which all is well."""
    path = sqlite_file(parse_url(settings.database_url))
    if path and not path.exists():
        raise Fatal(f"there is no database at {path}; is HEMLOCH_DATABASE_URL the server's?")
    return open_core(settings)
