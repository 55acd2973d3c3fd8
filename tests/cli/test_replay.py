import json
from pathlib import Path

import pytest

from hemloch.cli.main import run

FILES = sorted((Path(__file__).parents[1] / "conformance").glob("*.json"))
MATCH = json.loads(FILES[0].read_text())


@pytest.fixture
def saved(tmp_path):
    def save(name="match.json", **changes):
        (tmp_path / name).write_text(json.dumps(MATCH | changes))
        return str(tmp_path / name)

    return save


def test_json_gives_one_line_a_file(capsys):
    assert run(["replay", "--json", *map(str, FILES)]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {"to_act": None, "options": [], "result": json.loads(path.read_text())["result"]}
        for path in FILES
    ]


@pytest.mark.parametrize("count", [0, 40])
def test_an_unfinished_record_gives_the_next_decision(saved, capsys, count):
    assert run(["replay", saved(steps=MATCH["steps"][:count]), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == MATCH["decisions"][count] | {"result": None}


def test_a_resigned_record_has_no_influence(saved, capsys):
    run(["replay", "--json", saved(steps=MATCH["steps"][:40], resigned="orange")])
    result = {"winner": "blue", "reason": "resigned", "influence": None}
    assert json.loads(capsys.readouterr().out) == {"to_act": None, "options": [], "result": result}


def test_in_words_it_gives_the_winner_and_the_totals(saved, capsys):
    run(["replay", saved(), saved("new.json", steps=[])])
    out, result = capsys.readouterr().out, MATCH["result"]
    totals = [str(result["influence"][seat]["total"]) for seat in ("orange", "blue")]
    assert f"{result['winner']} wins on Influence" in out
    assert ["total", *totals] in [line.split() for line in out.splitlines()]
    assert "0 steps; chance must draw who holds Supremacy:\n  supremacy blue" in out


def test_bad_files_are_reported_and_the_rest_still_checked(saved, capsys, tmp_path):
    bad = saved("bad.json", steps=[*MATCH["steps"][:2], "pass"])
    assert run(["replay", "--json", bad, str(tmp_path / "gone\x1b.json"), saved()]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["result"] == MATCH["result"]
    assert f'{bad}: step 3 "pass": It is not the time for "pass".' in err
    assert "gone\\x1b.json: cannot be read: No such file or directory" in err
