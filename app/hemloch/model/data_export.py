"""One of somebody's matches, for a download of their data."""

from typing import NamedTuple

from hemloch.model.credentials import HeldSeat
from hemloch.model.log import Entry
from hemloch.model.match import ChatLine, Match, Summary
from hemloch.model.progress import Loss
from hemloch.model.repetition import Repetition


class ExportedMatch(NamedTuple):
    """The log, and what is the owner's alone. Only an open match is `replayed`: it is slow."""

    match: Summary
    seat: HeldSeat
    entries: list[Entry]
    chat_lines: list[ChatLine]
    practised: list[Repetition]
    losses: tuple[Loss, ...]
    notes: str
    replayed: Match | None = None
