from types import SimpleNamespace

from hemloch.bots.review import move_spans
from hemloch.views.practice import listed_mistakes
from tests.support.table import house_match
from tests.support.verdicts import made_up_verdict


def test_a_mistake_is_listed_under_its_own_night_even_if_that_card_was_forced():
    plays = map(house_match, range(20))
    play = next(it for it in plays if sum(step.startswith("night ") for step in it.steps) < 8)
    mistakes = [made_up_verdict(*it, influence=2) for it in move_spans(play)]
    listed = listed_mistakes(SimpleNamespace(id="match", play=play), mistakes, [])
    assert list(dict.fromkeys((it.week, it.night) for it in listed)) == [
        (week, night) for week in (1, 2) for night in (1, 2, 3, 4)
    ]
