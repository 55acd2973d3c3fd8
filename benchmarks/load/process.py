"""The server under test, as a process on a loopback port."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

import psutil

ADMIN_TOKEN: Final = "the-admin-token-of-the-benchmark"


class ServerProcess:
    """Starts a command that prints its address first."""

    def __init__(self, command: Sequence[str], **env: str) -> None:
        self._popen = subprocess.Popen(
            command, env={**os.environ, **env}, stdout=subprocess.PIPE, text=True
        )
        assert self._popen.stdout is not None
        address = re.search(r"http://\S+", self._popen.stdout.readline())
        if address is None:
            raise SystemExit(f"{' '.join(command)} did not start")
        self.url = address[0]
        self._process = psutil.Process(self._popen.pid)

    def cpu_seconds(self) -> float:
        """User and system time of all its threads; its child processes are not counted."""
        times = self._process.cpu_times()
        return times.user + times.system

    def resident_bytes(self) -> int:
        return self._process.memory_info().rss

    def freeze(self) -> None:
        self._process.suspend()

    def thaw(self) -> None:
        self._process.resume()

    def stop(self) -> float:
        """Send SIGTERM, and return the seconds until it exits."""
        began = time.perf_counter()
        self._popen.terminate()
        self._popen.wait()
        return time.perf_counter() - began


@contextmanager
def hemloch(database_url: str | None = None, **env: str) -> Iterator[ServerProcess]:
    """One server process, on a new SQLite file unless a database is given; `env` adds settings."""
    with tempfile.TemporaryDirectory(prefix="hemloch-benchmark-") as folder:
        served = ServerProcess(
            [sys.executable, "-m", "hemloch", "serve", "--port", "0"],
            HEMLOCH_DATABASE_URL=database_url or f"sqlite:///{folder}/hemloch.db",
            HEMLOCH_ADMIN_TOKEN=ADMIN_TOKEN,
            **{"HEMLOCH_RATE_LIMITS": "off", "HEMLOCH_BACKUP_DIR": "off", **env},
        )
        try:
            yield served
        finally:
            served.stop()
