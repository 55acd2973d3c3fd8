import pytest

from tests.companions.play import Seekers

POTION = {"avatar": "orange", "potion": "Potion of Purity"}
RUNE = {"avatar": "orange", "rune": "Rune of Shielding", "item": "Fossilbranch Staff"}


@pytest.mark.parametrize(
    ("tag", "inputs", "price"), [("brew-potion", POTION, 3), ("inscribe-rune", RUNE, 5)]
)
def test_a_potion_takes_three_lux_a_rune_five_and_an_avatar_holds_one(tag, inputs, price):
    game = Seekers().earn(price - 1)
    assert game.refusal(tag, **inputs).rule == "Using Lux"
    game.earn(1).do(tag, **inputs)
    assert game.state.solux == 0
    assert game.earn(price).refusal(tag, **inputs).rule == "Lux Item Limitations"


def test_a_lux_potion_is_carried_beside_two_coloured_potions():
    game = Seekers().earn(3)
    game.do("carry-potions", avatar="orange", count=2)
    game.do("brew-potion", **POTION)
    assert (game.orange.potion, game.orange.coloured_potions) == ("Potion of Purity", 2)
    assert game.refusal("carry-potions", avatar="orange", count=3).rule == "Lux Item Limitations"


def test_potions_are_traded_only_among_avatars_and_within_the_limit():
    game = Seekers().earn(6)
    game.do("brew-potion", **POTION)
    assert game.refusal("trade-potion", avatar="orange", to="City of Alchemy").rule == "Lux Potions"
    assert game.refusal("trade-potion", avatar="orange", to="orange").rule == "Lux Potions"
    game.do("trade-potion", avatar="orange", to="blue")
    game.do("brew-potion", avatar="orange", potion="another")
    assert game.refusal("trade-potion", avatar="orange", to="blue").rule == "Lux Item Limitations"
    game.do("trade-potion", avatar="orange", to="blue", swap=True)
    assert [avatar.potion for avatar in game.state.avatars] == ["Potion of Purity", "another"]


@pytest.mark.parametrize(("spent", "left"), [("removed", 11), ("returned", 12)])
@pytest.mark.parametrize("fate", ["given", "traded", "discarded", "destroyed", "left"])
def test_spent_cards_are_removed_or_returned_as_chosen(spent, left, fate):
    game = Seekers(spent).earn(8)
    game.do("brew-potion", **POTION)
    game.do("inscribe-rune", **RUNE)
    game.do("expend-potion", avatar="orange")
    game.do("settle-rune", avatar="orange", fate=fate)
    assert (game.orange.potion, game.orange.rune) == (None, None)
    assert (game.state.potions_in_trove, game.state.runes_in_trove) == (left, left)


def test_removed_potions_run_out_after_twelve():
    game = Seekers().earn(39)
    for _ in range(12):
        game.do("brew-potion", **POTION)
        game.do("expend-potion", avatar="orange")
    assert game.refusal("brew-potion", **POTION).rule == "Lux Potion Trove"


def test_a_rune_needs_a_lasting_item_and_follows_it_through_a_return_to_light():
    game = Seekers().earn(5)
    assert game.refusal("inscribe-rune", consumable=True, **RUNE).rule == "Lux Runes"
    game.do("inscribe-rune", **RUNE)
    game.do("settle-rune", avatar="orange", fate="followed")
    assert game.orange.rune.item == "Fossilbranch Staff"


def test_example_a_rune_of_shielding_takes_xd_star_off_x_wounds_or_drains():
    game = Seekers().earn(5)
    assert "keeps its own abilities" in game.do("inscribe-rune", **RUNE)
    said = game.do("shield", avatar="orange", harm=3, shield=2)
    assert "3 (after defences) − 2 (Rune of Shielding, 3d★) = 1" in said
    assert game.refusal("shield", avatar="blue", harm=3, shield=2).rule == "Rune of Shielding"
    game.accept("gatherer")
    assert "Roll 2d★" in game.refusal("abandon", avatar="orange", drains=2).reason
    assert "suffers 0 drains" in game.do("abandon", avatar="orange", drains=2, shield=3)


def purified(kind):
    game = Seekers().earn(6)
    game.do("reveal-well", name="north", kind=kind)
    game.do("brew-potion", **POTION)
    return game, game.do("pour-purity", avatar="orange", well="north")


def test_example_purity_makes_a_sun_well_that_counts_twice_but_gives_no_radiance():
    game, said = purified("light")
    assert "no extra Radiance Token" in said
    assert game.orange.potion is None
    game.do("set-victory", wells=3)
    assert (game.state.light.total, game.state.won) == (2, False)
    said = game.do("reveal-well", name="south", kind="light")
    assert "1 (Light Wells) + 2 (Sun Wells, 1 × 2) = 3, of the 3 needed" in said
    assert game.state.won


def test_example_purity_makes_a_dead_well_that_is_inert():
    game, _ = purified("dark")
    assert (game.state.wells[0].kind, game.state.light.total) == ("dead", 0)
    assert "no light" in game.refusal("extinguish", well="north").reason
    game.do("brew-potion", avatar="orange", potion="purity")
    assert "Dead Well" in game.refusal("pour-purity", avatar="orange", well="north").reason


def test_only_purity_is_poured_and_only_into_a_revealed_well():
    game, _ = purified("light")
    game.do("brew-potion", avatar="orange", potion="Impurity")
    assert game.refusal("pour-purity", avatar="orange", well="north").rule == "Potion of Purity"
    game.undo()
    game.do("brew-potion", **POTION)
    assert "revealed Well" in game.refusal("pour-purity", avatar="orange", well="east").reason


def test_a_sun_well_must_be_extinguished_twice():
    game, _ = purified("light")
    counts = []
    for _ in range(2):
        game.do("extinguish", well="north")
        counts.append((game.state.wells[0].kind, game.state.light.total))
    assert counts == [("light", 1), ("out", 0)]


def test_example_two_seals_cost_a_shadow_2d2_and_come_off_one_at_a_time():
    game = Seekers()
    game.do("add-gate", name="west", seals=1)
    game.do("add-seal", gate="west")
    assert "loses 3 life tokens" in game.do("enter-gate", {"seals": 21}, gate="west")
    assert "never 3" in game.refusal("enter-gate", {"seals": 31}, gate="west").reason
    assert "another turn" in game.do("remove-seal", gate="west")
    assert game.state.gates[0].seals == 1
    game.do("remove-seal", gate="west")
    assert game.refusal("enter-gate", gate="west").rule == "Stacked Gate Seals"
    assert game.refusal("remove-seal", gate="west").rule == "Stacked Gate Seals"
