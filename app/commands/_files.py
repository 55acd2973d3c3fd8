"""Files named on a command line."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from app.engine import CardSet
from app.errors import Fatal
from app.formats.cards import LARGEST_CARD_SET, CardSetError, read_card_set
from app.formats.records import LARGEST_RECORD, Record, RecordError, read_record
from app.formats.sheet import doubts
from app.formats.text import Unreadable, printable
from app.formats.words import counted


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


def read_cards(name: str) -> CardSet:
    try:
        cards = read_card_set(read_start(name, LARGEST_CARD_SET))
    except Unreadable as error:
        raise Fatal(f"{printable(name)}: {error}") from None
    except CardSetError as error:
        complain(name, error)
        raise Fatal(f"the card set has {counted(len(error.mistakes), 'mistake')}") from None
    for doubt in doubts(cards):
        print(f"{printable(name)}: note: {doubt}", file=sys.stderr)
    return cards


def for_each_record(names: Iterable[str], answer: Callable[[str, Record], str]) -> int:
    """Print an answer for each good record and complain of each bad one. Gives the exit status."""
    status = 0
    for name in names:
        try:
            record = read_record(read_start(name, LARGEST_RECORD))
        except (RecordError, Unreadable) as error:
            complain(name, error)
            status = 1
        else:
            print(answer(printable(name), record), flush=True)
    return status
