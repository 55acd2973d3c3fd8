from itertools import count

import pytest

from hemloch.model.progress import Loss, MoveKind, PastMatch, ReviewState
from hemloch.views.progress.losses import RECENT
from hemloch.views.progress.page import progress_page
from hemloch.views.progress.results import RIVALS_SHOWN
from tests.support.progress import made_up_losses

IDS = count()


def past(per_move=0.25, **fields):
    losses, state = made_up_losses(per_move), ReviewState.REVIEWED
    usual = PastMatch(f"m{next(IDS)}", 0, "orange", 1, "Ada", None, "", state, losses)
    return usual._replace(**fields)


def test_each_match_is_counted_or_else_left_out_for_a_reason():
    unreviewed = [past(state=it, losses=()) for it in ReviewState if it != ReviewState.REVIEWED]
    short = past(losses=(Loss(1, MoveKind.SPOIL, 5, 9),))
    page = progress_page([past(), past(seat="both"), past(points=None), short, *unreviewed])
    assert page.left_out == {"hotseat": 1, "no_result": 1}
    assert page.unjudged == {"short": 1, "by_hand": 1, "failed": 1}
    assert (page.played, page.results.total.won, page.pending) == (5, 5, 1)
    assert (page.losses.average.matches, page.losses.average.value) == (1, 0.25)


def test_results_go_by_level_and_by_rival():
    computer = [past(level="4", points=it) for it in (1, 0.5, 0, 0)] + [past(level="0")]
    computer.append(past(level="4", played_on=True))
    people = [past(rival_id="id"), past(rival_id="id", points=0), past()]
    others = [past(rival=f"Guest {it}") for it in range(RIVALS_SHOWN)]
    results = progress_page([*computer, *people, *others]).results
    assert results.levels == [
        ("Level 0", False, 1, 0, 0, 100, 21, 100),
        ("Level 4", False, 1, 1, 2, 38, 9, 78),
        ("Played on from a position", False, 1, 0, 0, 100, 21, 100),
    ]
    assert [it[:5] for it in results.people[:2]] == [
        ("Ada", True, 1, 0, 1),
        ("Ada", False, 1, 0, 0),
    ]
    assert results.other_rivals == 2


@pytest.mark.parametrize(
    ("newest_first", "change"),
    [
        ([0.1, 0.2] * 3 + [0.5, 0.6] * 3, "less"),
        ([0.5, 0.6] * 3 + [0.1, 0.2] * 3, "more"),
        ([0.1, 0.6] * 3 + [0.2, 0.7] * 3, ""),
        ([0.1] * 4 + [0.9] * 5, None),
    ],
)
def test_a_trend_is_claimed_only_if_the_matches_bear_it_out(newest_first, change):
    trend = progress_page([past(it) for it in newest_first]).losses.trend
    assert (trend and trend.change) == change


def test_the_page_can_be_narrowed_and_links_only_to_recent_mistakes():
    matches = [past(0.5), past(1), *(past() for _ in range(RECENT)), past(9)]
    page = progress_page(matches)
    costliest = f"/m/{matches[1].id}/review?move=1&show=played"
    assert [it.study for it in page.losses.kinds] == [costliest, "", ""]
    assert [it.share for it in page.losses.weeks] == [50, 50]
    assert progress_page([past(losses=()), *matches]).lesson == matches[0]
    narrowed = progress_page(matches, 20)
    assert (narrowed.spans, narrowed.played, narrowed.losses.average.matches) == ([20], 23, 20)


@pytest.mark.parametrize("losses", [[0], [0] * 12, [0, 0, 0, 0, 30], [0.1, 0.3] * 1000])
def test_every_chart_stays_within_its_frame_and_has_few_shapes(losses):
    found = progress_page([past(it) for it in losses]).losses
    chart, parts = found.timeline, (*found.kinds, *found.weeks)
    places = [*chart.lines.values(), *(it for dot in chart.dots for it in dot)]
    for period in chart.periods:
        places += period.left + period.width, period.y, sum(period.band or ()), *(period.band or ())
    places += [it for part in parts for it in (part.bar, *(part.whisker or ()))]
    assert 0 <= min(places) <= max(places) <= 100.1
    assert len(places) < 100 and len(chart.lines) <= 6
    assert sum(it.average.matches for it in chart.periods) == len(losses)
