import pytest

from tests.companions.play import Witch


def crossed(**orange):
    game = Witch(**orange)
    game.do("start-mystery-phase")
    game.do("move-solomon", to="bridge", crossed=["orange"])
    return game


def test_faq_a_hero_where_he_starts_does_not_test():
    game = Witch()
    game.do("start-mystery-phase")
    game.do("move-solomon", to="bridge", crossed=["orange", "blue"], at_start=["orange"])
    assert game.chores == [("reminder", ""), ("cunning-test", "blue")]
    assert game.state.solomon == "bridge"


def test_faq_a_hero_who_walks_in_on_him_does_not_test():
    assert "moves into or through" in Witch().refusal("cunning-test", hero="orange").reason


def test_he_moves_only_when_due_and_nobody_tests_if_he_stays():
    game = Witch()
    assert game.refusal("move-solomon", to="bridge").rule == "Solomon"
    game.do("start-mystery-phase")
    game.do("move-solomon", to="mill", crossed=["orange"])
    assert game.chores == [("reminder", "")]


def test_a_pass_gains_one_investigation_for_each_five_or_six():
    game = crossed(cunning=3)
    said = game.do("cunning-test", {"test": 4561}, hero="orange", extra_dice=1)
    assert "gains 2 Investigation" in said
    assert game.refusal("cunning-test", hero="orange").rule == "Solomon"


@pytest.mark.parametrize(
    ("face", "keywords", "fate"),
    [
        (1, {}, "discards an Item, an Ally or an Oath"),
        (2, {}, "draws a Mystery card"),
        (3, {}, "loses 3 Investigation"),
        (4, {}, "takes 1 Wound"),
        (5, {}, "discards an Event card"),
        (6, {}, "discards their Lair card"),
        (6, {"strange": True}, "gains D6 Investigation or 1 Clue"),
        (4, {"holy": True}, "loses 3 Investigation"),
        (1, {"holy": True}, "discards an Item"),
        (1, {"holy": True, "strange": True}, "discards an Item"),
    ],
)
def test_a_failure_rolls_on_his_chart(face, keywords, fate):
    said = crossed(**keywords).do("cunning-test", {"test": 14, "chart": face}, hero="orange")
    assert f"orange {fate}" in said


@pytest.mark.parametrize(
    ("gift", "clues", "words"), [("clue", 1, "a Clue"), ("investigation", 0, "4 Investigation")]
)
def test_a_seven_gives_one_choice(gift, clues, words):
    game = crossed(strange=True)
    game.do("cunning-test", {"test": 14, "chart": 6}, hero="orange")
    assert words in game.do("take-gift", {"investigation": 4}, hero="orange", gift=gift)
    assert game.orange.clues == clues
    assert game.refusal("take-gift", hero="orange", gift=gift).rule == "Solomon’s Chart"


def test_the_checklist_moves_solomon_and_stacks_the_spectres_cards():
    game = Witch()
    game.raise_spectres(2)
    assert game.refusal("start-mystery-phase").rule == "Mystery Phase"
    game.tick_all()
    game.do("start-mystery-phase")
    move, spectres, base = game.state.chores
    assert move.kind == "move-solomon"
    assert "Draw 2 additional Mystery cards" in spectres.text
    assert "Remains in Play" in base.text


def test_a_basic_checklist_has_no_cat():
    game = Witch("basic")
    game.do("start-mystery-phase")
    assert game.chores == [("reminder", "")]


def test_a_hero_who_leaves_takes_their_chores_along():
    game = crossed()
    game.do("remove-hero", hero="orange")
    assert game.chores == [("reminder", "")]
