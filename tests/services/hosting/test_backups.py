"""The automatic backups: before an upgrade, and once a day."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from hemloch.errors import Fatal
from hemloch.model.clock import DAY, HOUR, MINUTE
from hemloch.runtime.clock import now
from hemloch.runtime.context import open_runtime
from hemloch.services.doctor import checkup
from hemloch.services.hosting import backups, maintenance
from hemloch.services.hosting.serving import database_to_serve
from hemloch.settings import Settings
from hemloch.storage import backup_folder, hosting
from hemloch.storage.backup_folder import RESERVE_BYTES, BackupFolder
from tests.support.admin import PlayedMatch
from tests.support.server import ROOT

pytestmark = pytest.mark.anyio

RELEASED = ROOT / "tests" / "released" / "1.1.0.db"


def contents(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
        return sorted(database.iterdump())


def leave_free(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))


def plant(folder, at, schema="", size=1):
    folder.path.mkdir(exist_ok=True)
    folder.file_for(at, schema).write_bytes(bytes(size))
    return folder.file_for(at, schema).name


def names_in(folder):
    return {it.name for it in folder.path.iterdir()}


@pytest.fixture
def old(tmp_path):
    """The settings of a database that an earlier release wrote."""
    shutil.copy(RELEASED, tmp_path / "hemloch.db")
    return Settings(f"sqlite:///{tmp_path}/hemloch.db")


@pytest.fixture
def clock(monkeypatch):
    """Backups are written in a thread, which starts faster, at the time `clock.at`."""
    clock = SimpleNamespace(at=now() // DAY * DAY + HOUR, writes=0)

    async def write(runtime, folder, at):
        clock.writes += 1
        return await asyncio.to_thread(backups.write, runtime.settings.database_url, folder, at)

    monkeypatch.setattr(backups, "_write_in_a_process", write)
    monkeypatch.setattr(backups, "now", lambda: clock.at)
    return clock


async def serve(settings):
    with database_to_serve(settings, 1):
        pass


async def command(settings):
    async with open_runtime(settings):
        pass


async def prune(settings):
    maintenance.prune(settings, 1, remove=False)


async def restore(settings):
    maintenance.restore(settings, RELEASED, lambda count: None)


@pytest.mark.parametrize("upgrade", [serve, command, prune, restore])
async def test_whatever_migrates_first_copies_the_file_whole(old, tmp_path, upgrade):
    await upgrade(old)
    await serve(old)
    [copy] = (tmp_path / "backups").iterdir()
    assert copy.name.endswith("-before-upgrade-0009.db")
    assert contents(copy) == contents(RELEASED) != contents(tmp_path / "hemloch.db")
    assert (copy.stat().st_mode & 0o077, copy.parent.stat().st_mode & 0o077) == (0, 0)


async def test_without_its_copy_nothing_is_migrated(old, tmp_path):
    (tmp_path / "backups").write_text("a file is in the way")
    with pytest.raises(Fatal, match=r"was not upgraded.*HEMLOCH_BACKUP_DIR"):
        await serve(old)
    assert contents(tmp_path / "hemloch.db") == contents(RELEASED)
    await serve(replace(old, backup_dir="off"))
    assert contents(tmp_path / "hemloch.db") != contents(RELEASED)


async def test_a_new_database_needs_no_copy(tmp_path):
    await serve(Settings(f"sqlite:///{tmp_path}/hemloch.db"))
    assert not (tmp_path / "backups").exists()


async def test_servers_make_one_a_day_between_them(runtime, other, clock, tmp_path, new_database):
    runtime.settings = other.settings = replace(runtime.settings, backup_dir=str(tmp_path))
    match = await (await PlayedMatch.create(runtime)).move(3)
    for later, writes in ((0, 1), (HOUR, 1), (DAY, 2)):
        clock.at += later
        await asyncio.gather(*map(backups.make_if_due, (runtime, other)))
        assert clock.writes == writes == len(list(tmp_path.iterdir()))
    fresh = Settings(new_database())
    assert maintenance.restore(fresh, max(tmp_path.iterdir()), lambda count: None).added == 1
    async with open_runtime(fresh) as restored:
        assert (await restored.matches.fetch(match.id)).play.steps == match.match.play.steps


async def test_a_dead_servers_claim_lapses_and_its_half_file_goes(lite, clock):
    folder, last = BackupFolder.of(lite.settings), await lite.db.read(hosting.find_backup)
    (folder.path / ".hemloch.partial.x").mkdir(parents=True)
    assert await lite.db.write(hosting.claim_backup, last, clock.at + MINUTE)
    await backups.make_if_due(lite)
    assert clock.writes == 0
    clock.at += 2 * MINUTE
    await backups.make_if_due(lite)
    assert names_in(folder) == {folder.file_for(clock.at).name}


async def test_a_week_is_kept_and_no_other_file_is_touched(lite, clock):
    folder = BackupFolder.of(lite.settings)
    daily = [plant(folder, clock.at - days * DAY) for days in (1, 2, 3, 40, 41, 42, 43, 44)]
    copies = [plant(folder, clock.at - days * DAY, "0009") for days in (29, 31)]
    others = {"mine.db", plant(replace(folder, stem="hemloch-2"), 0)}
    (folder.path / "mine.db").touch()
    await backups.make_if_due(lite)
    assert names_in(folder) == {folder.file_for(clock.at).name, *daily[:6], copies[0], *others}


async def test_a_short_disk_gives_up_the_oldest_but_never_the_newest(tmp_path, monkeypatch):
    folder = BackupFolder(tmp_path, "hemloch", None)
    daily = [plant(folder, days * DAY, size=100) for days in range(4)]
    leave_free(monkeypatch, RESERVE_BYTES)
    with pytest.raises(OSError, match="the disk has only"):
        folder.make_room(301)
    assert names_in(folder) == set(daily)
    folder.make_room(101)
    assert names_in(folder) == set(daily[2:])


async def test_a_failure_is_told_and_tried_again_in_an_hour(lite, clock, monkeypatch):
    folder = BackupFolder.of(lite.settings)
    with monkeypatch.context() as short:
        leave_free(short, RESERVE_BYTES)
        await backups.make_if_due(lite)
    told = await checkup.last_backup(lite)
    assert (told.severity, "the disk has only 200 MB" in told.text) == ("fault", True)
    clock.at += MINUTE
    await backups.make_if_due(lite)
    assert (clock.writes, names_in(folder)) == (1, set())
    clock.at += HOUR
    await backups.make_if_due(lite)
    assert (await checkup.last_backup(lite)).severity == "ok"
    Path((await lite.db.read(hosting.find_backup)).file).unlink()
    assert (await checkup.last_backup(lite)).severity == "fault"
    await backups.make_if_due(lite)
    assert (await checkup.last_backup(lite)).severity == "ok"


async def test_a_fault_goes_once_it_is_mended_even_on_the_same_day(runtime, clock, tmp_path):
    (tmp_path / "file").touch()
    for name, severity in (("good", "ok"), ("file", "fault"), ("good", "ok")):
        runtime.settings = replace(runtime.settings, backup_dir=str(tmp_path / name))
        clock.at += MINUTE
        await backups.make_if_due(runtime, clock.at)
        assert (await checkup.last_backup(runtime)).severity == severity
    shutil.rmtree(tmp_path / "good")
    assert (await checkup.last_backup(runtime)).severity == "fault"
    await backups.make_if_due(runtime)
    assert len(list((tmp_path / "good").iterdir())) == 1


async def test_a_copy_that_fails_its_check_never_appears(tmp_path):
    damaged = bytearray(RELEASED.read_bytes())
    damaged[20_000:40_000] = b"\xff" * 20_000
    with pytest.raises(OSError, match="fails its check"):  # noqa: SIM117
        with backup_folder.whole_file(tmp_path / "backup.db") as partial_file:
            partial_file.write_bytes(damaged)
    assert list(tmp_path.iterdir()) == []


async def test_postgres_has_backups_only_where_a_folder_is_set():
    settings = Settings("postgresql://me@127.0.0.1/club")
    assert BackupFolder.of(settings) is None
    assert BackupFolder.of(replace(settings, backup_dir="/copies")).stem == "club"
