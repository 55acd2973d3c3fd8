"""A seat's private notes on a match. They are no part of its snapshot, so no view can leak them."""

import re
from typing import Final

from msgspec import Struct

from hemloch.engine import Seat
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_seat
from hemloch.model.match import HEMLOCH, Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.text import tidy

NOTES_LENGTH: Final = 4000


class Notes(Struct, frozen=True):
    """`version` rises with each change, and is 0 until there is one."""

    text: str = ""
    version: int = 0


def require_notes(match: Match, caller: Caller) -> Seat:
    """The caller's seat, unless they share it with their rival."""
    if match.game != HEMLOCH:
        raise Refusal("no-such-match")
    you = require_seat(match, caller)
    if match.mode == Mode.HOTSEAT:
        raise Refusal("no-notes")
    return you


def clean_notes(text: str) -> str:
    """Tidy lines, which may be none. They keep their indentation and spacing."""
    if len(text) <= 4 * NOTES_LENGTH:
        tidied = (re.sub(r"[^ \t]+", lambda word: tidy(word[0]), it) for it in text.splitlines())
        lines = "\n".join(it.rstrip() for it in tidied).strip("\n")
        if len(lines) <= NOTES_LENGTH:
            return lines
    raise Refusal("too-long/notes", most=NOTES_LENGTH)
