"""Wins, draws and losses: in all, by the computer's level and by rival."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from hemloch.bots.selfplay import wilson_interval
from hemloch.formats.bot_mark import is_marked
from hemloch.model.progress import PastMatch
from hemloch.wording.language import _
from hemloch.wording.viewer import shown_name

RIVALS_SHOWN: Final = 8


class Score(NamedTuple):
    """`share` is the per cent of the points, with its 95% interval from `low` to `high`."""

    label: str
    named: bool
    won: int
    drawn: int
    lost: int
    share: int
    low: int
    high: int


class Results(NamedTuple):
    """`other_rivals` counts those who are among neither `people` nor `bots`."""

    total: Score
    levels: list[Score]
    people: list[Score]
    bots: list[Score]
    other_rivals: int


def results(matches: Sequence[PastMatch]) -> Results:
    """Guests of one name count as one rival, and so do all deleted players.

    A match that was played on from a position says little of its level, so those have a row apart.
    """
    by_level: dict[int, list[PastMatch]] = defaultdict(list)
    by_rival: dict[tuple[str, bool], list[PastMatch]] = defaultdict(list)
    played_on = []
    for it in matches:
        if it.played_on:
            played_on.append(it)
        elif it.level:
            by_level[int(it.level)].append(it)
        else:
            by_rival[it.rival, bool(it.rival_id)].append(it)
    most_played = sorted(by_rival, key=lambda it: -len(by_rival[it]))

    def scores(of_bots: bool) -> list[Score]:
        shown = [it for it in most_played if is_marked(it[0]) == of_bots][:RIVALS_SHOWN]
        return [_score(shown_name(name), by_rival[name, named], named) for name, named in shown]

    people, bots = scores(of_bots=False), scores(of_bots=True)
    levels = [_score(_("Level {number}", number=it), by_level[it]) for it in sorted(by_level)]
    if played_on:
        levels.append(_score(_("Played on from a position"), played_on))
    others = len(by_rival) - len(people) - len(bots)
    return Results(_score("", matches), levels, people, bots, others)


def _score(label: str, matches: Sequence[PastMatch], named: bool = False) -> Score:
    points, played = [it.points for it in matches], len(matches)
    won, drawn = points.count(1), points.count(0.5)
    shares = (won + drawn / 2) / played, *wilson_interval(won + drawn / 2, played)
    return Score(
        label, named, won, drawn, played - won - drawn, *(round(100 * it) for it in shares)
    )
