"""The checks of the database, its files, the disk and the last backup."""

import os
import shlex
import shutil
import stat
from pathlib import Path
from typing import Final

from sqlalchemy import Connection

from hemloch.errors import Fatal
from hemloch.model.clock import DAY, HOUR
from hemloch.model.hosting import Finding, LastBackup, ServerStart
from hemloch.runtime.clock import now
from hemloch.services.hosting.backups import is_under_way
from hemloch.services.hosting.serving import require_existing_database
from hemloch.settings import BACKUPS_OFF, Settings
from hemloch.storage import files, hosting
from hemloch.storage.backup_folder import RESERVE_BYTES, BackupFolder
from hemloch.storage.connection import describe, open_engine, parse_url, reading, sqlite_file
from hemloch.storage.migrations import newest_revision, revision
from hemloch.text import file_size
from hemloch.wording.doctor import finding
from hemloch.wording.times import ago

_LOW_BYTES: Final = 1000**3
_OVERDUE_MS: Final = DAY + 2 * HOUR


def inspect_database(settings: Settings) -> tuple[Finding, ServerStart, LastBackup | None]:
    """With what it has on record, if its schema is today's. It is neither made nor migrated."""
    url = parse_url(settings.database_url)
    try:
        require_existing_database(settings)
    except Fatal as error:
        return finding("database/missing", why=error), ServerStart(), None
    try:
        with open_engine(url) as engine, reading(engine) as connection:
            found = database_finding(connection, settings)
            if damage := hosting.first_damage(connection):
                found = finding("database/damaged", place=describe(url), why=damage)
            elif revision(connection, describe(url)) == newest_revision():
                return found, hosting.find_start(connection), hosting.find_backup(connection)
    except Fatal as error:
        found = finding(f"database/unusable-{'file' if sqlite_file(url) else 'server'}", why=error)
    return found, ServerStart(), None


def database_finding(connection: Connection, settings: Settings) -> Finding:
    place = describe(parse_url(settings.database_url))
    schema, newest = revision(connection, place), newest_revision()
    key = "database/ok" if schema == newest else "database/old" if schema else "database/empty"
    engine = hosting.engine_version(connection)
    return finding(key, place=place, engine=engine, schema=schema, newest=newest)


def check_disk(settings: Settings, last: LastBackup | None) -> list[Finding]:
    database, folder = sqlite_file(parse_url(settings.database_url)), BackupFolder.of(settings)
    own = files.with_companions(database) if database else []
    copies = [folder.path / it.name for it in folder.files()] if folder else []
    places = [it for it in (database and database.parent, folder and folder.path) if it]
    existing = [next(filter(os.path.exists, (it, *it.parents))) for it in places]
    disks = {it.stat().st_dev: it for it in reversed(existing)}
    found = [_check_modes(own, copies)] if own or copies else []
    found += map(_check_space, disks.values())
    return found if last is None else [*found, check_backup(settings, last)]


def _check_modes(own: list[Path], copies: list[Path]) -> Finding:
    modes = {it: it.stat().st_mode for it in (*own, *copies) if os.name == "posix" and it.exists()}
    if exposed := [str(it) for it, mode in modes.items() if mode & stat.S_IRWXO]:
        return finding("files/exposed", first=exposed[0], files=shlex.join(exposed))
    # Root may open any file, but the server's user, who owns the folder, may not.
    for path in (it for it in own if it in modes and not modes[it] & stat.S_IWGRP):
        if path.stat().st_uid == 0 != (folder := path.parent.stat()).st_uid:
            owner = f"{folder.st_uid}:{folder.st_gid}"
            return finding("files/roots", path=path, owner=owner, quoted=shlex.quote(str(path)))
    for path in (*own, *(it.parent for it in own[:1])):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            return finding("files/read-only", path=path)
    return finding("files/ok")


def _check_space(folder: Path) -> Finding:
    free = shutil.disk_usage(folder).free
    key = "disk/full" if free < RESERVE_BYTES else "disk/low" if free < _LOW_BYTES else "disk/ok"
    return finding(key, free=file_size(free), folder=folder)


def check_backup(settings: Settings, last: LastBackup) -> Finding:
    folder, age = BackupFolder.of(settings), now() - last.made_at
    is_alone = sqlite_file(parse_url(settings.database_url))
    if not folder and (is_alone or now() - max(last.made_at, last.failed_at) > _OVERDUE_MS):
        return finding("backup/off" if settings.backup_dir == BACKUPS_OFF else "backup/no-folder")
    if is_under_way(last):
        return finding("backup/under-way")
    if last.error:
        return finding("backup/failed", when=ago(now() - last.failed_at), why=last.error)
    if not last.file:
        return finding("backup/none")
    if folder and not folder.has_daily(last.made_at):
        return finding("backup/lost", file=last.file)
    key = "backup/overdue" if age > _OVERDUE_MS else "backup/ok"
    return finding(key, when=ago(age), file=last.file)
