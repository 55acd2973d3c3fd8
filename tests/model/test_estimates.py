from math import log
from random import Random

import pytest

from hemloch.model.estimates import Average, average


def matches(rng, count):
    """A move loses 0.3 on average, mostly nothing. The player's form varies from match to match."""

    def match():
        form, moves = rng.uniform(0.5, 1.5), rng.randint(10, 30)
        return sum(form * rng.expovariate(1) for _ in range(moves) if rng.random() < 0.3), moves

    return [match() for _ in range(count)]


def test_a_longer_match_weighs_more_and_a_few_matches_give_no_interval():
    found = average([(1, 10), (9, 30)])
    assert (found.value, found.matches, found.moves, found.interval) == (0.25, 2, 40, None)
    assert not found.differs_from(average([(100, 10)] * 50))
    assert average([(0, 10)] * 50).interval is None


@pytest.mark.parametrize(("count", "t"), [(5, 2.776), (11, 2.228), (61, 2.0)])
def test_an_interval_is_as_wide_as_students_tables_say(count, t):
    found = average(matches(Random(0), count))
    reach = log(found.interval[1] / found.value) * found.value / found.error
    assert reach == pytest.approx(t, abs=0.01)


@pytest.mark.parametrize("count", [5, 20])
def test_intervals_hold_the_truth_and_a_steady_player_is_seldom_told_of_a_change(count):
    rng = Random(1)
    found = [average(matches(rng, count)) for _ in range(600)]
    assert 0.92 < sum(it.interval[0] < 0.3 < it.interval[1] for it in found) / 600 < 0.98
    assert sum(map(Average.differs_from, found[::2], found[1::2])) / 300 < 0.07
