"""Does a rule of thumb win more? `python -m benchmarks.strategy home leaders --deals 500`

The forecast player with the habit meets the same player without it, on `house-2`. Each deal is
played twice, with the seats swapped. A draw counts half. With no habit named, it tries them all.
"""

import argparse
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import mean, stdev

from benchmarks.forecast_player import forecast_player
from benchmarks.habits import HABITS
from benchmarks.strength import player
from hemloch.bots.selfplay import play_out
from hemloch.engine import SEATS, Playthrough, Seat, result, rival_of, setup_of
from hemloch.formats.shipped import shipped_cards


def play_match(habits: Sequence[str], rival: str, deal: int, seat: Seat) -> tuple[float, int]:
    """The points and the lead of the player with the habits."""
    other = rival_of(seat)
    players = {
        seat: forecast_player(Random(f"{deal} {seat}"), [HABITS[name] for name in habits]),
        other: player(rival, Random(f"{deal} {other}")),
    }
    opening = Playthrough.of(setup_of(shipped_cards("house-2")))
    outcome = result(play_out(opening, players, Random(deal)).state)
    assert outcome is not None and outcome.influence is not None
    points = {seat: 1, "draw": 0.5, other: 0}[outcome.winner]
    return points, outcome.influence[seat].total - outcome.influence[other].total


def report(habits: Sequence[str], rival: str, deals: range) -> str:
    """The two matches of a deal are not independent, so the interval is over the deals' means."""
    pairs = [[play_match(habits, rival, deal, seat) for seat in SEATS] for deal in deals]
    scores = [mean(points for points, _lead in pair) for pair in pairs]
    score, reach = mean(scores), 1.96 * stdev(scores) / sqrt(len(scores))
    lead = mean(lead for pair in pairs for _points, lead in pair)
    return (
        f"{' + '.join(habits)} against {rival}: {score:.1%} of {2 * len(deals)}"
        f" (95%: {max(score - reach, 0):.1%} to {min(score + reach, 1):.1%}), mean lead {lead:+.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("habits", nargs="*", metavar="HABIT", help=", ".join(HABITS))
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first-deal", type=int, default=0)
    parser.add_argument("--together", action="store_true", help="all at once; the first goes first")
    parser.add_argument("--against", default="forecast", help="a player of benchmarks.strength")
    arguments = parser.parse_args()
    habits = arguments.habits or list(HABITS)
    if unknown := [name for name in habits if name not in HABITS]:
        parser.error(f"no such habit: {', '.join(unknown)}")
    deals = range(arguments.first_deal, arguments.first_deal + arguments.deals)
    for followed in [habits] if arguments.together else [[name] for name in habits]:
        print(report(followed, arguments.against, deals), flush=True)


if __name__ == "__main__":
    main()
