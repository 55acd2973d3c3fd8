"""Backing up, restoring and clearing out. All of these are safe while a server runs."""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Final

from sqlalchemy import Connection

from hemloch.errors import Fatal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.settings import Settings
from hemloch.storage import abandoned
from hemloch.storage.backup import Merged, Progress, merge, snapshot, unpack
from hemloch.storage.connection import parse_url, sqlite_file
from hemloch.storage.migrations import migrate

_DAY_MS: Final = 24 * 3600 * 1000
_REMOVED_AT_ONCE: Final = 100


def backup(settings: Settings, path: Path, overwrite: bool, progress: Progress) -> int:
    """The file appears whole or not at all. Returns how many matches it holds."""
    source = parse_url(settings.database_url)
    live = sqlite_file(source)
    if live and not live.exists():
        raise Fatal(f"there is no database at {live}")
    if path.exists() and live and path.samefile(live):
        raise Fatal(f"{path} is the database itself")
    if path.exists() and not overwrite:
        raise Fatal(f"{path} exists; add --force to replace it")
    try:
        with tempfile.TemporaryDirectory(prefix=".hemloch-", dir=path.parent) as folder:
            partial_file = Path(folder, "backup.db")
            count = snapshot(source, partial_file, progress)
            partial_file.chmod(0o600)
            with partial_file.open("r+b") as written:
                os.fsync(written.fileno())
            partial_file.replace(path)
    except OSError as error:
        raise Fatal(f"cannot write {path}: {error.strerror}") from None
    return count


def restore(settings: Settings, path: Path, progress: Progress) -> Merged:
    """Add the backup's matches that the database lacks. Nothing is ever overwritten."""
    if not path.is_file():
        raise Fatal(f"there is no file {path}")
    destination = parse_url(settings.database_url)
    with tempfile.TemporaryDirectory(prefix="hemloch-") as folder:
        unpack(path, Path(folder, "backup.db"))
        migrate(destination)
        return merge(Path(folder, "backup.db"), destination, progress)


async def prune(runtime: Runtime, days: int, remove: bool) -> list[str]:
    """The unfinished matches with no move for so many days; deleted if `remove`."""
    before = max(0, now() - days * _DAY_MS)
    ids = await runtime.db.read(partial(abandoned.idle_since, before=before), patient=True)
    if not remove:
        return ids

    def remove_some(connection: Connection, some: list[str]) -> list[str]:
        gone = abandoned.remove(connection, some, before)
        runtime.db.notices.send(connection, [f"gone {match_id}" for match_id in gone])
        return gone

    removed = []
    for start in range(0, len(ids), _REMOVED_AT_ONCE):
        some = ids[start : start + _REMOVED_AT_ONCE]
        removed += await runtime.db.write(partial(remove_some, some=some), patient=True)
    return removed
