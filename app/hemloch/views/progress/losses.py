"""The Influence that somebody loses for each move: over time, and where."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple, TypeVar

from hemloch.model.estimates import FEWEST_FOR_INTERVAL, Average, average
from hemloch.model.progress import WEEKS, Loss, MoveKind, PastMatch
from hemloch.wording.progress import kind_name, week_name

Key = TypeVar("Key")

FEWEST_FOR_TREND: Final = 2 * FEWEST_FOR_INTERVAL
RECENT: Final = 20
"""A link to a mistake leads to one of the latest so many matches."""
_MOST_DOTS: Final = 150
_MOST_PERIODS: Final = 8
_PERIOD_MATCHES: Final = 10
_GRID_STEPS: Final = (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)
_MOST_GRID_LINES: Final = 5
_NARROWEST_SCALE: Final = 0.2
"""So that a tiny loss is drawn as one, even if it is the largest."""
_HEADROOM: Final = 1.1


class Period(NamedTuple):
    """The matches from `first` to `last`, counted from 1. The rest is in per cent of the chart,
    from its left and top; `band` is the top and the height of the interval.
    """

    first: int
    last: int
    average: Average
    left: float
    width: float
    y: float
    band: tuple[float, float] | None


class Timeline(NamedTuple):
    """`lines` has the grid's heights by loss. `dots` are single matches, unless there are many."""

    lines: dict[float, float]
    dots: list[tuple[float, float]]
    periods: list[Period]
    began: int
    ended: int


class Trend(NamedTuple):
    """The later half of the matches against the earlier. `change` is `less`, `more` or empty."""

    earlier: Average
    later: Average
    change: str


class Part(NamedTuple):
    """Some of the moves. `share` is their per cent of all that was lost; `bar` and `whisker` are in
    per cent of the chart's width. `study` is the address of a costly mistake among them, if any.
    """

    label: str
    average: Average
    share: int
    study: str
    bar: float = 0
    whisker: tuple[float, float] | None = None


class Losses(NamedTuple):
    average: Average
    timeline: Timeline
    trend: Trend | None
    kinds: list[Part]
    weeks: list[Part]


def losses(newest_first: Sequence[PastMatch]) -> Losses:
    """Each of the matches must have moves that were reviewed."""
    totals = [(it.influence_lost, it.moves) for it in reversed(newest_first)]
    kinds = _parts(newest_first, lambda it: it.kind, {it: kind_name(it) for it in MoveKind})
    weeks = _parts(newest_first, lambda it: it.week, {it: week_name(it) for it in WEEKS})
    widest = max(_NARROWEST_SCALE, *(_HEADROOM * _reach(it.average) for it in (*kinds, *weeks)))
    return Losses(
        average(totals),
        _timeline(totals, newest_first[-1].at, newest_first[0].at),
        _trend(totals),
        [_drawn(it, widest) for it in kinds],
        [_drawn(it, widest) for it in weeks],
    )


def _trend(totals: Sequence[tuple[float, int]]) -> Trend | None:
    if len(totals) < FEWEST_FOR_TREND:
        return None
    earlier, later = average(totals[: len(totals) // 2]), average(totals[len(totals) // 2 :])
    change = "less" if later.value < earlier.value else "more"
    return Trend(earlier, later, change if later.differs_from(earlier) else "")


def _timeline(totals: Sequence[tuple[float, int]], began: int, ended: int) -> Timeline:
    """Each match takes the same width, whenever it was played."""
    count = len(totals)
    parts = min(_MOST_PERIODS, count // _PERIOD_MATCHES) or 1
    spans = list(pairwise([count * it // parts for it in range(parts + 1)]))
    averages = [average(totals[start:end]) for start, end in spans]
    singles = [lost / moves for lost, moves in totals] if count <= _MOST_DOTS else []
    highest = max([*singles, *map(_reach, averages)])
    step = next((it for it in _GRID_STEPS if highest < it * _MOST_GRID_LINES), _GRID_STEPS[-1])
    steps = int(highest / step) + 1

    def height(loss: float) -> float:
        return round(100 - 100 * loss / (steps * step), 1)

    def period(start: int, end: int, it: Average) -> Period:
        band = None
        if interval := it.interval:
            bottom, top = map(height, interval)
            band = top, round(bottom - top, 1)
        left, width = round(100 * start / count, 2), round(100 * (end - start) / count, 2)
        return Period(start + 1, end, it, left, width, height(it.value), band)

    return Timeline(
        {round(n * step, 2): height(n * step) for n in range(steps + 1)},
        [(round(100 * (n + 0.5) / count, 2), height(it)) for n, it in enumerate(singles)],
        [period(*span, it) for span, it in zip(spans, averages, strict=True)],
        began,
        ended,
    )


def _parts(
    newest_first: Sequence[PastMatch], key: Callable[[Loss], Key], labels: Mapping[Key, str]
) -> list[Part]:
    """A part for each label, unless no match has such a move."""
    totals: dict[Key, dict[str, tuple[float, int]]] = defaultdict(dict)
    for match in newest_first:
        for loss in match.losses:
            lost, moves = (by_match := totals[key(loss)]).get(match.id, (0, 0))
            by_match[match.id] = lost + loss.influence, moves + loss.moves
    averages = {it: average(list(totals[it].values())) for it in labels if it in totals}
    all_lost = sum([it.value * it.moves for it in averages.values()]) or 1
    recent = [(loss, match.id) for match in newest_first[:RECENT] for loss in match.losses]
    return [
        Part(
            labels[which],
            mean,
            round(100 * mean.value * mean.moves / all_lost),
            _costliest([it for it in recent if key(it[0]) == which]),
        )
        for which, mean in averages.items()
    ]


def _costliest(losses_by_match: Sequence[tuple[Loss, str]]) -> str:
    """The address of the costliest mistake among them, if there is one."""
    if not (with_mistakes := [it for it in losses_by_match if it[0].mistakes]):
        return ""
    loss, match_id = max(with_mistakes, key=lambda it: it[0].worst)
    return f"/m/{match_id}/review?move={loss.worst_move}&show=played"


def _drawn(part: Part, widest: float) -> Part:
    def width(loss: float) -> float:
        return round(100 * loss / widest, 1)

    interval = part.average.interval
    whisker = (width(interval[0]), width(interval[1])) if interval else None
    return part._replace(bar=width(part.average.value), whisker=whisker)


def _reach(mean: Average) -> float:
    """The highest figure that a chart must hold for it."""
    return interval[1] if (interval := mean.interval) else mean.value
