"""The daily backup. One server claims it, and writes it in a process of the lowest priority."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from hemloch.model.clock import DAY, HOUR, MINUTE
from hemloch.model.hosting import UPGRADE_COPY_DAYS, BackupFile, LastBackup
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.processes import Pool
from hemloch.services.admin.audit import audit_line
from hemloch.storage import audit, hosting
from hemloch.storage.backup import snapshot
from hemloch.storage.backup_folder import BackupFolder
from hemloch.storage.connection import error_text, open_engine, parse_url, reading

_CHECK_SECONDS: Final = 60
_RENEW_SECONDS: Final = 15
_CLAIM_MS: Final = MINUTE
_RETRY_MS: Final = HOUR
_NICENESS: Final = 19

log = logging.getLogger("hemloch.backups")


def start(runtime: Runtime) -> None:
    """A restart tries again at once, since the host may just have mended what failed."""
    runtime.scheduler.every(_CHECK_SECONDS, partial(make_if_due, runtime, now()))


def retry(runtime: Runtime) -> asyncio.Task[None]:
    return runtime.tasks.start("backup", None, partial(make_if_due, runtime, now()))


async def make_if_due(runtime: Runtime, retry_before: int = 0) -> None:
    """After a failure it waits an hour, unless that was before the time `retry_before`."""
    if not (folder := BackupFolder.of(runtime.settings)):
        return
    last, at = await runtime.db.read(hosting.find_backup), now()
    is_made = bool(last.file) and await asyncio.to_thread(folder.has_daily, at)
    is_due = not is_made or (last.error and last.failed_at <= retry_before)
    must_wait = last.error and max(retry_before, at - _RETRY_MS) < last.failed_at <= at
    if not is_due or must_wait or is_under_way(last):
        return
    if not await runtime.db.write(hosting.claim_backup, last, at + _CLAIM_MS):
        return
    outcome: dict[str, object]
    try:
        file = await _write_in_a_process(runtime, folder, at)
        outcome = {"file": str(file), "made_at": at, "error": ""}
    except Exception as error:  # whatever it was, the admin must be able to read of it
        why = getattr(error, "strerror", None) or error_text(error)
        log.error("the daily backup to %s failed: %s", folder.path, why)
        outcome = {"error": f"cannot write to {folder.path}: {why}", "failed_at": now()}
    await runtime.db.write(hosting.update_backup, claimed_until=0, **outcome)


def is_under_way(last: LastBackup) -> bool:
    return 0 < last.claimed_until - now() <= 2 * _CLAIM_MS


async def _write_in_a_process(runtime: Runtime, folder: BackupFolder, at: int) -> Path:
    with Pool(1, _NICENESS) as pool:
        job = asyncio.wrap_future(pool.submit(write, runtime.settings.database_url, folder, at))
        try:
            while not (await asyncio.wait([job], timeout=_RENEW_SECONDS))[0]:
                await runtime.db.write(hosting.update_backup, claimed_until=now() + _CLAIM_MS)
            return job.result()
        finally:
            job.cancel()


def write(database_url: str, folder: BackupFolder, at: int) -> Path:
    url, path = parse_url(database_url), folder.file_for(at)
    with open_engine(url) as engine, reading(engine) as connection:
        size = hosting.database_bytes(connection)
    with folder.adding(path) as partial_file:
        folder.make_room(size)
        snapshot(url, partial_file, lambda rows: folder.require_reserve())
    folder.remove_old(path, at)
    return path


async def are_kept(runtime: Runtime) -> bool:
    """Whether this server, or another on its database, makes backups."""
    if BackupFolder.of(runtime.settings):
        return True
    with suppress(Unavailable):
        return now() - (await runtime.db.read(hosting.find_backup)).made_at < 2 * DAY
    return True


def upgrade_copy_days(runtime: Runtime) -> int:
    """0 if no copy is made before an upgrade."""
    folder = BackupFolder.of(runtime.settings)
    return UPGRADE_COPY_DAYS if folder and folder.database_file else 0


async def listing(runtime: Runtime) -> tuple[Path | None, list[BackupFile]]:
    """This server's folder, and what is in it."""
    folder = BackupFolder.of(runtime.settings)
    return (folder.path, await asyncio.to_thread(folder.files)) if folder else (None, [])


async def file_to_download(runtime: Runtime, name: str, address: str) -> Path:
    """It holds every secret, so the audit line is stored first."""
    folder, found = await listing(runtime)
    if not folder or name not in (it.name for it in found):
        raise Refusal("not-found/backup")
    await runtime.db.write(audit.add, audit_line("download-backup", None, name, address))
    return folder / name
