from functools import partial
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from benchmarks import strength
from hemloch.bots.arena import Played, paired_interval, play_deal, play_match, score_of
from hemloch.engine import SEATS, setup_of
from hemloch.formats.shipped import shipped_cards
from tests.support.cardsets import random_setup

HOUSE = setup_of(shipped_cards("house-2"), agendas=True)
RANDOM, EASY = partial(strength.player, "random"), partial(strength.player, "easy")


def chance_of(play):
    return [step for step, actor in zip(play.steps, play.actors, strict=True) if actor not in SEATS]


@pytest.mark.parametrize("setup", [HOUSE, *map(random_setup, range(4))], ids=range(5))
def test_both_matches_of_a_deal_get_the_same_cards_whatever_is_played(setup):
    first, second, third = (play_deal(setup, [RANDOM, EASY], 1, it) for it in range(3))
    assert first.steps != second.steps
    assert chance_of(first) == chance_of(second) != chance_of(third)
    assert chance_of(first) != chance_of(play_deal(setup, [RANDOM, EASY], 2, 0))


def test_the_score_is_the_first_players_from_either_seat():
    for number in (0, 1):
        won = play_match(HOUSE, [EASY, RANDOM], 1, number)
        assert won.points == 1 and won.lead > 0
        assert play_match(HOUSE, [RANDOM, EASY], 1, 1 - number) == Played(0, -won.lead)


def test_the_interval_goes_by_deals_and_not_by_matches():
    won, drawn, lost = Played(1, 4), Played(0.5, 0), Played(0, -2)
    split, swept = score_of([won, lost] * 50), score_of([won, won, lost, lost] * 25)
    assert split.score == swept.score == 0.5
    assert swept.interval[0] < 0.37 < 0.46 < split.interval[0] < 0.5
    mixed = score_of([won, drawn, won, lost])
    assert (mixed.wins, mixed.draws, mixed.losses, mixed.points) == (2, 1, 1, 2.5)
    assert mixed.mean_lead == 1.5


def test_a_few_deals_never_look_certain():
    for count in range(1, 7):
        for deals in combinations_with_replacement((0, 0.25, 0.5, 0.75, 1), count):
            low, high = paired_interval(deals)
            assert 0 <= low <= sum(deals) / count <= high <= 1
            assert high - low > 0.3
    assert paired_interval([1] * 3)[0] < 0.5 < paired_interval([0] * 3)[1]
    assert 0.99 < paired_interval([1] * 500)[0] < 0.995


@pytest.mark.parametrize("deals", [1, 2, 5, 10, 25, 50])
def test_the_interval_holds_the_true_score_as_often_as_it_says(deals):
    """Exactly, for all chances of losing, splitting and winning a deal, in steps of 5%."""
    samples = []
    for sample in combinations_with_replacement((0, 0.5, 1), deals):
        counts = [sample.count(it) for it in (0, 0.5, 1)]
        ways = factorial(deals) / prod(map(factorial, counts))
        samples.append((*counts, ways, *paired_interval(sample)))
    coverages = []
    for lose, win in ((a, b) for a in range(21) for b in range(21 - a)):
        p, q, r, true = lose / 20, (20 - lose - win) / 20, win / 20, (20 - lose + win) / 40
        coverages.append(
            sum(n * p**a * q**b * r**c for a, b, c, n, low, high in samples if low <= true <= high)
        )
    assert min(coverages) > 0.94
    assert sum(coverages) / len(coverages) > 0.96
