"""Backing up, restoring and clearing out. All of these are safe while a server runs."""

import tempfile
from pathlib import Path
from typing import Final

from sqlalchemy import Engine

from hemloch.errors import Fatal
from hemloch.model.clock import DAY
from hemloch.runtime.clock import now
from hemloch.services.hosting.serving import require_existing_database
from hemloch.settings import Settings
from hemloch.storage import pruning
from hemloch.storage.backup import MergeCounts, Progress, merge, snapshot, unpack
from hemloch.storage.backup_folder import whole_file
from hemloch.storage.connection import (
    open_engine,
    parse_url,
    reading,
    sqlite_file,
    writing_beside_a_server,
)
from hemloch.storage.migrations import upgrade
from hemloch.storage.notices import Notices
from hemloch.storage.pruning import Prunable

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
        with whole_file(path) as partial_file:
            return snapshot(source, partial_file, progress)
    except OSError as error:
        raise Fatal(f"cannot write {path}: {error.strerror}") from None


def restore(settings: Settings, path: Path, progress: Progress) -> MergeCounts:
    """Add the backup's matches that the database lacks. Nothing is ever overwritten."""
    if not path.is_file():
        raise Fatal(f"there is no file {path}")
    destination = parse_url(settings.database_url)
    with tempfile.TemporaryDirectory(prefix="hemloch-") as folder:
        unpack(path, Path(folder, "backup.db"))
        upgrade(settings)
        return merge(Path(folder, "backup.db"), destination, progress)


def prune(settings: Settings, days: int, remove: bool) -> dict[Prunable, list[str]]:
    """The ids of what nobody has needed for so many days; deleted if `remove`."""
    before, url = max(0, now() - days * DAY), parse_url(settings.database_url)
    require_existing_database(settings)
    upgrade(settings)
    with open_engine(url) as engine:
        with reading(engine) as connection:
            found = {kind: pruning.idle_since(connection, kind, before) for kind in Prunable}
        if not remove:
            return found
        return {kind: _remove(engine, kind, ids, before) for kind, ids in found.items()}


def _remove(engine: Engine, kind: Prunable, ids: list[str], before: int) -> list[str]:
    # A league goes with its matches, which may be hundreds.
    at_once = 1 if kind == Prunable.LEAGUES else _REMOVED_AT_ONCE
    removed, notices = [], Notices(engine)
    for start in range(0, len(ids), at_once):
        with writing_beside_a_server(engine) as connection:
            gone, to_send = pruning.remove(connection, kind, ids[start : start + at_once], before)
            notices.send(connection, to_send)
        removed += gone
    return removed
