"""What any page of the site tells a player about their leagues."""

from typing import NamedTuple


class LeagueCall(NamedTuple):
    """`match_id` is a match that waits for them, and `missed` is true if they must say that they
    are back. With neither, there is nothing to say yet. A `live` league's clock is of minutes."""

    league_id: str
    league_name: str
    live: bool
    match_id: str | None = None
    missed: bool = False
