from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from hemloch.bots.levels import LEVEL_NUMBERS, LEVELS, NUMBERED_LEVELS, TOP_LEVEL
from hemloch.bots.player import choose_move, move_at
from hemloch.bots.search import Search
from hemloch.bots.selfplay import play_out
from hemloch.engine import SEATS, Playthrough, result, setup_of, start
from hemloch.engine.game import run_to_decision
from hemloch.engine.mutable import MutableState
from hemloch.formats.shipped import default_cards
from tests.support.cardsets import random_match, random_setup
from tests.support.positions import SECOND_WEEK, WEEK, after, end_of_night, markers
from tests.support.selfplay import (
    bot,
    player,
    positions_of,
    sensible_match,
    states_of,
    stopped_clock,
)

HASTY_HARD = replace(LEVELS["hard"], steps=2_000)


def is_whole_move(state, move):
    play = Playthrough(state).after_move(move)
    return bool(move) and play.to_act != state.decision.actor


@pytest.mark.parametrize("seed", range(6))
def test_it_plays_any_card_set_from_any_decision(seed):
    states = states_of(random_match(random_setup(seed), seed))
    asked = [state for state in states if state.decision.actor in SEATS]
    for index, state in enumerate(asked[seed % 3 :: 3]):
        level = (LEVELS["0"], LEVELS["easy"], LEVELS["normal"], HASTY_HARD)[index % 4]
        assert is_whole_move(state, move_at(state, level, Random(0), stopped_clock))


@pytest.mark.parametrize(
    "level", [LEVELS["0"], LEVELS["easy"], LEVELS["normal"], HASTY_HARD], ids=["0", *LEVEL_NUMBERS]
)
def test_the_rivals_agenda_does_not_change_the_move(level):
    for state in positions_of(sensible_match(agendas=True))[-22:]:
        seat = SEATS.index(state.decision.actor)
        moves = set()
        for other in set(state.setup.agenda) - {state.agendas[seat]}:
            agendas = (state.agendas[0], other) if seat == 0 else (other, state.agendas[1])
            moves.add(move_at(replace(state, agendas=agendas), level, Random(1), stopped_clock))
        assert len(moves) == 1


def test_it_plays_for_its_own_agenda():
    last_turn = next(
        state
        for state in reversed(positions_of(sensible_match(agendas=True)))
        if state.pending[0].do == "special"
    )
    seat = SEATS.index(last_turn.decision.actor)
    # Nothing is left to contest: one more card, or a Scepter's Marker beside another.
    state = replace(
        last_turn,
        sides=tuple(("leader", *["masqued"] * 3) if at % 2 != seat else () for at in range(8)),
        markers=tuple(0b10 if at == seat else 0 for at in range(8)),
        cohorts=(("ghoul",) * 9,) * 2,
        face_up=(("scepter", "scepter"), ()) if seat == 0 else ((), ("scepter", "scepter")),
        supply=(5,) * 9,
    )
    run_to_decision(laid_out := MutableState(state))
    state = laid_out.freeze()

    def first_step(agenda):
        return bot("hard")(replace(state, agendas=(agenda, agenda)))[0]

    assert first_step("courtier").startswith("recruit")
    assert first_step("fence") == "use scepter"


@pytest.mark.parametrize("level", NUMBERED_LEVELS)
def test_it_joins_its_markers(level):
    state = end_of_night(WEEK + SECOND_WEEK, orange={"courtyards": "ghoul b3"})
    move = bot(level)(state)
    assert "b2" in markers(after(state, *move), "orange", "courtyards")


def test_level_1_overlooks_much_but_plays_no_nonsense():
    losses = []
    for seed, state in enumerate(positions_of(sensible_match())):
        if not state.at_weeks_end:
            ideas, move = Search(10**6).ideas(state, beam=1), bot("1", seed)(state)
            (chosen,) = [it for it in ideas if move[: len(it.steps)] == it.steps]
            losses.append(ideas[0].merit - chosen.merit)
            assert chosen == ideas[0] or not chosen.is_a_pass
    assert sum(loss > 0 for loss in losses) > len(losses) / 2
    assert max(losses) < 4


def test_a_long_queue_takes_steps_only_from_levels_that_can_spare_them():
    assert LEVELS[TOP_LEVEL].reduced(1) == LEVELS[TOP_LEVEL]
    assert LEVELS[TOP_LEVEL].reduced(10).steps == LEVELS[TOP_LEVEL].steps // 10
    assert LEVELS[TOP_LEVEL].reduced(10**6).steps == 20_000
    assert LEVELS["6"].reduced(10**6) == LEVELS["6"]


def test_a_move_is_still_whole_when_the_clock_runs_out():
    for state in positions_of(random_match(random_setup(3), 3)):
        assert is_whole_move(
            state, choose_move(state, TOP_LEVEL, Random(0), count(step=10).__next__)
        )


def test_the_top_level_stops_thinking_at_its_deadline():
    ticks = count()
    choose_move(positions_of(sensible_match())[0], TOP_LEVEL, Random(0), ticks.__next__)
    assert next(ticks) == 3  # The start, one second later, and two.


def test_chance_has_no_move():
    with pytest.raises(ValueError, match="no seat is to act"):
        choose_move(start(setup_of(default_cards())), "easy", Random(0))


@pytest.mark.parametrize("seat", SEATS)
def test_normal_beats_easy_from_either_seat(seat):
    players = dict.fromkeys(SEATS, player("easy")) | {seat: player("normal")}
    play = play_out(Playthrough.of(setup_of(default_cards())), players, Random(1))
    assert result(play.state).winner == seat
