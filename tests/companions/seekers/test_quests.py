import pytest

from tests.companions.play import CARDS, Seekers


def kill(game, luck, **changes):
    fight = {"avatar": "orange", "creature": "reptilid", "power": 2, "luck": luck}
    return game.do("harvest", **(fight | changes))


def test_example_a_reptilid_is_harvested_at_the_second_try_for_two_power_tokens():
    game = Seekers()
    assert "colourless quest token on the card’s +0" in game.accept("harvester")
    assert "moves to +1" in kill(game, luck=3)
    said = kill(game, luck=4)
    assert "4 (Luck Roll) + 1 (quest token) = 5, which exceeds the target, 4." in said
    assert game.orange.quest.power == 2


def test_example_a_harvester_quest_gives_two_lux_two_plus_power_soulshards_and_a_potion():
    game = Seekers()
    game.accept("harvester", lux=2, shards=2, plus_power=True, potions=1)
    kill(game, luck=6)
    said = game.do("turn-in", avatar="orange")
    assert "2 (reward) + 2 (power) = 4" in said
    assert (game.state.solux, game.orange.coloured_potions, game.orange.quest) == (2, 1, None)


def test_example_a_hunter_quest_adds_four_lux_to_a_solux_that_began_empty():
    game = Seekers()
    assert game.state.solux == 0
    game.accept("hunter", lux=4, shards=3)
    kill(game, luck=5, creature="Sectoid", terrain="desert")
    assert "Take 3 soulshards" in game.do("turn-in", avatar="orange")
    assert game.state.solux == 4


def test_example_a_red_seekers_token_goes_to_plus_one_and_stays_on_plus_two():
    game = Seekers()
    assert "red quest token" in game.accept("seeker", {"colour": 4})
    places = []
    for _ in range(4):
        places.append(game.orange.quest.bonus)
        kill(game, luck=1, creature="avian", terrain="hill", colours=["blue", "red"])
    assert places == [0, 1, 2, 2]


def test_each_face_of_the_colour_die_is_another_colour():
    colours = []
    for face in range(1, 6):
        game = Seekers()
        game.accept("seeker", {"colour": face})
        colours.append(game.orange.quest.colour)
    assert colours == ["black", "blue", "green", "red", "yellow"]


@pytest.mark.parametrize(("luck", "soulshards", "power"), [(4, 0, None), (5, 0, 1), (3, 2, 1)])
def test_a_search_must_exceed_the_target_and_earns_one_power_token(luck, soulshards, power):
    game = Seekers()
    game.accept("gatherer")
    game.do("search", avatar="orange", terrain="plain", luck=luck, soulshards=soulshards)
    assert game.orange.quest.power == power


@pytest.mark.parametrize(
    ("kind", "kill", "reason"),
    [
        ("gatherer", {"creature": "avian", "terrain": "plain"}, "search plain"),
        ("harvester", {"creature": "avian"}, "must be reptilid"),
        ("hunter", {"creature": "avian", "terrain": "desert"}, "must be sectoid"),
        ("hunter", {"creature": "sectoid", "terrain": "hill"}, "Only desert"),
        ("hunter", {"creature": "sectoid"}, "Only desert"),
        ("seeker", {"creature": "avian", "terrain": "wild", "colours": ["red"]}, "Only hill"),
        ("seeker", {"creature": "avian", "terrain": "hill", "colours": ["blue"]}, "red ability"),
    ],
)
def test_a_kill_that_does_not_match_is_refused(kind, kill, reason):
    game = Seekers()
    game.accept(kind, colour="red" if kind == "seeker" else None)
    refusal = game.refusal("harvest", avatar="orange", power=1, luck=6, **kill)
    assert refusal.rule == f"{kind.title()} Quests"
    assert reason in refusal.reason


@pytest.mark.parametrize("kind", ["gatherer", "hunter"])
def test_a_search_serves_only_a_gatherer_in_its_terrain(kind):
    game = Seekers()
    game.accept(kind)
    refusal = game.refusal("search", avatar="orange", terrain="desert", luck=6)
    assert refusal.rule == f"{kind.title()} Quests"


@pytest.mark.parametrize(
    ("kind", "card"),
    [
        ("gatherer", {"terrain": None}),
        ("gatherer", {"creature": "avian"}),
        ("harvester", {"terrain": "hill"}),
        ("hunter", {"colour": "red"}),
        ("seeker", {"creature": ""}),
    ],
)
def test_a_card_names_just_what_its_kind_does(kind, card):
    card = {"avatar": "orange", "target": 4, "lux": 1, **CARDS[kind], **card}
    assert Seekers().refusal("accept-quest", kind=kind, **card).rule == f"{kind.title()} Quests"


def test_one_quest_at_a_time_even_when_it_is_fulfilled():
    game = Seekers()
    game.accept("harvester")
    kill(game, luck=6)
    card = {"kind": "gatherer", "terrain": "hill", "target": 3, "lux": 1}
    assert game.refusal("accept-quest", avatar="orange", **card).rule == "Quest Limitations"
    again = game.refusal("harvest", avatar="orange", creature="reptilid", power=5, luck=6)
    assert "fulfilled" in again.reason


def test_the_trove_has_eight_quests_of_a_kind():
    game = Seekers()
    for name in "abcdefgh":
        game.do("add-avatar", name=name)
        game.accept("gatherer", avatar=name)
    card = {"kind": "gatherer", "terrain": "hill", "target": 3, "lux": 1}
    assert game.refusal("accept-quest", avatar="orange", **card).rule == "Quest Trove"


def test_only_the_bound_avatar_turns_in_and_only_a_fulfilled_quest():
    game = Seekers()
    game.accept("harvester")
    assert game.refusal("turn-in", avatar="orange").rule == "Turning in a Quest"
    kill(game, luck=6)
    assert "blue is not bound" in game.refusal("turn-in", avatar="blue").reason


def test_reward_potions_beyond_two_go_to_the_band():
    game = Seekers()
    game.do("carry-potions", avatar="orange", count=1)
    game.accept("harvester", potions=2)
    kill(game, luck=6)
    assert "share with the band or give up 1" in game.do("turn-in", avatar="orange")
    assert game.orange.coloured_potions == 2


def test_release_is_free_and_abandoning_costs_the_drains_rolled():
    game = Seekers()
    game.accept("gatherer")
    assert "no drains" in game.do("release", avatar="orange")
    game.accept("hunter")
    said = game.do("abandon", avatar="orange", drains=3)
    assert "suffers 3 drains" in said
    assert "3 (4d★)" in said
    assert (game.orange.quest, game.state.solux) == (None, 0)


def test_an_avatar_leaves_only_empty_handed():
    game = Seekers()
    game.accept("gatherer")
    assert "Settle" in game.refusal("remove-avatar", avatar="orange").reason
    game.do("remove-avatar", avatar="blue")
    assert [avatar.name for avatar in game.state.avatars] == ["orange"]
    assert "is taken" in game.refusal("add-avatar", name="ORANGE").reason
