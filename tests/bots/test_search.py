from functools import cache

import pytest
from msgspec.structs import replace

from hemloch.bots.search import Search
from hemloch.engine import SEATS, Playthrough, apply, setup_of
from hemloch.engine.lookahead import whole_moves
from hemloch.engine.night import turn_of
from hemloch.formats.shipped import default_cards
from tests.support.cardsets import random_match
from tests.support.endings import final_lead
from tests.support.selfplay import positions_of, sensible_match

AMPLE = 10**8


def after(state, move):
    return Playthrough(state).after(move).state


def without_items(state):
    """An Item takes several steps, of which the search tries only the promising ones."""
    options = tuple(it for it in state.decision.options if not it.startswith("use"))
    return replace(state, face_up=((), ()), decision=replace(state.decision, options=options))


@cache
def special_actions():
    return [it for it in positions_of(sensible_match()) if it.task.do == "special"]


def worst_case(state, move):
    """The move's merit against each reply, with no pruning."""
    between = after(state, move)
    return min(
        Search(0).static_merit(state, after(between, reply)) for reply in whole_moves(between)
    )


@pytest.mark.parametrize("night", [0, 1, 2])
def test_pruning_finds_the_minimax_special_action(night):
    state = without_items(special_actions()[2 * night])
    exact = {move: worst_case(state, move) for move in whole_moves(state)}
    chosen = Search(AMPLE).best(state, beam=2)
    assert chosen.merit == exact[chosen.steps] == max(exact.values())

    worst = min(exact, key=exact.get)
    ranked, rounds = Search(AMPLE).ranked(state, beam=2, count=3)
    assert exact[ranked[0].steps] == chosen.merit
    for move in (worst, chosen.steps):
        forecast = Search(AMPLE).foresee(state, after(state, move), 2, rounds)
        (reply,) = forecast.turns
        assert forecast.merit == exact[move]
        assert Search(0).static_merit(state, after(state, move + reply.steps)) == exact[move]


def test_a_seat_whose_rival_can_only_pass_is_not_taken_for_its_own_rival():
    state = next(it for it in positions_of(sensible_match()) if turn_of(it) == 3)
    seat = SEATS.index(state.decision.actor)
    # With nothing to recruit, only the seat that has a Cohort has a Special Action to choose.
    cohorts = tuple(("masqued",) * 3 if it == seat else () for it in range(2))
    state = replace(state, supply=(0,) * 9, cohorts=cohorts, face_up=((), ()))
    chosen = Search(AMPLE).best(state, beam=2)
    between = after(state, chosen.steps)
    assert between.decision.actor == state.decision.actor
    assert chosen.merit == Search(AMPLE).ideas(between, beam=2)[0].merit


def test_each_spoil_is_tried_in_each_district():
    state = positions_of(sensible_match())[0]
    ideas = Search(AMPLE).ideas(state, beam=1)
    assert {it.steps[:2] for it in ideas} == {move[:2] for move in whole_moves(state)}
    assert [it.merit for it in ideas] == sorted((it.merit for it in ideas), reverse=True)


@pytest.mark.parametrize("seed", range(4))
def test_the_ending_is_solved_as_the_engine_would_by_trying_everything(seed):
    play = random_match(setup_of(default_cards()), seed)
    state = next(it for it in reversed(positions_of(play)) if it.task.do == "special")
    state, sign = without_items(state), 1 if state.decision.actor == "orange" else -1
    solved = Search(AMPLE).solve(state)
    assert sign * solved.merit == final_lead(state) == final_lead(apply(state, *solved.steps))


def test_a_search_keeps_to_its_steps():
    search = Search(5_000)
    search.best(positions_of(sensible_match())[0], beam=2)
    assert -200 < search.steps_left <= 0


def test_an_ending_too_long_for_the_budget_is_not_solved():
    assert Search(1_000).solve(without_items(special_actions()[-1])) is not None
    opening = next(it for it in positions_of(sensible_match()) if len(it.nights) == 8)
    assert Search(1_000).solve(opening) is None
