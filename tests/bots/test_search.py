from math import inf

import pytest

from hemloch.bots.evaluation import Evaluation
from hemloch.bots.moment import SIGN
from hemloch.bots.search import Search
from hemloch.bots.turns import Budget, Turns
from hemloch.engine import SEATS
from tests.support.selfplay import never, positions_of, sensible_match


def minimax(turns, turn):
    """Every turn to the end of the Night, with no pruning."""
    actor = turn.state.decision.actor
    if actor not in SEATS:
        return turn.value
    state = turn.state.freeze()
    replies = [r for step in state.decision.options for r in turns.starting_with(state, step)]
    return (max if actor == "orange" else min)(minimax(turns, reply) for reply in replies)


@pytest.mark.parametrize("night", [0, 1, 2])
def test_pruning_finds_the_minimax_special_action(night):
    specials = [s for s in positions_of(sensible_match()) if s.pending[0].do == "special"]
    state = specials[2 * night]
    turns = Turns(Evaluation(state), Budget(10**6, inf, never), beam=2)
    search, sign = Search(turns), SIGN[SEATS.index(state.decision.actor)]
    candidates = search.candidates(state)[:20]
    exact = [minimax(turns, turn) for turn in candidates]
    chosen = search.best(state, candidates)
    assert sign * exact[candidates.index(chosen)] == max(sign * value for value in exact)
    assert search.values(state, candidates) == exact


def test_a_search_keeps_to_its_steps():
    state = positions_of(sensible_match())[0]
    budget = Budget(1_000, inf, never)
    search = Search(Turns(Evaluation(state), budget, beam=2))
    search.best(state, search.candidates(state))
    assert -20 < budget.steps <= 0
