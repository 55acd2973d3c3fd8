"""A public address through a quick tunnel of Cloudflare's `cloudflared`, which needs no account."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from hemloch.errors import Fatal
from hemloch.runtime import tunnel_keeper
from hemloch.runtime.clock import now
from hemloch.settings import Tunnel
from hemloch.text import one_line, printable

_START_SECONDS: Final = 30
_CONNECT_SECONDS: Final = 30
_CAUSE_LENGTH: Final = 300
# Its other addresses, in its terms and in errors, have a path.
_ADDRESS: Final = re.compile(r"\s(https://[a-z0-9.:-]+)\s")
_CONNECTED: Final = re.compile(r"(?i)\bregistered\b")
# It logs a failed request with its query string, which may be an invite.
_STAMP_OR_QUERY: Final = re.compile(r"^\S+ (?:INF|WRN|ERR|FTL) |\?\S+")
_DOWNLOADS: Final = "https://github.com/cloudflare/cloudflared/releases/latest"
_INSTALLING: Final = {
    "darwin": "with `brew install cloudflared`",
    "win32": "with `winget install Cloudflare.cloudflared`",
}


@contextmanager
def open_tunnel(local_url: str, tell: Callable[[str], object]) -> Iterator[Tunnel]:
    """Raises Fatal if no address comes. `tell` is given a line for any later failure."""
    if not (program := shutil.which("cloudflared")):
        how = _INSTALLING.get(sys.platform, f"from {_DOWNLOADS}")
        raise Fatal(f"--share needs the free program cloudflared on the PATH: install it {how}")
    # A settings file of the user's own would turn the quick tunnel off.
    descriptor, file = tempfile.mkstemp(".yml", "hemloch-tunnel-")
    with os.fdopen(descriptor, "w") as settings:
        settings.write("loglevel: info\n")
    command = [program, "tunnel", "--config", file, "--no-autoupdate", "--url", local_url]
    # In a group of its own, so that Ctrl-C reaches the server alone, which then ends it.
    keeper = subprocess.Popen(
        [sys.executable, "-I", tunnel_keeper.__file__, file, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert keeper.stdin and keeper.stdout
    log = _Log(keeper.stdout, tell)
    try:
        yield Tunnel(log.wait_for_address(), Path(file), now())
    finally:
        log.stop_telling()
        keeper.stdin.close()
        keeper.wait()


class _Log:
    """Reads what `cloudflared` prints, which is never passed on whole."""

    def __init__(self, lines: Iterable[str], tell: Callable[[str], object]) -> None:
        self._tell, self._address, self._last_line = tell, "", "it gave no reason"
        self._answered = threading.Event()
        self._unconnected = threading.Timer(_CONNECT_SECONDS, self._tell_unconnected)
        self._unconnected.daemon = True
        threading.Thread(target=self._read, args=(lines,), name="tunnel", daemon=True).start()

    def wait_for_address(self) -> str:
        if not self._answered.wait(_START_SECONDS):
            raise Fatal(f"cloudflared gave no address in {_START_SECONDS} s: {self._cause()}")
        if not self._address:
            raise Fatal(f"cloudflared could not open a tunnel: {self._cause()}")
        return self._address

    def stop_telling(self) -> None:
        self._tell = lambda line: None

    def _read(self, lines: Iterable[str]) -> None:
        for line in lines:
            if not self._address and (found := _ADDRESS.search(line)):
                self._address = found[1]
                self._unconnected.start()
                self._answered.set()
            elif _CONNECTED.search(line):
                self._unconnected.cancel()
            elif line.strip():
                self._last_line = line
        self._unconnected.cancel()
        self._answered.set()
        if self._address:
            self._tell(
                f"the tunnel has ended, so friends cannot reach {self._address}; "
                f"restart with --share for a new address (cloudflared said: {self._cause()})"
            )

    def _tell_unconnected(self) -> None:
        self._tell(
            f"the tunnel has not connected in {_CONNECT_SECONDS} s, and is still trying; "
            f"this network must let port 7844 out (cloudflared said: {self._cause()})"
        )

    def _cause(self) -> str:
        return printable(one_line(_STAMP_OR_QUERY.sub("", self._last_line)))[:_CAUSE_LENGTH]
