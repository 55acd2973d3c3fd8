import pytest
from msgspec.structs import replace

from hemloch.bots.evaluation import Evaluation, describe
from hemloch.bots.features import SCORE
from hemloch.bots.markers import best_space, gain
from hemloch.bots.moment import moment_of, stakes_in
from hemloch.bots.turns import at_weeks_end
from hemloch.bots.weights import WEIGHTS
from hemloch.engine import SEATS, result
from hemloch.engine.grid import BIT, spaces_of
from hemloch.engine.mutable import MutableState
from hemloch.engine.night import DAWN, turn_of
from tests.support.selfplay import sensible_match, states_of

ROW = spaces_of(("####",))


def between_turns(play):
    stages = ("spoil", "special", "night")
    return [s for s in states_of(play) if s.pending[0].do in stages and not at_weeks_end(s)]


def value(state):
    return Evaluation(state).value(MutableState(state))


def test_the_value_is_the_weighted_sum_of_the_features_that_are_fitted():
    for state in between_turns(sensible_match(agendas=True)):
        stage, features = describe(state)
        fitted = sum(WEIGHTS[name][stage] * features[name] for name in features if name in WEIGHTS)
        assert value(state) == pytest.approx(features[SCORE] + fitted)


def test_swapping_the_seats_negates_the_value():
    def swapped(pairs):
        return tuple(pairs[at ^ 1] for at in range(len(pairs)))

    for state in between_turns(sensible_match(agendas=True)):
        paired = ("sides", "markers", "cohorts", "face_up", "face_down", "support", "agendas")
        changes = {field: swapped(getattr(state, field)) for field in paired}
        mirror = replace(state, supremacy=1 - state.supremacy, **changes)
        assert value(mirror) == pytest.approx(-value(state))


def test_a_finished_match_is_worth_its_margin():
    state = sensible_match(agendas=True).state
    orange, blue = (influence.total for influence in result(state).influence.values())
    assert abs(value(state) - (orange - blue)) <= 0.5


def test_the_moment_knows_who_moves_next_and_who_moves_last():
    states = [s for s in between_turns(sensible_match()) if s.decision.actor in SEATS]
    assert len(states) == 48
    for index, state in enumerate(states):
        moment = moment_of(state, turn_of(MutableState(state)))
        assert moment.turn == index % 6
        assert SEATS[moment.mover] == state.decision.actor
        assert SEATS[moment.closer] == states[23 if index < 24 else 47].decision.actor
        if index < 42:
            opener = states[index // 6 * 6 + 6].decision.actor
            assert SEATS[moment_of(state, DAWN).mover] == opener


def test_the_stakes_share_out_every_marker_still_to_be_seized():
    for state in between_turns(sensible_match()):
        spent = sum(night.markers for night in state.nights[:4]) if state.week == 2 else 0
        stakes = stakes_in(state, state.week)
        assert sum(stake.markers + stake.later for stake in stakes) == pytest.approx(12 - spent)
        assert sum(stake.seizures for stake in stakes) == pytest.approx(4)


def test_a_marker_goes_where_it_scores_most():
    assert best_space(ROW, BIT["a1"] | BIT["c1"], 0) == "b1"


def test_a_lone_marker_blocks_the_rivals():
    assert best_space(ROW, 0, BIT["a1"]) == "b1"


@pytest.mark.parametrize(("count", "influence"), [(1, 1), (1.5, 2.5), (2, 4), (4, 8), (5, 9)])
def test_markers_gain_by_joining_and_overflow_into_support(count, influence):
    assert gain(ROW, 0, 0, count) == influence
