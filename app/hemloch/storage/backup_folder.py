"""The folder of automatic backups: their names, the room for them, and which are kept."""

import errno
import os
import re
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from hemloch.errors import Fatal
from hemloch.model.clock import DAY
from hemloch.model.hosting import DAILY_BACKUPS_KEPT, UPGRADE_COPY_DAYS, BackupFile
from hemloch.settings import BACKUPS_OFF, Settings
from hemloch.storage import files
from hemloch.storage.connection import parse_url, sqlite_file
from hemloch.text import file_size

RESERVE_BYTES: Final = 200 * 1000**2
"""A daily backup always leaves this much of its disk free, for the matches to come."""
_UPGRADE_COPIES_KEPT: Final = 3
_SYNC_SECONDS: Final = 0.02
_STAMP: Final = "%Y-%m-%d-%H%M%S"


@contextmanager
def whole_file(path: Path, prefix: str = ".hemloch-") -> Iterator[Path]:
    """Yields where to write a database. It appears at `path` once it is checked and on disk."""
    with tempfile.TemporaryDirectory(prefix=prefix, dir=path.parent) as folder:
        with _synced_as_it_grows(partial_file := Path(folder, "backup.partial")):
            yield partial_file
        try:
            with closing(sqlite3.connect(partial_file)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, readable on any medium
                (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.Error as error:
            verdict = str(error)
        if verdict != "ok":
            raise OSError(errno.EIO, f"the copy fails its check: {' '.join(verdict.split())}")
        partial_file.chmod(0o600)
        with partial_file.open("r+b") as written:
            os.fsync(written.fileno())
        partial_file.replace(path)


@contextmanager
def _synced_as_it_grows(database: Path) -> Iterator[None]:
    """A move's own sync waits for any other on its disk, so none may have much to write."""
    done = threading.Event()

    def keep_syncing() -> None:
        # On Windows, SQLite could not delete a file that is open here.
        while os.name == "posix" and not done.wait(_SYNC_SECONDS):
            with suppress(OSError), database.open("rb") as growing:
                os.fsync(growing.fileno())

    (syncing := threading.Thread(target=keep_syncing)).start()
    try:
        yield
    finally:
        done.set()
        syncing.join()


@dataclass(frozen=True)
class BackupFolder:
    """Its files' names begin with `stem`, so databases can share it. It touches no other file."""

    path: Path
    stem: str
    database_file: Path | None

    @classmethod
    def of(cls, settings: Settings) -> "BackupFolder | None":
        url = parse_url(settings.database_url)
        file, chosen = sqlite_file(url), settings.backup_dir
        folder = Path(chosen) if chosen else file and file.parent / "backups"
        if not folder or chosen == BACKUPS_OFF:
            return None
        name = file.name.removesuffix(".db") if file else url.database or "hemloch"
        return cls(folder, re.sub(r"[^\w.-]", "_", name), file)

    def files(self) -> list[BackupFile]:
        """The newest first."""
        named = re.compile(
            rf"{re.escape(self.stem)}-(\d{{4}}-\d\d-\d\d-\d{{6}})(?:-before-upgrade-(\d+))?\.db"
        )
        found = []
        for path in self.path.glob("*.db"):
            with suppress(ValueError, OSError):
                if parts := named.fullmatch(path.name):
                    made = datetime.strptime(parts[1], _STAMP).replace(tzinfo=UTC)
                    at, size = 1000 * int(made.timestamp()), path.stat().st_size
                    found.append(BackupFile(path.name, at, size, parts[2] or ""))
        return sorted(found, key=lambda it: it.at, reverse=True)

    def has_daily(self, at: int) -> bool:
        """Whether it has one from that day."""
        return any(it.at // DAY == at // DAY and not it.schema for it in self.files())

    def file_for(self, at: int, schema: str = "") -> Path:
        stamp = datetime.fromtimestamp(at / 1000, UTC).strftime(_STAMP)
        return self.path / f"{self.stem}-{stamp}{schema and f'-before-upgrade-{schema}'}.db"

    @contextmanager
    def adding(self, path: Path) -> Iterator[Path]:
        """As `whole_file`. The caller must be the only one that is adding a file."""
        prefix = f".{self.stem}.partial."
        files.create_folder(self.path, self.database_file)
        for left_by_a_crash in self.path.glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_crash, ignore_errors=True)
        with whole_file(path, prefix) as partial_file:
            yield partial_file
        if self.database_file:
            files.give_to_owner(path, self.database_file)

    def make_room(self, size: int) -> None:
        """If the disk is short, old daily backups go, but never the newest, and none in vain."""
        older = [it for it in self.files() if not it.schema][1:]
        free = shutil.disk_usage(self.path).free
        if (lacking := size + RESERVE_BYTES - free) > sum(it.size for it in older):
            needs = f"it needs {file_size(size)} and must leave {file_size(RESERVE_BYTES)}"
            raise OSError(errno.ENOSPC, f"the disk has only {file_size(free)} free, and {needs}")
        while lacking > 0:
            lacking -= older[-1].size
            (self.path / older.pop().name).unlink(missing_ok=True)

    def require_reserve(self) -> None:
        if shutil.disk_usage(self.path).free < RESERVE_BYTES:
            raise OSError(errno.ENOSPC, "the disk was about to fill up")

    def remove_old(self, newest: Path, now: int) -> None:
        """Daily backups go by count, so a server that was switched off for long keeps them."""
        found = self.files()
        days = sorted({it.at // DAY for it in found if not it.schema})[-DAILY_BACKUPS_KEPT:]
        recent = [it for it in found if it.schema and now - it.at < UPGRADE_COPY_DAYS * DAY]
        for it in found:
            kept = it in recent[:_UPGRADE_COPIES_KEPT] if it.schema else it.at // DAY in days
            if not kept and it.name != newest.name:
                (self.path / it.name).unlink(missing_ok=True)

    def copy_before_upgrade(self, database: Path, schema: str) -> None:
        """All of a SQLite file, so that the release which wrote it can serve the copy."""
        now = int(1000 * time.time())
        path = self.file_for(now, schema)
        try:
            with self.adding(path) as partial_file, closing(sqlite3.connect(database)) as source:
                source.execute("VACUUM INTO ?", (str(partial_file),))
            self.remove_old(path, now)
        except (OSError, sqlite3.Error) as error:
            raise Fatal(
                f"{database} was not upgraded, as it cannot first be copied to {self.path}: "
                f"{getattr(error, 'strerror', error)}; mend that, "
                "or set HEMLOCH_BACKUP_DIR to another folder"
            ) from None
