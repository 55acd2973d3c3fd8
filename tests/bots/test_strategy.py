"""The strategy page's positions, held to the habits that were measured and to the computer."""

import pytest
from msgspec.structs import replace

from benchmarks.habits import HABITS
from benchmarks.strategy import play_match
from hemloch.bots.analysis import ANALYST, analysis_of, judge_against
from hemloch.engine import SEATS, State, apply
from hemloch.formats.strategy import shipped_examples

UNHURRIED = replace(ANALYST, seconds=60)
EXAMPLES = pytest.mark.parametrize("example", shipped_examples(), ids=lambda it: it.rule)


def follows(rule: str, state: State, move: tuple[str, ...]) -> bool:
    for step in move:
        if step not in HABITS[rule](state):
            return False
        state = apply(state, step)
    return True


@EXAMPLES
def test_the_answer_follows_the_rule_and_the_tempting_move_breaks_it(example):
    play = example.play()
    assert play.to_act == "orange"
    assert play.after_move(example.move).to_act == "blue"
    assert play.after_move(example.tempting).to_act == "blue"
    assert follows(example.rule, play.state, example.move)
    assert not follows(example.rule, play.state, example.tempting)


@EXAMPLES
def test_the_computer_agrees_with_the_rule(example):
    state = example.play().state
    analysis = analysis_of(state, level=UNHURRIED)
    assert follows(example.rule, state, analysis.lines[0].steps)
    assert judge_against(analysis, state, example.move, UNHURRIED).good
    assert not judge_against(analysis, state, example.tempting, UNHURRIED).good


def test_without_a_habit_the_two_matches_of_a_deal_cancel_out():
    """So whatever the benchmark measures beyond 50% is the habit's doing."""
    (points, lead), (swapped_points, swapped_lead) = (
        play_match([], "forecast", 1, seat) for seat in SEATS
    )
    assert lead != 0
    assert (points + swapped_points, lead + swapped_lead) == (1, 0)
