"""Files named on a command line."""

import sys
from pathlib import Path

from app.formats.text import Unreadable, printable


def read_start(name: str, limit: int) -> bytes:
    """Just enough of a file for its reader to refuse one over `limit`. `-` is standard input."""
    if name == "-":
        return sys.stdin.buffer.read(limit + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None


def complain(name: str, error: Exception) -> None:
    for line in str(error).split("\n"):
        print(f"{printable(name)}: {line}", file=sys.stderr)
