"""How right and how quick analysis and Review are: `python -m benchmarks.analysis PART`.

`endings` holds them to the exact solution, and exits with 1 below the targets. The analysis solves
most of those endings itself, so they are also put to its search alone. `earlier` holds them to a
much deeper search, `playouts` plays on after both moves, and `time` times them. The matches are
between levels picked at random, and `--first` numbers the first. Tune on matches below 10,000 only,
so that the default sample stays a fair test.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from math import inf, sqrt
from random import Random
from statistics import mean, median, quantiles, stdev
from time import thread_time
from typing import Final, NamedTuple

from msgspec.structs import replace

from hemloch.bots.analysis import ANALYST, Judgement, analysis_of, judge, judge_against
from hemloch.bots.lines import after
from hemloch.bots.review import move_spans
from hemloch.bots.search import Search
from hemloch.bots.selfplay import computer_player, play_out, wilson_interval
from hemloch.engine import SEATS, Playthrough, State, result, rival_of, setup_of
from hemloch.engine.night import DAWN, turn_of
from hemloch.engine.setup import NIGHTS
from hemloch.formats.shipped import SHIPPED, shipped_cards

_LEVELS: Final = "1234567"
_BEST_TARGET: Final = 0.95
_MISTAKES_TARGET: Final = 0.9
_THRESHOLDS: Final = (0.1, 0.3, 0.5, 0.7, 1.0, 1.5)
_UNLIMITED_STEPS: Final = 2_000_000_000
_DEEP: Final = replace(ANALYST, steps=20 * ANALYST.steps, seconds=inf, beam=12)
_DEEP_ERROR: Final = 0.25
_SOLVABLE_TURNS: Final = 4
_PLAYOUTS: Final = 4


class Case(NamedTuple):
    """A move as Review judged it, and what it and the first line lose by a better judge."""

    judgement: Judgement
    solved: bool
    loss: float
    first_lines_loss: float


def moves_of(number: int, agendas: bool) -> Iterator[tuple[State, tuple[str, ...]]]:
    """Each move of that match, with the state before it. One in three has Districts turned over."""
    rng = Random(number)
    cards = shipped_cards(rng.choice(sorted(SHIPPED)))
    backs = [it.id for it in cards.districts if number % 3 == 0 and rng.random() < 0.5]
    players = {seat: computer_player(rng.choice(_LEVELS), rng) for seat in SEATS}
    play = play_out(Playthrough.of(setup_of(cards, backs, agendas)), players, rng)
    for start, end in move_spans(play):
        yield play.until(start).state, play.steps[start:end]


def turns_left(state: State) -> int:
    return DAWN - turn_of(state)


def exact_lead(state: State, move: Sequence[str]) -> float:
    """The mover's final lead if both seats then play best."""
    search, outcome = Search(_UNLIMITED_STEPS), after(state, move)
    if outcome.over:
        return search.static_merit(state, outcome)
    reply = search.solve(outcome)
    assert reply is not None
    return -reply.merit


def solved_cases(state: State, move: tuple[str, ...]) -> list[Case]:
    """By the analysis as it is, and by its search alone."""
    analyses = [analysis_of(state), analysis_of(state, solving=False)]
    lead = cache(partial(exact_lead, state))
    known = max(lead(move), *(lead(it.lines[0].steps) for it in analyses))
    better = Search(_UNLIMITED_STEPS).solve(state, low=known)
    assert better is not None
    best = max(known, better.merit)
    return [
        Case(
            judge_against(it, state, move),
            it.solved,
            best - lead(move),
            best - lead(it.lines[0].steps),
        )
        for it in analyses
    ]


def deep_case(state: State, move: tuple[str, ...]) -> Case:
    analysis, deep = analysis_of(state), analysis_of(state, 1, _DEEP)
    played, first = (
        judge_against(deep, state, it, _DEEP) for it in (move, analysis.lines[0].steps)
    )
    best, judgement = max(played.best.lead, first.best.lead), judge_against(analysis, state, move)
    return Case(judgement, analysis.solved, best - played.tried.lead, best - first.tried.lead)


def share(truths: Iterable[bool]) -> str:
    found = list(truths)
    if not found:
        return "none"
    low, high = wilson_interval(sum(found), len(found))
    return f"{sum(found)} of {len(found)}, {mean(found):.1%} ({low:.1%} to {high:.1%})"


def report(name: str, cases: list[Case], tolerance: float) -> None:
    """A loss of up to `tolerance` counts as none."""
    errors = [abs(it.judgement.cost - it.loss) for it in cases]
    called = [it for it in cases if not it.judgement.good]
    print(f"{name}: {len(cases)} moves, {sum(it.solved for it in cases)} solved by the analysis")
    print("  first line is best:", share(it.first_lines_loss <= tolerance for it in cases))
    print("  called a mistake, and is one:", share(it.loss > tolerance for it in called))
    print(
        "  loses 1 or more, and is called:",
        share(not it.judgement.good for it in cases if it.loss >= 1),
    )
    if len(errors) > 1:
        most = quantiles(errors, n=20)[-1]
        print(f"  error in cost: mean {mean(errors):.2f}, 95% within {most:.1f}")


