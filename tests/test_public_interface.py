import doctest
import inspect
import json
import re
from operator import attrgetter

import msgspec
import pytest

import hemloch
from hemloch.bots.review import move_spans
from hemloch.engine import SEATS, result, rival_of
from hemloch.engine.view import board, visible_steps
from hemloch.formats.shipped import DEFAULT_SET, shipped_text
from tests.support.cardsets import by_hand_data, random_card_set, random_match, random_setup
from tests.support.selfplay import sensible_match
from tests.support.server import ROOT


def test_the_documented_example_runs():
    outcome = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert outcome.attempted
    assert not outcome.failed


def test_each_documented_signature_is_the_real_one():
    manual = (ROOT / "docs" / "python.md").read_text()
    names = "".join(re.findall(r"^\| (`.*?`) \|", manual, re.MULTILINE))
    calls = dict(re.findall(r"`([\w.]+)\((.*?)\)`", names))
    assert {"Position", "Position.from_record", ".advise", "read_card_set"} <= set(calls)
    cards = hemloch.house_card_set("house-1")
    for name, arguments in calls.items():
        real = attrgetter(name.lstrip("."))(hemloch.Position() if name[0] == "." else hemloch)
        assert parameters(real) == parameters(eval(f"lambda {arguments}: None")), name
    assert hemloch.read_card_set(text=json.dumps(cards.to_data())) == cards


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [(it.name, it.kind, it.default) for it in found]


def test_a_position_hides_what_the_rules_hide_until_the_end():
    record = json.loads((ROOT / "tests" / "conformance" / "house-1.json").read_text())
    cards = hemloch.read_card_set(shipped_text(DEFAULT_SET))
    position = hemloch.Position(cards, record["backs"], record["agendas"]).after(
        *record["steps"][:5]
    )
    assert position.board("blue")["orange"]["cohort"] is None
    assert len(position.board("orange")["orange"]["cohort"]) == 4

    resigned = hemloch.Position.from_record(
        json.dumps({**record, "steps": record["steps"][:13], "resigned": "blue"})
    )
    assert (resigned.to_act, resigned.options, resigned.weights) == (None, (), ())
    assert resigned.result == {"winner": "orange", "reason": "resigned", "influence": None}
    assert resigned.board()["orange"]["cohort"] is not None
    with pytest.raises(hemloch.IllegalStep, match="over"):
        resigned.after(record["steps"][13])


def view_of(play, you):
    """The parts of the API's view that a position is made from."""
    sees = [you] if play.to_act else SEATS
    view = {"you": you, "steps": visible_steps(play.steps, sees), "board": board(play.state, sees)}
    return msgspec.json.decode(msgspec.json.encode(view | {"result": result(play.state)}))


@pytest.mark.parametrize("seed", range(8))
def test_a_seats_view_gives_the_position_as_far_as_the_seat_knows_it(seed):
    match = random_match(random_setup(seed), seed)
    cards = match.state.setup.cards
    for start, _ in list(move_spans(match))[seed::12]:
        play = match.until(start)
        for you in SEATS:
            view = view_of(play, you)
            position = hemloch.Position.from_view(view, cards.to_data())
            assert position.board(you) == view["board"]
            assert position.options == play.state.decision.options
            held = play.state.agendas[SEATS.index(rival_of(you))] or None
            true = hemloch.Position.from_view(view, cards, rival_agenda=held)
            assert sorted(true.steps) == sorted(play.steps)
    assert hemloch.Position.from_view(view_of(match, None), cards).steps == match.steps


def test_a_view_saved_without_a_projection_still_gives_its_position():
    play = sensible_match().until(30)
    view = view_of(play, "blue")
    del view["board"]["projected"]
    position = hemloch.Position.from_view(view, play.state.setup.cards)
    assert position.options == play.state.decision.options


def test_a_view_that_gives_no_position_says_why():
    play = sensible_match(agendas=True).until(30)
    view, cards = view_of(play, "blue"), hemloch.house_card_set("house-1")
    for given, told in (
        (("text", cards), "not a match's view"),
        ((view | {"board": {}}, cards), "not a match's view"),
        ((view | {"steps": []}, cards), "has not begun"),
        ((view_of(play, None), cards), "a spectator cannot see the deal"),
        ((view, random_card_set(0)), "do not lead to its board"),
        ((view | {"steps": view["steps"][:-4]}, cards), "do not lead to its board"),
        ((view, cards, play.state.agendas[1]), "cannot hold the Agenda"),
    ):
        with pytest.raises(hemloch.ViewError, match=told):
            hemloch.Position.from_view(*given)
    with pytest.raises(hemloch.CardSetError):
        hemloch.Position.from_view(view, {"format": 1})


def test_the_whole_moves_are_those_that_end_the_turn_and_include_the_computers():
    play = sensible_match()
    for start, end in list(move_spans(play))[::9]:
        position = hemloch.Position().after(*play.steps[:start])
        moves = list(position.moves())
        assert moves == sorted(set(moves))
        assert {move[0] for move in moves} == set(position.options)
        for move in moves[:: len(moves) // 10 + 1]:
            assert position.after(*move[:-1]).to_act == position.to_act
            assert position.after(*move).to_act != position.to_act
        assert {play.steps[start:end], position.advise(), position.advise(2)} <= set(moves)
        assert position.advise(0) == position.advise("0") in moves
        assert position.advise("normal") == position.advise("4")


def test_chance_has_no_moves_and_the_levels_end_at_0_and_8():
    assert (list(hemloch.Position().moves()), hemloch.Position().advise()) == ([], ())
    for level in (-1, 9, "Hard", None):
        with pytest.raises(ValueError, match="0 to 8"):
            hemloch.Position().advise(level)


def test_analysis_gives_as_many_whole_moves_as_are_asked_for():
    play = sensible_match()
    position = hemloch.Position().after(*play.steps[: list(move_spans(play))[4][0]])
    lines = position.analyse(lines=10**30)
    assert len(lines) > 3 and {it["steps"] for it in lines} <= set(position.moves())
    assert position.analyse(1) == position.analyse()[:1]
    assert hemloch.Position().analyse() == hemloch.Position().after(*play.steps).analyse() == []
    for count in (0, -1, 2.5, "3", None):
        with pytest.raises(ValueError, match="from 1 up"):
            position.analyse(count)
    with pytest.raises(ValueError, match="by hand"):
        hemloch.Position(hemloch.read_card_set(json.dumps(by_hand_data()))).analyse()


def test_a_record_names_either_house_set():
    position = hemloch.Position(hemloch.house_card_set("house-2"))
    assert position.record()["cards"] == "house-2"
    assert hemloch.Position.from_record(json.dumps(position.record())).record() == position.record()
    with pytest.raises(ValueError, match="house-1 and house-2"):
        hemloch.house_card_set("house-3")
