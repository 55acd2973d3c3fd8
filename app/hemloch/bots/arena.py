"""One player against another on paired deals: matches 2n and 2n + 1 share deal n."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import Final, TypeAlias

from msgspec import Struct

from hemloch.bots.selfplay import MoveChooser, play_out
from hemloch.engine import DRAW, SEATS, Playthrough, Setup, result

Player: TypeAlias = Callable[[Random], MoveChooser]
"""Sits down for one match, with the random numbers that it may use."""

_Z: Final = 1.96


class Played(Struct, frozen=True):
    """The first player's points in one match, and its final lead in Influence."""

    points: float
    lead: int


class Score(Struct, frozen=True):
    """The first player's. `score` is its share of the points, with a 95% `interval`."""

    matches: int
    wins: int
    draws: int
    losses: int
    points: float
    score: float
    interval: tuple[float, float]
    mean_lead: float


def play_deal(setup: Setup, players: Sequence[Player], seed: int, number: int) -> Playthrough:
    """The first player is orange in an even match, and blue in the odd one after it.

    Chance has random numbers of its own, and no move changes what it draws from, unless a card is
    carried out by hand. So a deal fixes Supremacy, the Cohorts, Agendas, Nights and Spoils.
    """
    deal = f"{seed} {number // 2}"
    seated = zip(SEATS, players[::-1] if number % 2 else players, strict=True)
    choosers = {seat: player(Random(f"{deal} {seat}")) for seat, player in seated}
    return play_out(Playthrough.of(setup), choosers, Random(deal))


def play_match(setup: Setup, players: Sequence[Player], seed: int, number: int) -> Played:
    outcome = result(play_deal(setup, players, seed, number).state)
    assert outcome is not None and outcome.influence is not None
    first, second = SEATS[::-1] if number % 2 else SEATS
    lead = outcome.influence[first].total - outcome.influence[second].total
    return Played({first: 1, DRAW: 0.5, second: 0}[outcome.winner], lead)


def score_of(matches: Sequence[Played]) -> Score:
    """For whole pairs of matches, in order."""
    points = [match.points for match in matches]
    deals = [fmean(pair) for pair in zip(points[::2], points[1::2], strict=True)]
    return Score(
        matches=len(points),
        wins=points.count(1),
        draws=points.count(0.5),
        losses=points.count(0),
        points=sum(points),
        score=fmean(points),
        interval=paired_interval(deals),
        mean_lead=fmean(match.lead for match in matches),
    )


def paired_interval(deals: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean of the deals' scores, each from 0 to 1.

    A deal's two matches are not independent, so the deal is the unit. As in Agresti and Coull's
    interval, two lost and two won deals are added, so that a few alike never look certain. They
    move the mean and the variance, but only real deals count as evidence.
    """
    padded = [*deals, 0, 0, 1, 1]
    centre = fmean(padded)
    reach = _Z * sqrt(fmean((it - centre) ** 2 for it in padded) / len(deals))
    return max(centre - reach, 0.0), min(centre + reach, 1.0)
