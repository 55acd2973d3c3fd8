from itertools import pairwise

import pytest
from msgspec.structs import replace

from hemloch.bots.analysis import ANALYST, analyse, analysis_of, judge, judge_against
from hemloch.bots.lines import after
from hemloch.bots.review import move_spans
from hemloch.engine import SEATS, Playthrough, parse, result
from hemloch.engine.lookahead import whole_moves
from hemloch.engine.night import turn_of
from tests.support.cardsets import random_match, random_setup
from tests.support.endings import final_lead
from tests.support.selfplay import positions_of, sensible_match

QUICK = replace(ANALYST, steps=3_000, seconds=60)


def assert_whole_moves(state, moves):
    for move in moves:
        seat, state = state.decision.actor, Playthrough(state).after_move(move).state
        assert seat in SEATS and state.decision.actor != seat
    return state


@pytest.mark.parametrize("seed", [None, 0, 1])
def test_lines_are_whole_different_moves_best_first_and_go_on_to_chance(seed):
    play = sensible_match() if seed is None else random_match(random_setup(seed), seed)
    for state in positions_of(play)[seed or 0 :: 1 if seed is None else 5]:
        lines = analyse(state, level=QUICK)
        assert 1 <= len(lines) == len({after(state, it.steps) for it in lines}) <= 3
        assert all(one.lead >= other.lead for one, other in pairwise(lines))
        for line in lines:
            shown = assert_whole_moves(state, [line.steps, *line.continuation])
            assert after(shown, line.rest).decision.actor not in SEATS


def test_the_three_are_different_ideas_while_there_are_enough():
    for state in positions_of(sensible_match())[:12]:
        moves = [it.steps for it in analyse(state, level=QUICK)]
        assert len(moves) == 3
        if state.task.do == "spoil":
            assert len({it[:2] for it in moves}) == 3
        elif any(it.startswith("deploy") for it in state.decision.options):
            assert sum(parse(it[0]).verb == "recruit" for it in moves) <= 1


def test_a_move_that_is_half_made_is_finished():
    state = positions_of(sensible_match())[3]
    begun = after(state, state.decision.options[:1])
    for line in analyse(begun, level=QUICK):
        assert_whole_moves(begun, [line.steps, *line.continuation])


def test_a_judgement_agrees_with_the_lines_whether_or_not_the_move_is_among_them():
    for state in positions_of(sensible_match())[1:6]:
        analysis = analysis_of(state, level=QUICK)
        best, *_, last = analysis.lines
        assert analyse(state, 1, QUICK) == (best,)
        assert (judge(state, best.steps, QUICK).cost, judge(state, best.steps, QUICK).good) == (
            0,
            True,
        )
        unlisted = judge_against(replace(analysis, lines=(best,)), state, last.steps, QUICK)
        assert unlisted == judge(state, last.steps, QUICK)
        assert (unlisted.tried, unlisted.cost) == (last, round(best.lead - last.lead, 1))


def test_two_moves_are_seen_equally_far_when_the_budget_runs_short():
    state = positions_of(sensible_match())[0]
    analysis, move = (
        analysis_of(state, level=replace(QUICK, steps=50_000)),
        next(whole_moves(state)),
    )
    starved = judge_against(analysis, state, move, replace(QUICK, steps=100))
    assert starved.best.steps == analysis.lines[0].steps
    assert starved.best.lead != analysis.lines[0].lead
    assert_whole_moves(state, [starved.tried.steps, *starved.tried.continuation])


def test_the_rivals_agenda_changes_nothing():
    play = sensible_match(agendas=True)
    for state in positions_of(play)[2::9]:
        own = state.agendas[SEATS.index(state.seat_to_act)]
        other = next(it for it in state.setup.agenda if it not in state.agendas)
        swapped = replace(state, agendas=tuple(it if it == own else other for it in state.agendas))
        assert analyse(swapped, level=QUICK) == analyse(state, level=QUICK)


@pytest.mark.parametrize("seed", range(2))
def test_at_the_end_leads_and_mistakes_are_those_of_the_engines_own_solution(seed):
    play = sensible_match(seed)
    states = zip(positions_of(play), move_spans(play), strict=True)
    state, (start, end) = [it for it in states if turn_of(it[0]) == 5][-1]
    sign = 1 if state.seat_to_act == "orange" else -1
    for move in (play.steps[start:end], next(whole_moves(state))):
        judged = judge(state, move)
        assert judged.tried.lead == sign * final_lead(after(state, move))
        assert judged.best.lead == sign * final_lead(state)
        assert judged.good == (judged.cost == 0)
        best = judged.best
        ended = after(assert_whole_moves(state, [best.steps, *best.continuation]), best.rest)
        assert result(ended) and sign * final_lead(ended) == best.lead
