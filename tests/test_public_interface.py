import doctest
import json

import pytest

import hemloch
from hemloch.formats.shipped import house_text
from tests.support.server import ROOT


def test_the_documented_example_runs():
    outcome = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert outcome.attempted
    assert not outcome.failed


def test_a_position_hides_what_the_rules_hide_until_the_end():
    record = json.loads((ROOT / "tests" / "conformance" / "house-1.json").read_text())
    cards = hemloch.read_card_set(house_text())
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
