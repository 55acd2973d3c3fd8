"""`python tunnel_keeper.py FILE COMMAND...` runs the command until standard input closes.

That happens however the server ends, even by `kill -9`, so no tunnel outlives it and leads to
whatever takes its port next. The file is deleted once the command has ended.
"""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path


def keep(file: str, *command: str) -> None:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)

        def end_with_the_server() -> None:
            os.read(0, 1)
            child.kill()

        signal.signal(signal.SIGTERM, lambda *_: child.kill())
        threading.Thread(target=end_with_the_server, daemon=True).start()
        child.wait()
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}")
    finally:
        Path(file).unlink(missing_ok=True)


if __name__ == "__main__":
    keep(*sys.argv[1:])
