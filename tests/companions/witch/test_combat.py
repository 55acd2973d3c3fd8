import pytest

from hemloch.companions.witch.villain import combat
from tests.companions.play import Witch


def against(game, hero="orange", showdown=False):
    return combat(game.state, game.state.hero(hero), showdown).total


@pytest.mark.parametrize("level", ["basic", "advanced"])
def test_revenge_adds_one_for_each_mystery_card_in_play(level):
    game = Witch(level)
    assert against(game) == 4
    game.do("keep-mystery")
    game.do("keep-mystery")
    assert against(game) == 6
    game.do("discard-mystery", name="A Mystery card")
    assert against(game) == 5
    assert game.refusal("discard-mystery", name="Full Moon").rule == "Revenge"


def test_spectre_adds_one_against_spirit_under_four():
    game = Witch()
    assert (against(game), against(game, "blue")) == (4, 5)
    game.do("edit-hero", hero="blue", spirit=4, cunning=2, combat=2)
    assert against(game, "blue") == 4


@pytest.mark.parametrize(
    ("clues", "less"), [(0, 0), (1, 1), (2, 3), (3, 6), (4, 7), (5, 8), (10, 10), (11, 10)]
)
def test_clues_take_from_a_showdowns_ten_down_to_nothing(clues, less):
    game = Witch()
    game.find_clues(clues)
    assert (against(game), against(game, showdown=True)) == (4, 10 - less)


def test_hypocrisy_counts_little_secrets_on_elders_taking_part_and_clues_are_each_heros_own():
    game = Witch(play="cooperative")
    for elder, secrets in (("judge", 2), ("doctor", 1)):
        game.do("add-elder", name=elder, honor=3, spirit=2)
        game.do("edit-elder", elder=elder, honor=3, spirit=2, little_secrets=secrets)
    game.do("keep-mystery")
    game.find_clues(2)
    said = game.do("start-showdown", hero="orange", joining=["blue"], elders=["judge"])
    assert (
        "orange: 4 (her record) + 1 (Revenge) + 6 (Witch’s Lair) + 4 (Hypocrisy Revealed) "
        "− 3 (2 Clues) = 12"
    ) in said
    assert against(game, "blue", showdown=True) == 16
    game.do("edit-elder", elder="judge", honor=3, spirit=2, little_secrets=2, dead=True)
    assert against(game, showdown=True) == 8
    assert "dead" in game.refusal("change-showdown", heroes=["orange"], elders=["judge"]).reason
    game.do("change-showdown", heroes=["orange"], elders=["doctor"])
    assert against(game, showdown=True) == 10


def test_a_basic_game_has_no_advanced_ability():
    game = Witch("basic")
    game.do("start-showdown", hero="blue")
    assert against(game, "blue", showdown=True) == 4
    for tag, inputs in (
        ("murder", {}),
        ("buy-clue", {"hero": "orange", "cost": 1}),
        ("place-solomon", {"space": "mill"}),
        ("fight-showdown", {"hero": "blue", "with_solomon": True}),
    ):
        assert game.refusal(tag, **inputs).rule == "Advanced Abilities"


@pytest.mark.parametrize("tag", ["buy-clue", "start-showdown"])
def test_faq_one_lair_card_a_turn_even_after_drawing_another(tag):
    game = Witch()
    assert "pay 3 Investigation" in game.do("buy-clue", hero="orange", cost=3, redraw=True)
    game.do("buy-lair", hero="orange")
    assert game.refusal(tag, hero="orange", cost=1).rule == "Lair Cards"
    game.do("start-mystery-phase")
    game.do(tag, hero="orange", cost=1)
    assert game.orange.played_lair


def test_faq_a_hero_without_a_lair_card_draws_one_free_at_the_start_of_a_turn():
    game = Witch()
    assert "free" not in game.do("start-turn", hero="orange")
    game.do("buy-clue", hero="orange", cost=3)
    game.do("start-mystery-phase")
    assert "no Lair card" in game.refusal("buy-clue", hero="orange", cost=1).reason
    assert "draws one for free" in game.do("start-turn", hero="orange")
    assert game.orange.has_lair


def test_a_showdown_costs_the_shadow_tracks_price_and_is_joined_only_in_a_cooperative_game():
    game = Witch()
    assert (
        game.refusal("start-showdown", hero="blue", joining=["orange"]).rule == "Cooperative Game"
    )
    assert "Pay 4 Investigation, the cost on the Shadow Track" in game.do(
        "start-showdown", hero="orange", cost=4
    )
    assert not game.orange.has_lair
    assert "under way" in game.refusal("start-showdown", hero="blue").reason
    assert "not taking part" in game.refusal("fight-showdown", hero="blue").reason


def test_faq_a_ko_costs_no_clues():
    game = Witch()
    game.find_clues(2)
    game.do("start-showdown", hero="orange")
    game.do("knock-out", hero="orange")
    assert (game.orange.clues, game.state.showdown) == (2, None)


def test_five_wounds_defeat_her():
    game = Witch("basic", combat=4)
    game.do("start-showdown", hero="orange")
    said = game.do("fight-showdown", {"hero": 5566, "enemy": 1456}, hero="orange")
    assert "does 4 Hits and takes 2" in said
    assert not game.state.defeated
    assert "defeated" in game.do("fight-showdown", {"hero": 1115, "enemy": 1111}, hero="orange")
    assert "already defeated" in game.refusal("start-showdown", hero="blue").reason


@pytest.mark.parametrize(("heal", "wounds"), [(True, 0), (False, 5)])
def test_the_base_game_may_change_her_values_and_heal_her(heal, wounds):
    game = Witch()
    game.do("adjust-witch", wounds=5, extra_wounds=5, extra_combat=1)
    assert (against(game), game.state.defeated) == (5, False)
    game.do("start-showdown", hero="orange")
    game.do("end-showdown", heal=heal)
    assert game.state.wounds == wounds
