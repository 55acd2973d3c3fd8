"""What a player at one table is told about the club."""

from typing import NamedTuple

from hemloch.model.rating import Rating


class TableCall(NamedTuple):
    """`match_id` is ready for them, or else one `waits` to be made: by quick pairing, or in the
    `league`. `rating` is theirs after this table's match."""

    match_id: str | None = None
    waits: bool = False
    rating: Rating | None = None
    league: str | None = None
