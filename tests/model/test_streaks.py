from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from hemloch.model.days import date_of, day_of
from hemloch.model.puzzles import daily_number
from hemloch.model.streaks import Streak, Today

MONDAY = (date(2027, 3, 1) - date(1970, 1, 1)).days
LOS_ANGELES, SYDNEY = "America/Los_Angeles", "Australia/Sydney"


def at(day_and_time, zone=""):
    """A moment of March 2027, which begins on a Monday."""
    moment = datetime.fromisoformat(f"2027-03-{day_and_time}")
    return Today(int(moment.replace(tzinfo=ZoneInfo(zone or "UTC")).timestamp()) * 1000, zone)


def solved(*moments, streak=None):
    streak = streak or Streak()
    for today in moments:
        streak = streak.after_solving(daily_number(today.day), today)
    return streak


@pytest.mark.parametrize("zone", ["", LOS_ANGELES, SYDNEY, "Asia/Kathmandu"])
def test_the_day_turns_at_the_solvers_midnight(zone):
    midnight = at("01 00:00", zone).now
    assert [day_of(midnight - 1, zone), day_of(midnight, zone)] == [MONDAY - 1, MONDAY]
    assert date_of(MONDAY) == date(2027, 3, 1)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../etc", "\0"])
def test_an_unknown_zone_is_utc(zone):
    assert day_of(at("01 23:59").now, zone) == MONDAY


@pytest.mark.parametrize(
    ("moments", "days"),
    [
        ([("01 08:00", LOS_ANGELES), ("02 18:00", LOS_ANGELES)], 2),
        ([("01 08:00", LOS_ANGELES), ("01 18:00", LOS_ANGELES)], 1),
        ([("01 23:00", LOS_ANGELES), ("03 00:30", LOS_ANGELES)], 1),
        # The clocks go forward on the 14th.
        ([("13 23:30", LOS_ANGELES), ("14 23:30", LOS_ANGELES), ("15 00:30", LOS_ANGELES)], 3),
        # One flight skips Tuesday, and the flight back lands on the day before it left.
        ([("01 20:00", LOS_ANGELES), ("03 09:00", SYDNEY)], 2),
        ([("01 20:00", LOS_ANGELES), ("04 09:00", SYDNEY)], 1),
        ([("01 09:00", SYDNEY), ("02 01:00", SYDNEY), ("01 22:00", LOS_ANGELES)], 2),
        ([("02 01:00", SYDNEY), ("03 22:00", LOS_ANGELES)], 2),
    ],
)
def test_days_in_a_row_are_the_solvers_own(moments, days):
    assert solved(*(at(*it) for it in moments)).length_on(at(*moments[-1])) == days


def test_a_streak_counted_in_utc_goes_on_in_any_zone():
    """It was last extended at 08:00 on Tuesday in Sydney, which is Monday in UTC."""
    assert solved(at("03 08:00", SYDNEY), streak=Streak(MONDAY, 5)).days == 6


def test_the_puzzle_of_utc_counts_for_today_where_it_is_tomorrows():
    evening = at("01 18:00", LOS_ANGELES)
    streak = Streak(MONDAY - 1, 3, LOS_ANGELES).after_solving(daily_number(MONDAY + 1), evening)
    assert (streak.until, streak.days) == (MONDAY, 4)


@pytest.mark.parametrize(
    ("until", "puzzle", "expected"),
    [
        (-1, 0, (0, 4)),
        (0, 0, (0, 3)),  # the same one again
        (-2, 0, (0, 1)),
        (-2, -1, (-1, 4)),  # begun before midnight
        (0, -1, (0, 3)),
        (-1, 5, (-1, 3)),  # not a daily one
        (-1, 1, (-1, 3)),
        (9, 0, (0, 1)),  # a cookie from a clock that was wrong
    ],
)
def test_a_streak_counts_each_days_puzzle_once(until, puzzle, expected):
    streak = Streak(MONDAY + until, 3).after_solving(daily_number(MONDAY + puzzle), at("01 12:00"))
    assert (streak.until - MONDAY, streak.days) == expected


def test_a_streak_stands_until_a_day_is_missed():
    assert [Streak(MONDAY, 3).length_on(at(f"0{day} 12:00")) for day in (1, 2, 3)] == [3, 3, 0]


@pytest.mark.parametrize(
    ("other", "expected"),
    [((0, 3), (0, 3)), ((-1, 1), (0, 3)), ((-1, 5), (0, 6)), ((-3, 4), (0, 7)), ((-4, 9), (0, 3)),
     ((9, 50), (0, 3))],
)  # fmt: skip
def test_merged_streaks_count_no_day_twice(other, expected):
    one, two, today = Streak(MONDAY, 3), Streak(MONDAY + other[0], other[1]), at("01 12:00")
    merged = one.merged(two, today)
    assert (merged.until - MONDAY, merged.days) == expected
    assert merged == two.merged(one, today) == merged.merged(two, today)
