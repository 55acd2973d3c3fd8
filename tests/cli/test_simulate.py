import json

import pytest

from hemloch.bots.balance import BalanceSpec, Tally, play_matches
from hemloch.bots.paired_deals import ComparisonSpec, play_deals
from hemloch.bots.selfplay import wilson_interval
from hemloch.cli.balance_report import balance_report, comparison_report
from hemloch.cli.main import run
from hemloch.engine import SEATS, result
from hemloch.formats.shipped import default_cards, shipped_cards
from hemloch.views.balance import balance_data
from hemloch.views.comparison import comparison_data, comparison_view
from tests.support.cardsets import random_card_data, random_card_set
from tests.support.selfplay import sensible_match


@pytest.mark.slow
def test_the_figures_do_not_depend_on_how_the_work_is_shared(tmp_path, capsys):
    (tmp_path / "set.json").write_text(json.dumps(random_card_data(1)))
    command = ["simulate", "--cards", str(tmp_path / "set.json"), "--matches", "3", "--json"]
    assert run([*command, "--level", "easy", "--jobs", "2"]) == 0
    out, err = capsys.readouterr()
    trial = BalanceSpec(random_card_set(1), "easy", seed=1)
    assert json.loads(out) == balance_data(trial, play_matches(trial, range(3)))
    assert "3/3" in err


def test_the_report_names_a_numbered_level():
    spec = BalanceSpec(default_cards(), "0", seed=1)
    heading = next(balance_report(balance_data(spec, play_matches(spec, range(1)))))
    assert heading == "house-1: 1 match, level 0 against itself, seed 1"


def test_one_match_is_counted_as_it_was_played():
    play, tally = sensible_match(agendas=True), Tally()
    tally.add_match(play)
    data = balance_data(BalanceSpec(default_cards(), "easy", 1), tally)
    outcome = result(play.state)
    totals = sorted(influence.total for influence in outcome.influence.values())
    assert data["first_player"]["wins"] == (play.steps[0] == f"supremacy {outcome.winner}")
    assert data["first_player_with_default_options"] is None
    assert [data["score"]["least"], data["score"]["most"]] == totals
    assert data["margin"]["mean"] == totals[1] - totals[0]
    assert (data["first_player_lead"]["mean"] > 0) == data["first_player"]["wins"]
    for figure, times in (("used", 32), ("picked_first", 8)):
        assert round(sum((s[figure] or 0) * s["revealed"] for s in data["spoils"])) == times
    for item in data["items"]:
        assert item["used"] == play.steps.count(f"use {item['id']}")
    assert [scheme["matches"] for scheme in data["schemes"]] == [1, 0] * 4
    held = {agenda["id"]: agenda for agenda in data["agendas"] if agenda["dealt"]}
    for seat, id_ in zip(SEATS, play.state.agendas, strict=True):
        assert held[id_]["wins"] == (seat == outcome.winner)
        goals = zip(play.state.setup.agenda[id_].goals, held[id_]["goals"], strict=True)
        assert sum(g.influence * seen["met"] for g, seen in goals) == outcome.influence[seat].agenda


def test_the_report_names_every_card():
    cards = default_cards()
    trial = BalanceSpec(cards, "easy", 1, backs=("spires",), agendas=False)
    report = "\n".join(balance_report(balance_data(trial, play_matches(trial, [1]))))
    assert report.startswith("house-1: 1 match, easy against itself")
    for card in (*cards.spoils, *cards.districts, *cards.agendas):
        assert card.name in report
    assert "Scepter" in report and "None" not in report


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("count", ["0", "-1", "many", "1e3", "1000001"])
def test_a_bad_count_is_refused(count, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(["simulate", f"--matches={count}"])
    assert "is not a whole number from 1 to 1000000" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--backs", "moon"], 'unknown District "moon"'),
        (["--cards", "none.toml"], "cannot be read"),
        (["--against", "none.toml"], "cannot be read"),
        (["--cards", "-", "--against", "-"], "only one of --cards and --against"),
    ],
)
def test_bad_options_are_explained(flags, reason, capsys):
    assert run(["simulate", "--matches", "1", *flags]) == 1
    assert reason in capsys.readouterr().err


@pytest.mark.slow
def test_a_comparison_does_not_depend_on_how_the_work_is_shared(capsys):
    command = ["simulate", "--cards", "house-2", "--against", "house-1", "--level", "0"]
    assert run([*command, "--matches", "30", "--backs", "spires", "--json", "--jobs", "2"]) == 0
    balance = BalanceSpec(shipped_cards("house-2"), "0", 1, ("spires",))
    spec = ComparisonSpec(balance, default_cards())
    tally = play_deals(spec, range(30))
    data = json.loads(capsys.readouterr().out)
    assert data == comparison_data(spec, tally)
    assert {"kind": "item", "name": "Trinket", "against": "Trinket", "change": "changed"} in data[
        "changes"
    ]
    report = "\n".join(comparison_report(data, comparison_view(spec, tally)))
    assert report.startswith("house-2 compared with house-1: 30 deals, level 0 against itself")
    assert "The Spires, back" in report and "The Spires, front" not in report
