from random import Random

import pytest

from hemloch.bots.review import move_spans, review_move
from hemloch.bots.selfplay import play_out
from hemloch.engine import SEATS, Playthrough, result, setup_of
from hemloch.formats.shipped import default_cards
from tests.support.selfplay import player, positions_of, sensible_match, states_of


def test_the_moves_are_the_seats_runs_of_steps():
    play = sensible_match()
    covered = [index for start, end in move_spans(play) for index in range(start, end)]
    assert covered == [index for index, actor in enumerate(play.actors) if actor in SEATS]
    for start, end in move_spans(play):
        assert len(set(play.actors[start:end])) == 1
        assert play.actors[start] not in (play.actors[start - 1], *play.actors[end : end + 1])


@pytest.mark.parametrize("turn", [4, 5])
def test_passing_up_a_free_card_costs_and_the_better_move_does_not(turn):
    state = positions_of(sensible_match())[turn]
    verdict = review_move(state, 0, ["pass"])
    assert verdict.influence >= 0.5 and verdict.cost > 0
    assert (verdict.after < verdict.before) == (verdict.seat == "orange")
    assert Playthrough(state).after_move(verdict.better).to_act != verdict.seat

    best = review_move(state, 0, verdict.better)
    assert (best.cost, best.influence, best.better) == (0, 0, ())
    assert best.after == best.before == verdict.before


def test_a_seat_that_has_long_lost_is_still_shown_its_mistakes():
    players = {"orange": player("1"), "blue": player("6")}
    play = play_out(Playthrough.of(setup_of(default_cards())), players, Random(1))
    late = [it for it in move_spans(play) if play.actors[it[0]] == "orange"][-7:]
    verdicts = [review_move(play.until(at).state, at, play.steps[at:end]) for at, end in late]
    assert all(it.lead_before <= -9 and it.cost < 0.01 for it in verdicts)
    assert any(it.is_mistake and it.influence >= 1 and it.better for it in verdicts)


def test_the_last_move_ends_on_the_result():
    play = sensible_match()
    *_, (start, end) = move_spans(play)
    verdict = review_move(states_of(play)[start], start, play.steps[start:end])
    assert verdict.after == {"orange": 1, "draw": 0.5, "blue": 0}[result(play.state).winner]
