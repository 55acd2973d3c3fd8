"""A knockout's bracket, as a tree to draw."""

from itertools import count
from typing import Final, NamedTuple

from hemloch.model.leagues.knockout import Bracket, Tie
from hemloch.model.leagues.league import League, Member, Pairing

_EASY_HEIGHT: Final = 8
_PROJECTOR_HEIGHT: Final = 16
_PROJECTOR_COLUMNS: Final = 3


class Line(NamedTuple):
    """One player of a tie, with their side's points in each of its matches that has a result.

    `tone` is `through`, `out`, or empty while the tie is open.
    """

    member: Member
    seed: int
    points: tuple[float, ...]
    tone: str


class Branch(NamedTuple):
    """A tie, after the branches that lead to it. A line is None where nobody has come through.

    `pairing` is its latest, if its round has begun.
    """

    lines: tuple[Line | None, ...]
    pairing: Pairing | None
    feeders: tuple["Branch", ...]

    @property
    def height(self) -> int:
        """In ties."""
        return sum(it.height for it in self.feeders) or 1


class BracketView(NamedTuple):
    """`columns` has the number of ties in each stage that is drawn, and `current` is the index of
    the one to look at. There are several `trees` if the last is not the final.
    """

    columns: list[int]
    current: int
    trees: list[Branch]

    @property
    def height(self) -> int:
        return sum(it.height for it in self.trees)


def page_bracket(league: League, bracket: Bracket, round_: int) -> BracketView:
    """Stages before that round are left out while they make it tall."""
    current = max(0, round_ - bracket.first_round)
    views = (_view(league, bracket, first, None, current) for first in range(current + 1))
    return next(it for it in views if it.height <= _EASY_HEIGHT or not it.current)


def projector_bracket(league: League, bracket: Bracket) -> BracketView:
    """The stage that is on and those after it. One that is too tall is there as its matches."""
    current = league.round - bracket.first_round
    first = min(current, max(0, len(bracket.stages) - _PROJECTOR_COLUMNS))
    views = (_view(league, bracket, it, _PROJECTOR_COLUMNS, current) for it in count(first))
    return next(it for it in views if it.height <= _PROJECTOR_HEIGHT)


def _view(
    league: League, bracket: Bracket, first: int, most: int | None, current: int
) -> BracketView:
    stages, members = bracket.stages, {it.player_id: it for it in league.members}
    drawn = stages[first:][:most]

    def line(tie: Tie, player: str | None) -> Line | None:
        if not player:
            return None
        played = (it for it in tie.pairings if it.winner and it.blue)
        points = tuple(got for it in played for who, _, got in it.sides() if who == player)
        tone = "" if not tie.is_decided else "through" if player == tie.winner else "out"
        return Line(members[player], bracket.seeds[player], points, tone)

    def branch(stage: int, slot: int) -> Branch:
        tie, above = stages[stage][slot], (2 * slot, 2 * slot + 1)
        players = [stages[stage - 1][it].winner for it in above] if stage else tie.players
        feeding = (it for it in above if stage > first and not is_first_bye(stage - 1, it))
        return Branch(
            tuple(line(tie, it) for it in players),
            tie.pairings[-1] if tie.pairings else None,
            tuple(branch(stage - 1, it) for it in feeding),
        )

    def is_first_bye(stage: int, slot: int) -> bool:
        return stage == 0 and len(stages[0][slot].players) == 1

    trees = [branch(first + len(drawn) - 1, slot) for slot in range(len(drawn[-1]))]
    return BracketView(list(map(len, drawn)), current - first, trees)
