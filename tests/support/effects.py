"""Every effect that a set can have, in its file's form, but for those by hand."""

from itertools import product

from hemloch.engine.cards import MINIONS
from hemloch.formats.vocabulary import EFFECT_KEYS, OPTIONAL_KEYS, words_for


def every_effect():
    for do, keys in EFFECT_KEYS.items():
        if do == "by-hand":
            continue
        choices = {key: words_for(key, ["spires", "alleys"]) for key in keys}
        optional = {"minion": ("", *MINIONS), "leaders": (False, True)}
        choices |= {key: optional[key] for key in OPTIONAL_KEYS.get(do, ())}
        if "item" in keys:
            choices["item"] += (("potion", "trinket"),)
        for words in product(*choices.values()):
            fields = {"do": do, **dict(zip(choices, words, strict=True))}
            if {fields.get("from"), fields.get("to")} not in ({"here"}, {"spires"}, {"alleys"}):
                yield fields
