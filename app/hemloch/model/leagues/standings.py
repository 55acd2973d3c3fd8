"""A league's standings, and how ties are broken.

Unplayed rounds count as in FIDE's Play-Off and Tie-Break Regulations (Handbook C.07, effective
1 March 2026), whose articles are named here.
"""

from enum import StrEnum, auto
from itertools import pairwise, takewhile
from typing import Final, NamedTuple

from msgspec.structs import replace

from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import NOBODY, DecidedBy, Format, League, Member


class TieBreak(StrEnum):
    HEAD_TO_HEAD = auto()
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    WINS = auto()


TIE_BREAKS: Final[dict[str, tuple[TieBreak, ...]]] = {
    Format.ROUND_ROBIN: (TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.WINS),
    Format.SWISS: (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.WINS),
    Format.KNOCKOUT: (),
}


class Place(NamedTuple):
    """Members who are level on points and on every tie-break share a `rank`.

    `reached` is how far they got in a knockout, as `Bracket.reached` has it. It outranks points.
    """

    rank: int
    member: Member
    points: float
    won: int
    drawn: int
    lost: int
    tie_breaks: tuple[float, ...]
    reached: int = 0


class _Round(NamedTuple):
    """One member's side of a decided pairing. A round without one has no rival and no points."""

    rival: str | None = None
    points: float = 0
    contested: bool = False
    scored: bool = False


def standings(league: League) -> list[Place]:
    """Best first, and those who are out of the league after all the rest."""
    places = _table(before_knockout(league))
    if league.in_knockout:
        bracket = knockout.bracket(league)
        if league.format == Format.KNOCKOUT:
            places = [_knockout_place(bracket, it) for it in league.members]
        reached = bracket.reached()
        places = [it._replace(reached=reached.get(it.member.player_id, 0)) for it in places]
    places.sort(key=_ranking_key, reverse=True)
    keys = list(map(_ranking_key, places))
    return [it._replace(rank=keys.index(_ranking_key(it)) + 1) for it in places]


def before_knockout(league: League) -> League:
    """With only the rounds that count for its table."""
    if not (league.final or league.in_knockout):
        return league
    rounds, pairings = league.table_rounds, tuple(it for it in league.pairings if it.slot is None)
    begun = min(league.round, rounds)
    return replace(league, round=begun, rounds=rounds, pairings=pairings, final=None)


def _knockout_place(bracket: knockout.Bracket, member: Member) -> Place:
    """Each tie that they got through is a point, however they did."""
    own = [it for ties in bracket.stages for it in ties if member.player_id in it.players]
    scored = (
        it for tie in own for it in tie.pairings if it.blue and it.winner not in (None, NOBODY)
    )
    got = [
        points for it in scored for player, _, points in it.sides() if player == member.player_id
    ]
    through = sum(it.winner == member.player_id for it in own)
    return Place(0, member, through, got.count(1), got.count(0.5), got.count(0), ())


def _table(league: League) -> list[Place]:
    """In the order of seeding, and with no ranks."""
    by_member = _rounds_by_member(league)
    total = {player: sum(it.points for it in rounds) for player, rounds in by_member.items()}
    swiss = league.format == Format.SWISS
    adjusted = {it: total[it] + _missed_at_the_end(by_member[it]) / 2 for it in by_member}

    def rival_score(round_: _Round, own: float) -> float:
        """In a round robin a forfeit counts as a match (15.2). In a Swiss an unplayed round is
        against a dummy with one's own score, up to a cap (16.4)."""
        if not swiss:
            return total[round_.rival] if round_.rival else 0
        if not round_.rival:
            return min(own, league.round / 2)
        return adjusted[round_.rival] if round_.contested else min(own, adjusted[round_.rival])

    def place(member: Member) -> Place:
        own, rounds = total[member.player_id], by_member[member.player_id]
        met = [(total[it.rival], it.points) for it in rounds if it.rival and it.scored]
        won, drawn, lost = (sum(got == it for _, got in met) for it in (1, 0.5, 0))
        against = [(rival_score(it, own), it.points) for it in rounds]
        figures = {
            TieBreak.HEAD_TO_HEAD: sum(got for theirs, got in met if theirs == own),
            TieBreak.BUCHHOLZ: sum(theirs for theirs, _ in against),
            TieBreak.SONNEBORN_BERGER: sum(theirs * got for theirs, got in against),
            TieBreak.WINS: sum(it.points == 1 for it in rounds),  # played or not (7.1)
        }
        tie_breaks = tuple(figures[it] for it in TIE_BREAKS[league.format])
        return Place(0, member, own, won, drawn, lost, tie_breaks)

    return list(map(place, league.members))


def winners(league: League, places: list[Place]) -> list[Member]:
    """Of a finished league. There are none if only byes have scored, or all are out."""
    if league.in_knockout:
        champion = league.member(knockout.bracket(league).champion)
        return [champion] if champion and not champion.is_out else []
    if all(it.winner == NOBODY or it.decided == DecidedBy.BYE for it in league.pairings):
        return []
    return [it.member for it in places if it.rank == 1 and not it.member.is_out]


def deciding_tie_breaks(places: list[Place]) -> list[int]:
    """The indexes of the tie-breaks that put somebody ahead of another with the same points."""
    found = set()
    for one, other in pairwise(places):
        if _before_tie_breaks(one) == _before_tie_breaks(other) and one.rank != other.rank:
            pairs = zip(one.tie_breaks, other.tie_breaks, strict=True)
            found.add([ahead == behind for ahead, behind in pairs].index(False))
    return sorted(found)


def _rounds_by_member(league: League) -> dict[str, list[_Round]]:
    """Each member's rounds in order, except one whose match is still running."""
    missed = dict.fromkeys(range(1, league.round + 1), _Round())
    by_member = {it.player_id: dict(missed) for it in league.members}
    for pairing in league.pairings:
        facts = pairing.is_contested, pairing.winner != NOBODY
        for player, rival, points in pairing.sides():
            if pairing.winner:
                by_member[player][pairing.round] = _Round(rival, points, *facts)
            else:
                by_member[player].pop(pairing.round, None)
    return {player: list(rounds.values()) for player, rounds in by_member.items()}


def _missed_at_the_end(rounds: list[_Round]) -> int:
    """How many unpaired rounds come after the member last played or scored. They count as draws in
    the tie-breaks of that member's rivals (16.2.5 and 16.3).
    """
    away = takewhile(lambda it: not (it.contested or it.points), reversed(rounds))
    return sum(not it.rival for it in away)


def _before_tie_breaks(place: Place) -> tuple[float, ...]:
    return not place.member.is_out, place.reached, place.points


def _ranking_key(place: Place) -> tuple[float, ...]:
    return *_before_tie_breaks(place), *place.tie_breaks
