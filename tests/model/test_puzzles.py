from datetime import date

from hemloch.formats.puzzles import shipped_puzzles
from hemloch.model.puzzles import daily_number, next_practice_number

COUNT = len(shipped_puzzles())
MONDAY = (date(2027, 3, 1) - date(1970, 1, 1)).days


def test_each_puzzle_has_its_day_and_a_week_begins_on_a_monday():
    assert {daily_number(MONDAY + day) for day in range(COUNT)} == set(range(1, COUNT + 1))
    assert daily_number(MONDAY) % 7 == 1


def test_another_goes_through_all_but_the_days_own_before_it_repeats():
    offered = [next_practice_number(None, MONDAY)]
    while len(offered) < COUNT:
        offered.append(next_practice_number(offered[-1], MONDAY))
    assert set(offered) == set(range(1, COUNT + 1)) - {daily_number(MONDAY)}
    assert offered[-1] == offered[0]
    assert not {daily_number(MONDAY + day) for day in range(60)} & set(offered[:60])
