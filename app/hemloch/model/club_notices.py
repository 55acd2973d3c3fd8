"""What a match's page tells its player about pairing, leagues and their rating."""

from typing import NamedTuple

from hemloch.model.ratings import Rating


class ClubNotice(NamedTuple):
    """`match_id` is their next match, in `league` if any. `rating` is theirs after this match.
    The last two are those of this match's league, in a break."""

    match_id: str | None = None
    is_seeking: bool = False
    rating: Rating | None = None
    league: str | None = None
    awaits_round: bool = False
    break_since: int | None = None
    announced_start: int | None = None
