from itertools import product

from hemloch.engine.cards import ITEMS, MINIONS, Effect, Goal
from hemloch.formats.cards import EFFECT_KEYS, SCOPES
from hemloch.formats.shipped import house_cards
from hemloch.wording.cards import effects_text, goal_text, spoil_minions_text

WORDS = {"item": (*ITEMS, "any"), "minion": (*MINIONS, "any"), "whose": ("own", "rival")}


def every_effect():
    for do, keys in EFFECT_KEYS.items():
        for words in product(*[WORDS.get(key, SCOPES) for key in keys]):
            fields = dict(zip([key.replace("from", "from_") for key in keys], words, strict=True))
            if (fields.get("from_"), fields.get("to")) != ("here", "here"):
                yield Effect(do, **fields)
            if do == "discard":
                yield Effect(do, leaders=True, **fields)


def meaning(effect):
    """A move goes to another District, so opposite `here`, anywhere is elsewhere."""
    route = (effect.from_, effect.to)
    if "here" in route:
        return (effect.whose, route.index("here"))
    return effect


def test_effects_read_alike_only_if_they_act_alike_and_each_fits_on_a_card():
    meanings = {}
    for effect in every_effect():
        text = effects_text([effect])
        assert meanings.setdefault(text, meaning(effect)) == meaning(effect)
        assert len(text) <= 52


def test_several_effects_read_in_order_and_repeats_are_counted():
    mark, take = Effect("mark", where="here"), Effect("take", item="any")
    assert effects_text([mark, mark, take]) == "Place a Marker here, twice. Then take any Item."


def test_a_spoil_and_a_goal_name_their_district():
    cards = house_cards()
    assert spoil_minions_text(cards, cards.spoils[0]) == "Alchemist, or the Leader of The Spires"
    assert goal_text(cards, cards.agendas[1].goals[0]).endswith("rival in The Boneyard")
    assert goal_text(cards, Goal("cohort", 2, count=1)) == "At least 1 card in your Cohort"
