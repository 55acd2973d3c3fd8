import re

import pytest

from hemloch.engine import SEATS, CardSet, parse, setup_of
from hemloch.views.admin import arithmetic
from hemloch.views.admin.step import Difference, step_view
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import by_hand_data, random_match, random_setup
from tests.support.table import NAMES, first_decision, house_match

EVERYTHING = Viewer.of(NAMES, sees=SEATS)


def test_a_position_lists_its_changes_and_its_options():
    began, steps = first_decision("special")
    before = began.after(steps)
    seat, at = before.to_act, len(before.steps)
    whole = before.after(["recruit masqued"])
    left = int(step_view(whole, at, EVERYTHING).facts["Supply, Masqued"])
    changes = step_view(whole, at + 1, EVERYTHING).changes
    assert Difference("Supply, Masqued", str(left), str(left - 1)) in changes
    assert {it.what for it in changes} == {
        "Supply, Masqued",
        f"{seat.capitalize()}’s Cohort",
        f"{seat.capitalize()}’s Influence",
    }
    options = step_view(whole, at, EVERYTHING).options
    assert tuple(it.step for it in options) == before.state.decision.options
    assert [it.step for it in options if it.taken] == ["recruit masqued"]

    watched = step_view(whole, at, Viewer.of(NAMES))
    assert watched.has_hidden_options
    assert set(options) - set(watched.options) == {o for o in options if "deploy" in o.step}


def test_chance_shows_its_odds_but_not_what_is_left_to_deal():
    assert [it.odds for it in step_view(house_match(), 1, EVERYTHING).options] == ["2 in 8"] * 4
    for at in range(1, 7):
        watched = step_view(house_match(), at, Viewer.of(NAMES))
        assert (watched.options, watched.has_hidden_options) == ((), True)
        assert len(watched.step.split()) == 2


@pytest.mark.parametrize("seed", range(5))
def test_the_working_adds_up(seed):
    play = random_match(random_setup(seed), seed)
    seizures = arithmetic.seizures(play, EVERYTHING)
    assert [it.week for it in seizures] == [1] * 4 + [2] * 4
    for strength in (it for seizure in seizures for it in seizure.strengths):
        terms = [term.split()[-1].rpartition("×") for term in strength.terms]
        assert sum(int(count or 1) * int(worth) for count, _, worth in terms) == strength.value
    *parts, totals = (score := arithmetic.score(play.state, EVERYTHING)).values()
    for seat, total in enumerate(totals):
        assert sum(part[seat].value for part in parts) == total.value
        markers = score["Markers"][seat]
        assert sum(int(line.split()[-1]) for line in markers.terms) == markers.value


def test_a_seizures_link_shows_the_sides_that_were_counted():
    restored = 0
    for play in map(house_match, range(30)):
        for seizure in arithmetic.seizures(play, EVERYTHING):
            step = step_view(play, seizure.step, EVERYTHING, seizure=True)
            shown = next(
                it for it in step.board.districts if it.grid.district.name == seizure.district
            )
            assert [shown.near.strength, shown.far.strength] == [s.value for s in seizure.strengths]
            restored += step.as_seized
    assert restored


def test_a_seizures_outcome_tells_placed_markers_from_supporting_ones():
    outcomes = [
        it.outcome
        for seed in range(30)
        for it in arithmetic.seizures(house_match(seed), EVERYTHING)
    ]
    assert any(re.search(r"at stake\..* gained \d Supporting Marker", it) for it in outcomes)
    assert any(re.search(r"at stake\..* placed \d Marker", it) for it in outcomes)


def test_steps_by_hand_show_a_watcher_nothing_of_a_cohort():
    play = random_match(setup_of(CardSet.from_data(by_hand_data())), 3)
    for at in range(len(play.steps))[10:70]:
        watched = step_view(play, at, Viewer.of(NAMES))
        assert not any(parse(it.step).from_cohort for it in watched.options)
