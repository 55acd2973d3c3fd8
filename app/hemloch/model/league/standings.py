"""A league's standings, and how ties are broken."""

from collections import defaultdict
from enum import StrEnum, auto
from typing import Final, NamedTuple

from hemloch.model.league.league import NOBODY, Format, League, Member


class TieBreak(StrEnum):
    HEAD_TO_HEAD = auto()
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    WINS = auto()


TIE_BREAKS: Final[dict[str, tuple[TieBreak, ...]]] = {
    Format.ROUND_ROBIN: (TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.WINS),
    Format.SWISS: (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.WINS),
}


class Place(NamedTuple):
    """Members who are level on points and on every tie-break share a `rank`."""

    rank: int
    member: Member
    points: float
    won: int
    drawn: int
    lost: int
    tie_breaks: tuple[float, ...]


def standings(league: League) -> list[Place]:
    """Best first. A bye may give a point, but adds to no tie-break."""
    results: dict[str, list[tuple[str | None, float]]] = defaultdict(list)
    for pairing in league.pairings:
        if pairing.winner not in (None, NOBODY):
            for player, rival, points in pairing.sides():
                results[player].append((rival, points))
    total = {it.player_id: sum(got for _, got in results[it.player_id]) for it in league.members}

    def place(member: Member) -> Place:
        own, met = total[member.player_id], results[member.player_id]
        against = [(total[rival], got) for rival, got in met if rival]
        won, drawn, lost = (sum(got == it for _, got in against) for it in (1, 0.5, 0))
        figures = {
            TieBreak.HEAD_TO_HEAD: sum(got for theirs, got in against if theirs == own),
            TieBreak.BUCHHOLZ: sum(theirs for theirs, _ in against),
            TieBreak.SONNEBORN_BERGER: sum(theirs * got for theirs, got in against),
            TieBreak.WINS: won,
        }
        tie_breaks = tuple(figures[it] for it in TIE_BREAKS[league.format])
        return Place(0, member, own, won, drawn, lost, tie_breaks)

    places = sorted(map(place, league.members), key=_merit, reverse=True)
    merits = list(map(_merit, places))
    return [it._replace(rank=merits.index(_merit(it)) + 1) for it in places]


def _merit(place: Place) -> tuple[float, ...]:
    return place.points, *place.tie_breaks
