import pytest

from tests.companions.play import Witch

SOLDIERS, TREES = (["ghost-soldiers"], []), (["living-trees"] * 2, ["place-minion"])
WRATH, ATTACK = ([], ["wrath"]), ([], ["witch-attack"])


@pytest.mark.parametrize(
    ("level", "chart"),
    [
        ("basic", [SOLDIERS, SOLDIERS, TREES, TREES, ATTACK, ATTACK]),
        ("advanced", [WRATH, WRATH, SOLDIERS, TREES, ATTACK, ATTACK]),
    ],
)
def test_both_charts(level, chart):
    for roll, (minions, chores) in enumerate(chart, 1):
        game = Witch(level)
        game.do("roll-minion-chart", {"chart": roll}, location="marsh", heroes=["orange"])
        assert [minion.kind for minion in game.state.minions] == minions
        assert [kind for kind, _ in game.chores] == chores


def facing(roll, level="advanced", **orange):
    game = Witch(level, **orange)
    game.do("roll-minion-chart", {"chart": roll}, heroes=["orange"])
    return game


def fight(game, dice, **inputs):
    return game.do("fight-minion", dice, hero="orange", minion=game.state.minions[0].name, **inputs)


def test_ghost_soldiers_are_fought_with_spirit_and_fall_at_three_wounds():
    game = facing(3)
    said = fight(game, {"hero": 1456, "enemy": 456}, fire=True)
    assert "Fight Dice: 4 (Spirit)." in said
    assert "does 2 Hits and takes 2" in said
    assert "gains 5 Investigation" in fight(game, {"hero": 1115, "enemy": 111})
    assert game.state.minions == ()


@pytest.mark.parametrize(
    ("level", "roll", "hero", "rout", "driven_off"),
    [
        ("advanced", 3, 1234, 2, True),
        ("advanced", 3, 1234, 3, False),
        ("advanced", 3, 1235, 1, False),
        ("basic", 1, 1234, 1, False),
    ],
)
def test_advanced_ghost_soldiers_drive_off_a_hero_who_misses(level, roll, hero, rout, driven_off):
    said = fight(facing(roll, level), {"hero": hero, "enemy": 111, "rout": rout})
    assert ("Escape now" in said) == driven_off


def test_living_trees_hit_twice_on_a_six_and_fear_fire():
    game = facing(4)
    said = fight(game, {"hero": 1556, "enemy": 566}, fire=True)
    assert "2 (Combat) + 2 (Fire Item) = 4" in said
    assert "does 3 Hits and takes 4" in said
    assert "gains 5 Investigation" in fight(game, {"hero": 15, "enemy": 555})
    assert [minion.wounds for minion in game.state.minions] == [0]


def test_a_spectre_rolls_five_dice_against_spirit_and_solomon_takes_one_die():
    game = Witch()
    game.raise_spectres(1)
    said = fight(game, {"hero": 156, "enemy": 12345}, with_solomon=True)
    assert "4 (Spirit) − 1 (Solomon) = 3" in said
    assert "gains 5 Investigation" in said
    assert (game.state.spectres, game.chores) == (0, [])


def test_a_hero_with_no_dice_rolls_none():
    said = fight(facing(4, combat=1), {"enemy": 111}, with_solomon=True, extra_dice=-1)
    assert "= −1, raised to the least, 0" in said


def test_the_wrath_raises_a_spectre_for_each_ally():
    game = facing(1)
    assert "Allies from the game" in game.do("resolve-wrath", allies=2)
    assert game.state.spectres == 2
    assert game.refusal("resolve-wrath", allies=1).rule == "Wrath of the Shadow Witch"
    game.do("edit-minion", minion="Shadow Spectre #1", location="marsh")
    game.do("remove-minion", minion="Shadow Spectre #2")
    assert ([minion.location for minion in game.state.minions], game.chores) == (["marsh"], [])
    assert "defeat" in game.refusal("edit-minion", minion="Shadow Spectre #1", wounds=2).reason


def test_her_attack_is_one_round_and_no_showdown_and_hits_earn_investigation():
    game = facing(5, spirit=3)
    game.find_clues(3)
    said = game.do("fight-attack", {"hero": 56, "enemy": 12345}, hero="orange")
    assert "4 (her record) + 1 (Spectre) = 5" in said
    assert "gains 2 Investigation" in said
    assert game.state.wounds == 0
    assert game.refusal("fight-attack", hero="orange").rule == "Shadow Witch Attack!"


def test_her_attack_on_an_empty_space_moves_the_shadow_track():
    said = Witch().do("roll-minion-chart", {"chart": 6}, location="marsh")
    assert "Place 2 Investigation at marsh" in said
    assert "1 step closer to Darkness" in said
