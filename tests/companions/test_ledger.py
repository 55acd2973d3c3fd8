import pytest

from hemloch.companions.ledger import BadLog, opened
from hemloch.companions.values import Forbidden
from hemloch.companions.witch import WITCH
from tests.companions.play import Seekers, Witch


def test_an_action_stores_its_inputs_and_just_the_dice_that_it_used():
    game = Witch(play="cooperative")
    game.do("add-elder", name="judge", honor=3, spirit=2)
    said = game.do("murder", {"cooperative": 5, "chart": 1}, roller=lambda sides: 3)
    assert game.entries[0] == (
        "start",
        {"rules": 1, "setup": {"level": "advanced", "play": "cooperative"}},
    )
    assert game.entries[-1][1] == {
        "action": {"do": "murder", "location": ""},
        "dice": {
            "cooperative": {"faces": [5], "by": "table"},
            "guilty": {"faces": [3], "by": "app"},
        },
    }
    assert "5 (1D6, rolled at the table)" in said
    assert "3 (1D6, rolled in the app)" in said


@pytest.mark.parametrize(
    ("faces", "reason"), [(12, "type 1, not 2"), (7, "never 7"), (0, "never 0")]
)
def test_typed_dice_must_fit_the_roll(faces, reason):
    refusal = Witch().refusal("roll-minion-chart", {"chart": faces})
    assert refusal.rule == "Minion chart"
    assert reason in refusal.reason


def test_undo_is_a_further_entry_and_goes_back_one_action_at_a_time():
    game = Seekers()
    before = game.state
    game.earn(3)
    for _ in range(3):
        game.undo()
    assert game.state == before
    assert game.entries[-3:] == [("undo", {"seq": 6}), ("undo", {"seq": 5}), ("undo", {"seq": 4})]
    assert [deed.seq for deed in game.ledger.deeds if deed.undone] == [4, 5, 6]
    with pytest.raises(Forbidden, match="Only the latest"):
        game.ledger.undo(4)
    game.undo()
    game.undo()
    with pytest.raises(Forbidden, match="nothing to undo"):
        game.ledger.undo(1)


@pytest.mark.parametrize(
    ("kind", "payload", "reason"),
    [
        ("move", {}, "kind"),
        ("undo", {"seq": 1}, "latest"),
        ("action", {"action": {"do": "dance"}, "dice": {}}, "dance"),
        ("action", {"action": {"do": "roll-minion-chart"}, "dice": {}}, "needs a roll"),
        (
            "action",
            {"action": {"do": "keep-mystery"}, "dice": {"chart": {"faces": [1]}}},
            "not used",
        ),
    ],
)
def test_an_entry_that_cannot_replay_says_why(kind, payload, reason):
    with pytest.raises(BadLog, match=reason):
        Witch().ledger.then(9, kind, payload)


def test_an_unknown_rules_version_is_not_replayed():
    with pytest.raises(BadLog, match="rules version 2"):
        opened(WITCH, 1, {"rules": 2, "setup": {"level": "basic", "play": "competitive"}})