def report_all(groups: dict[int, list[Case]], tolerance: float) -> list[Case]:
    for left, some in sorted(groups.items()):
        report(f"{left} turns left in the Night", some, tolerance)
    cases = [it for some in groups.values() for it in some]
    report("all", cases, tolerance)
    return cases


def report_thresholds(cases: list[Case], tolerance: float) -> None:
    for threshold in _THRESHOLDS:
        some = [it for it in cases if it.judgement.cost >= threshold]
        print(
            f"  costs {threshold} or more, and is a mistake:",
            share(it.loss > tolerance for it in some),
        )


def endings(numbers: range) -> bool:
    """Placing the last Markers is left out, as it is too easy to be allowed to pad the totals."""
    as_it_is, search_alone = defaultdict(list), defaultdict(list)
    for number in numbers:
        for state, move in moves_of(number, agendas=False):
            if len(state.nights) == NIGHTS and 0 < (left := turns_left(state)) <= _SOLVABLE_TURNS:
                whole, searched = solved_cases(state, move)
                as_it_is[left].append(whole)
                search_alone[left].append(searched)
    print("The search alone")
    report_thresholds(report_all(search_alone, tolerance=0), tolerance=0)
    print("\nThe analysis as it is")
    cases = report_all(as_it_is, tolerance=0)
    best = mean(it.first_lines_loss == 0 for it in cases)
    mistakes = [it.loss > 0 for it in cases if not it.judgement.good]
    return best >= _BEST_TARGET and sum(mistakes) >= _MISTAKES_TARGET * len(mistakes)


def earlier_moves(numbers: range) -> Iterator[tuple[State, tuple[str, ...]]]:
    """From each match, one move for each turn of a Night, taken from any Night but the last."""
    for number in numbers:
        by_turn, rng = defaultdict(list), Random(number)
        for state, move in moves_of(number, agendas=bool(number % 2)):
            if len(state.nights) < NIGHTS and not state.at_weeks_end:
                by_turn[turn_of(state)].append((state, move))
        yield from map(rng.choice, by_turn.values())


def earlier(numbers: range) -> None:
    groups = defaultdict(list)
    for state, move in earlier_moves(numbers):
        groups[turns_left(state)].append(deep_case(state, move))
    report_thresholds(report_all(groups, _DEEP_ERROR), _DEEP_ERROR)


def played_out_lead(state: State, move: Sequence[str], seed: str) -> int:
    seat, players = state.seat_to_act, dict.fromkeys(SEATS, computer_player("6", Random(seed)))
    outcome = result(play_out(Playthrough(after(state, move)), players, Random(seed)).state)
    assert outcome is not None and outcome.influence is not None
    return outcome.influence[seat].total - outcome.influence[rival_of(seat)].total


def playouts(numbers: range) -> None:
    """Level 6 plays on after the better move and after the one made, with the same cards."""
    groups = defaultdict(list)
    for index, (state, move) in enumerate(earlier_moves(numbers)):
        if (judgement := judge(state, move)).cost:
            seeds = [f"{numbers.start} {index} {each}" for each in range(_PLAYOUTS)]
            better, made = (
                mean(played_out_lead(state, it, seed) for seed in seeds)
                for it in (judgement.best.steps, move)
            )
            group = "small losses" if judgement.good else "mistakes"
            groups[group].append((judgement.cost, better - made))
    for group, pairs in groups.items():
        claimed, real = zip(*pairs, strict=True)
        margin = 1.96 * stdev(real) / sqrt(len(real))
        print(
            f"{len(real)} {group}: said to cost {mean(claimed):.2f},"
            f" and cost {mean(real):.2f} ± {margin:.2f}"
        )


def timing(numbers: range) -> None:
    analyses, judgements = [], []
    for number in numbers:
        for state, move in moves_of(number, agendas=bool(number % 2)):
            began = thread_time()
            analysis = analysis_of(state)
            analysed = thread_time()
            judge_against(analysis, state, move)
            analyses.append(analysed - began)
            judgements.append(thread_time() - analysed)
    for name, times in (("analyses", analyses), ("judgements after them", judgements)):
        print(
            f"{len(times)} {name}, in seconds of CPU: median {median(times):.3f},"
            f" 99th percentile {quantiles(times, n=100)[-1]:.2f}, longest {max(times):.2f}"
        )
    print(f"a match's review: mean {sum(analyses + judgements) / len(numbers):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("endings", "earlier", "playouts", "time"))
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--first", type=int, default=10_000)
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.matches)
    if arguments.part == "endings":
        sys.exit(not endings(numbers))
    {"earlier": earlier, "playouts": playouts, "time": timing}[arguments.part](numbers)


if __name__ == "__main__":
    main()
