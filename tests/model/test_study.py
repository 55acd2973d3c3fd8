import random
from collections import Counter

import pytest

from hemloch.engine import CHANCE, SEATS, rival_of
from hemloch.engine.ending import result
from hemloch.formats.records import Record
from hemloch.model.refusal import Refusal
from hemloch.model.study import AFRESH, LONGEST_LINE, REAL, study_of
from hemloch.services.matches.records import with_seats_swapped
from tests.support.cardsets import random_match, random_setup
from tests.support.table import house_match

PLAY = house_match()
RECORD = Record(PLAY)
FIRST_MOVE = PLAY.actors.index(PLAY.first_player)
SECOND_NIGHT = PLAY.actors.index(CHANCE, FIRST_MOVE)


def cards_of(play):
    return [it for it, actor in zip(play.steps, play.actors, strict=True) if actor == CHANCE]


def pick(study, *steps, seed=0):
    return study.after(steps, random.Random(seed).randrange)


def other_step(study):
    return next(it for it in study.play.state.decision.options if it != PLAY.steps[study.at])


def played_out(study):
    rng = random.Random(1)
    while not study.play.state.over:
        study = pick(study, rng.choice(study.play.state.decision.options))
    return study


def test_the_matchs_own_step_is_no_line_and_another_branches():
    start = study_of(RECORD, False, FIRST_MOVE)
    followed, step = pick(start, PLAY.steps[FIRST_MOVE]), other_step(start)
    assert (followed.at, followed.line, followed.path) == (FIRST_MOVE + 1, (), RECORD)
    assert (pick(start, step).branch, pick(start, step).line) == (FIRST_MOVE, (step,))
    shared = study_of(RECORD, False, None, 0, (*PLAY.steps[:FIRST_MOVE], step))
    assert shared == pick(start, step)


def test_a_whole_line_gets_the_real_cards_and_following_it_keeps_the_rest():
    whole = played_out(study_of(RECORD, False, FIRST_MOVE))
    assert whole.line and cards_of(whole.play) == cards_of(PLAY)
    inside = study_of(RECORD, False, whole.branch + 1, whole.branch, whole.line)
    assert pick(inside, whole.line[1]).line == whole.line
    step = next(it for it in inside.play.state.decision.options if it != whole.line[1])
    assert pick(inside, step).line == (whole.line[0], step)


def test_chance_is_real_fresh_or_chosen_and_a_card_that_is_gone_is_replaced():
    due = study_of(RECORD, False, SECOND_NIGHT)
    assert (pick(due, REAL).at, pick(due, REAL).line) == (SECOND_NIGHT + 6, ())
    fresh = [pick(due, AFRESH, seed=seed) for seed in range(3)]
    assert len({it.line for it in fresh}) == 3 and all(it.play.to_act in SEATS for it in fresh)
    last_night = [it for it in PLAY.steps if it.startswith("night")][-1]
    chosen = pick(due, last_night)
    assert chosen.line == (last_night,)
    assert pick(chosen, REAL).line[1:] == PLAY.steps[SECOND_NIGHT + 1 : SECOND_NIGHT + 6]
    assert Counter(played_out(pick(chosen, REAL)).play.state.nights) == Counter(PLAY.state.nights)


def test_past_the_records_end_cards_are_drawn():
    short = study_of(Record(PLAY.until(FIRST_MOVE)), False, FIRST_MOVE)
    assert len(played_out(short).play.state.nights) == 8


@pytest.mark.parametrize(
    ("running", "line", "why"),
    [
        (False, ["pass"], "illegal-step/line"),
        (False, ["pass"] * (LONGEST_LINE + 1), "illegal-step/long-line"),
        (True, PLAY.steps[SECOND_NIGHT : SECOND_NIGHT + 1], "illegal-step/past-chance"),
    ],
)
def test_a_bad_line_is_refused(running, line, why):
    with pytest.raises(Refusal) as refused:
        study_of(RECORD, running, None, SECOND_NIGHT, line)
    assert refused.value.why == why


@pytest.mark.parametrize("seed", range(8))
def test_a_match_in_the_other_colours_ends_the_other_way(seed):
    play = random_match(random_setup(seed), seed) if seed else PLAY
    swapped = with_seats_swapped(play)
    assert swapped.first_player == rival_of(play.first_player)
    assert swapped.state.agendas == play.state.agendas[::-1]
    one, other = result(play.state).influence, result(swapped.state).influence
    assert (one.orange, one.blue) == (other.blue, other.orange)
