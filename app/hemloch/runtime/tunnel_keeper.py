"""`python tunnel_keeper.py FILE COMMAND...` runs the command until standard input closes.

That happens however the server ends, even by `kill -9`, so no tunnel outlives it and leads to
whatever takes its port next. The file is emptied once the command has ended, and deleted once the
server has too.
"""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path


def keep(file: str, *command: str) -> None:
    try:
        _run(command)
        Path(file).write_bytes(b"")
        sys.stdout.flush()
        os.close(1)  # the server reads these two to their end
        os.close(2)
        os.read(0, 1)
    finally:
        Path(file).unlink(missing_ok=True)


def _run(command: tuple[str, ...]) -> None:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}")
        return

    def end_with_the_server() -> None:
        os.read(0, 1)
        child.kill()

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=end_with_the_server, daemon=True).start()
    try:
        child.wait()
    finally:
        child.kill()


if __name__ == "__main__":
    keep(*sys.argv[1:])
