from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace

from hemloch.bots.analysis import ANALYST, Judgement, Line, judge
from hemloch.bots.contrasts import contrasts, explanation
from hemloch.bots.lines import after
from hemloch.bots.review import move_spans
from hemloch.engine import BySeat
from hemloch.engine.lookahead import whole_moves
from hemloch.formats.strategy import shipped_examples
from hemloch.wording.analysis import _clause, _played_clause, move_text, reason_text, steps_text
from hemloch.wording.catalogues import CODES, language_for
from hemloch.wording.language import use_language
from tests.support.selfplay import positions_of, sensible_match

QUICK = replace(ANALYST, steps=1_000, seconds=60)


@cache
def mistakes():
    plays = [sensible_match(seed, agendas=seed % 2 == 1) for seed in range(3)]
    judged = [
        (state, judge(state, play.steps[start:end], QUICK))
        for play in plays
        for state, (start, end) in zip(positions_of(play), move_spans(play), strict=True)
    ]
    return [(state, it) for state, it in judged if not it.good]


def test_a_move_names_nobody_and_gives_no_orders():
    state = positions_of(sensible_match())[0]
    rival = "blue" if state.seat_to_act == "orange" else "orange"
    steps = ["spoil wax-seal", "play darkened courtyards", f"move {rival} ghoul spires courtyards"]
    assert steps_text(state, steps) == (
        "Wax Seal: Darkened to The Courtyards,"
        f" {rival.title()}’s Ghoul moved from The Spires to The Courtyards"
    )
    assert "Ann’s Ghoul moved" in steps_text(state, steps, BySeat("Ann", "Ann"))
    steps = ["pass", "mark spires a1", "mark spires a2", "mark boneyard b1"]
    assert steps_text(state, steps) == (
        "Pass, Markers on a1 and a2 in The Spires, Marker on b1 in The Boneyard"
    )


@pytest.mark.parametrize("code", CODES)
def test_different_moves_never_read_alike(code):
    with use_language(language_for(code)):
        for state, _ in mistakes()[::8]:
            moves = list(islice(whole_moves(state), 60))
            assert len({move_text(state, it) for it in moves}) == len(moves)


@pytest.mark.parametrize("code", CODES)
def test_a_reason_never_says_the_same_of_both_moves(code):
    assert len(mistakes()) > 60
    with use_language(language_for(code)):
        for state, judged in mistakes():
            reason = reason_text(state, judged)
            assert reason.endswith(".") and "{" not in reason and "|" not in reason
            # Were the two described alike, it would not matter which is called the better.
            best, tried = judged.best, judged.tried
            swapped = Judgement(
                replace(best, lead=tried.lead), replace(tried, lead=best.lead), False
            )
            assert reason != reason_text(state, swapped)
            for contrast in contrasts(state, best, tried):
                better, played = contrast.better, contrast.played
                assert _played_clause(better) != _played_clause(played) != _clause(better)
                assert contrast.worth > 0


def test_nearly_every_mistake_is_explained_by_the_table_and_some_by_the_reply():
    firsts = [(state, it, explanation(state, it.best, it.tried)) for state, it in mistakes()]
    assert sum(bool(found) for *_, found in firsts) > 0.9 * len(firsts)
    by_reply = [it for it in firsts if it[2] and it[2][0].when == "after-reply"]
    assert len(by_reply) >= 5
    for state, judged, told in by_reply:
        outcome, reply = after(state, judged.tried.steps), judged.tried.reply
        if not outcome.at_weeks_end and any(it.district in " ".join(reply) for it in told):
            reason, elsewhere = reason_text(state, judged), not told[0].district
            assert f"“{move_text(outcome, reply)}”" in reason or elsewhere


def test_a_reason_tells_most_of_the_cost_and_blames_only_a_reply_that_bears_on_it():
    lengths = set()
    for state, judged in mistakes():
        told, reason = explanation(state, judged.best, judged.tried), reason_text(state, judged)
        lengths.add(len(told))
        assert len({it.when for it in told}) <= 1 and all(
            _clause(it.better) in reason for it in told
        )
        assert sum(it.worth for it in told) > judged.cost / 2 or "in the long run" in reason
        districts = [it.district for it in told if it.district]
        if " allows " in reason and districts:
            assert any(it in " ".join(judged.tried.reply) for it in districts)
        if "end of the Week" in reason:
            assert len(state.nights) in (4, 8) and (districts or "in the long run" in reason)
    assert lengths >= {1, 2}


def test_a_move_tells_its_forced_gains():
    told = {it.rule: move_text(it.play().state, it.move) for it in shipped_examples()}
    assert told["leaders"] == "Shuttered Lantern: Leader to The Alley Mazes, Trinket taken"
    assert "Potion taken" in told["items"]
    assert told["paying_schemes"].endswith(", 1 Supporting Marker gained")


def test_a_move_is_not_blamed_for_a_reply_that_the_better_move_allows_too():
    allowing = [(state, it) for state, it in mistakes() if " allows " in reason_text(state, it)]
    assert allowing and all(it.tried.reply != it.best.reply for _, it in allowing)
    assert any(
        reason_text(state, it).startswith(("After the reply", "By the end"))
        for state, it in mistakes()
    )


def test_two_moves_that_gain_the_same_are_told_apart_by_their_steps():
    state = positions_of(sensible_match())[5]
    tried, best = Line(("recruit ghoul",), 0.0), Line(("recruit darkened",), 0.8)
    assert reason_text(state, Judgement(tried, best, good=False)) == (
        "The computer expects 0.8 more Influence in the long run"
        " from “Darkened recruited” than from “Ghoul recruited”."
    )
    assert reason_text(state, Judgement(best, best, good=True)) == ""
    passed = Judgement(Line(("pass",), 0.0), best, good=False)
    assert reason_text(state, passed) == (
        "The better move gains 1 Influence on the rival,"
        " while the move played gains nothing on the rival."
    )
