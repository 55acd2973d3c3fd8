"""Reading and writing a seat's private notes. A write is no change to the match, so that the
rival cannot even tell that there was one.
"""

from typing import Final

from sqlalchemy import Connection

from hemloch.engine import Seat
from hemloch.model.credentials import Caller
from hemloch.model.match import Match
from hemloch.model.notes import Notes, clean_notes, require_notes
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.storage import notes

_ATTEMPTS: Final = 10


async def read(runtime: Runtime, match_id: str, caller: Caller) -> Notes:
    seat = require_notes(await runtime.matches.fetch(match_id), caller)
    return await runtime.db.read(notes.of_seat, match_id, seat)


async def write(
    runtime: Runtime, match_id: str, caller: Caller, text: str, version: int, client: str
) -> Notes:
    """Replace the notes that the caller saw at `version`. Sending it twice does no harm."""

    def work(connection: Connection, match: Match, seat: Seat, lines: str) -> Notes | None:
        if not notes.lock_if_unchanged(connection, match):
            return None
        stored = notes.of_seat(connection, match_id, seat)
        if stored.text == lines:
            return stored
        if stored.version != version:
            raise Refusal("stale/notes")
        notes.save(connection, match_id, seat, new := Notes(lines, version + 1))
        return new

    runtime.limits.spend(limits.NOTES, client)
    for _ in range(_ATTEMPTS):
        seat = require_notes(match := await runtime.matches.fetch(match_id), caller)
        if saved := await runtime.db.write(work, match, seat, clean_notes(text)):
            return saved
    raise Unavailable("the match is changing too quickly")
