"""A SQLite database's files: who may read them, and the locks that lie beside them."""

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Final

SERVER_LOCK_SUFFIX: Final = ".lock"
WRITE_LOCK_SUFFIX: Final = ".write-lock"
_SUFFIXES: Final = ("", "-wal", "-shm", "-journal", SERVER_LOCK_SUFFIX, WRITE_LOCK_SUFFIX)
_OWNER_ONLY: Final = 0o600

log = logging.getLogger("hemloch.storage")


def create_private(path: Path) -> None:
    """Make an empty database if there is none. SQLite gives its own files the same mode."""
    path = path.resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    _create(path)


def make_private(path: Path) -> None:
    """Make world-accessible files private. One that is shared only with a group is left alone."""
    for suffix in _SUFFIXES if os.name == "posix" else ():
        file = Path(f"{path.resolve()}{suffix}")
        try:
            if (mode := file.stat().st_mode) & stat.S_IRWXO:
                file.chmod(mode & stat.S_IRWXU)
        except FileNotFoundError:
            continue
        except OSError as error:
            log.warning("every user can reach %s, and it stays so: %s", file, error.strerror)


def lock_file(path: Path, suffix: str) -> Path:
    """The lock file beside the database, the same through any symbolic link to it.

    It belongs to the database's owner, so that a command run as root cannot shut the server out.
    """
    create_private(path)
    file, like = Path(f"{path.resolve()}{suffix}"), path.stat()
    shared = like.st_mode & stat.S_IWGRP and not like.st_mode & stat.S_IRWXO
    mode = 0o660 if shared else _OWNER_ONLY
    if _create(file) and os.name == "posix":
        with suppress(OSError):
            file.chmod(mode)
            os.chown(file, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)
    return file


def create_folder(folder: Path, database: Path | None) -> None:
    """A private one. It belongs to the owner of a SQLite database, even if root makes it."""
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700, parents=True)
        if database:
            give_to_owner(folder, database)


def give_to_owner(path: Path, database: Path) -> None:
    if os.name == "posix" and os.geteuid() == 0:
        with suppress(OSError):
            os.chown(path, database.stat().st_uid, database.stat().st_gid)


def with_companions(path: Path) -> list[Path]:
    """The database, and those of the files beside it that exist."""
    return [file for suffix in _SUFFIXES if (file := Path(f"{path.resolve()}{suffix}")).exists()]


def _create(file: Path) -> bool:
    """One that exists is not opened: closing it would drop this process's SQLite locks on it."""
    try:
        file.touch(_OWNER_ONLY, exist_ok=False)
    except FileExistsError:
        return False
    return True
