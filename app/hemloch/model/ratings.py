"""Ratings. They follow from the logs alone: each rated match counts, in the order of their ends."""

from typing import Final, NamedTuple

from msgspec import Struct

from hemloch.engine import DRAW, SEATS, Seat
from hemloch.model import glicko
from hemloch.model.clock import DAY
from hemloch.model.ending import match_status_after
from hemloch.model.glicko import Skill
from hemloch.model.log import ORGANISER, Ending, Kind
from hemloch.model.match import Match

SETTLED_DEVIATION: Final = 110
ACTIVE_FOR: Final = 30 * DAY
"""How long after their last rated match a player stays on the leaderboard."""
_IDLE_PERIOD: Final = 7 * DAY


class Rating(Struct, frozen=True):
    """A player's rating after the match that ended `at` that time and changed it by `gain`."""

    rating: float = Skill().rating
    deviation: float = Skill().deviation
    volatility: float = Skill().volatility
    gain: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    at: int = 0

    @property
    def shown(self) -> int:
        return round(self.rating)

    @property
    def provisional(self) -> bool:
        return self.deviation > SETTLED_DEVIATION

    @property
    def matches(self) -> int:
        return self.won + self.drawn + self.lost

    def skill_at(self, at: int) -> Skill:
        skill = Skill(self.rating, self.deviation, self.volatility)
        return glicko.after_idle_periods(skill, max(0, at - self.at) // _IDLE_PERIOD)

    def after(self, rival: "Rating", points: float, at: int) -> "Rating":
        skill = glicko.after_period(self.skill_at(at), [(rival.skill_at(at), points)])
        record = self.won + (points == 1), self.drawn + (points == 0.5), self.lost + (points == 0)
        return Rating(*skill, round(skill.rating) - self.shown, *record, at)


class RatedResult(NamedTuple):
    """One seat's points in a rated match: a row of the `scores` table."""

    match_id: str
    seat: Seat
    player_id: str
    points: float
    at: int


class Leader(NamedTuple):
    name: str
    rating: Rating


def points_for(seat: Seat, winner: str | None) -> float:
    return 0.5 if winner == DRAW else float(winner == seat)


def is_no_show(match: Match) -> bool:
    """It ended because a seat never made its first move."""
    last = match.entries[-1]
    return last.kind == Kind.TIMEOUT and not match.has_moved(last.seat)


def rated_results_in(match: Match) -> list[RatedResult]:
    """From the log. Empty if it ended before both had moved, or by an organiser's decision."""
    last, start = match.entries[-1], match.start
    result = match_status_after(last, match.replayed).result
    if not (start.rated and result) or last.actor == ORGANISER or is_no_show(match):
        return []
    if last.read(Ending).unrated:
        return []
    players = start.player, match.join.player
    return [
        RatedResult(match.id, seat, player, points_for(seat, result.winner), last.at)
        for seat, player in zip(SEATS, players, strict=True)
    ]
