from hemloch.model.clock import DAY, MINUTE
from hemloch.model.repetition import Repetition

UNTRIED, NOW = Repetition("match", 7, "orange"), 1000 * DAY


def waits(*tries):
    """The wait after each try, when each is made as soon as it is due."""
    it, now, found = UNTRIED, NOW, []
    for right in tries:
        it = it.after_trying(right, now)
        found.append(it.due and it.due - now)
        now = it.due
    return found


def test_a_solved_one_returns_later_each_time_and_then_retires():
    assert waits(True, True, True) == [3 * DAY, 14 * DAY, None]


def test_a_missed_one_returns_soon_and_starts_again():
    assert waits(True, True, False, True) == [3 * DAY, 14 * DAY, 10 * MINUTE, 3 * DAY]


def test_a_try_or_a_skip_before_it_is_due_changes_nothing():
    for it in (UNTRIED.after_trying(False, NOW), Repetition("match", 7, "orange", 3, None)):
        assert it.after_trying(True, NOW + MINUTE) == it.after_trying(False, NOW + MINUTE) == it
        assert it.after_skipping(NOW + MINUTE) == it


def test_a_skipped_one_waits_a_day_and_keeps_its_count():
    skipped = Repetition("match", 7, "orange", 2, NOW).after_skipping(NOW)
    assert (skipped.solved, skipped.due) == (2, NOW + DAY)
