"""Random valid card sets, the same for the same seed, and seeded random matches."""

import random

from hemloch.engine import CardSet, Playthrough, setup_of
from hemloch.engine.cards import DEALT, ITEMS, MINIONS, SUPPLY_KINDS
from hemloch.formats.vocabulary import EFFECT_KEYS, GOAL_KEYS
from hemloch.formats.vocabulary import SCOPES_OF_FORMAT_1 as SCOPES

# Ids that are also words of a step, and ids that begin with another, catch careless parsing.
IDS = (
    "a", "a-1", "a1", "ab", "any", "blue", "ghoul", "here", "leader", "orange", "pass", "2",
    "old-town", "old-town-gate", "potion", "the-very-long-way-round-the-old-town-gat",
)  # fmt: skip
NAMES = (
    "Crâne d’Été", "Ash & <b>Ember</b>", 'The "Quiet" Bell', "Ключ", "影の冠", "Débris", "X",
    "{{ name }}", "The Most Worshipful Company of Lamplighters, Bellfounders and Gravediggers",
)  # fmt: skip


def random_card_data(seed):
    """A set in its file's form. Supplies are often scarce and grids often tiny."""
    rng = random.Random(seed)
    places = rng.sample(IDS, 4)
    most = rng.choice((2, 4, 12, 50))
    return {
        "format": 1,
        "id": f"random-{seed}",
        "name": f"Random set {seed}",
        "supply": {kind: rng.randint(2 if kind in DEALT else 0, most) for kind in SUPPLY_KINDS},
        "items": {item: _effects(rng, ("anywhere",)) for item in ITEMS},
        "districts": [
            _card(rng, id_)
            | {"home": home, "nights": [rng.randint(1, 6), rng.randint(1, 6)]}
            | {"front": _face(rng), "back": _face(rng)}
            for id_, home in zip(places, rng.sample(DEALT, 4), strict=True)
        ],
        "spoils": [
            _card(rng, id_)
            | {"minions": rng.choices(MINIONS, k=rng.randint(1, 2)), "ability": _effects(rng)}
            | ({"leader": rng.choice(places)} if rng.random() < 0.4 else {})
            for id_ in rng.sample(IDS, 10)
        ],
        "agendas": [
            _card(rng, id_) | {"goals": [_goal(rng, places), _goal(rng, places)]}
            for id_ in rng.sample(IDS, 4)
        ],
    }


def random_card_set(seed):
    return CardSet.from_data(random_card_data(seed))


def random_setup(seed, cards=None):
    """Random backs and Agendas, with `cards` or else a random set."""
    rng = random.Random(seed)
    cards = cards or random_card_set(seed)
    backs = [district.id for district in cards.districts if rng.random() < 0.5]
    return setup_of(cards, backs, agendas=rng.random() < 0.7)


def random_match(setup, seed):
    """A whole match of random steps."""
    rng = random.Random(seed)
    play = Playthrough.of(setup)
    while play.to_act:
        play = play.after([rng.choice(play.state.decision.options)])
    return play


def _card(rng, id_):
    return {"id": id_, "name": rng.choice(NAMES)}


def _face(rng):
    width, height = rng.randint(1, 5), rng.randint(1, 5)
    cells = rng.choices("##.", k=width * height)
    cells[rng.randrange(len(cells))] = "#"
    grid = ["".join(cells[row * width : (row + 1) * width]) for row in range(height)]
    return {"grid": grid, "schemer": rng.choice(DEALT), "scheme": _effects(rng)}


def _effects(rng, scopes=SCOPES):
    return [_effect(rng, scopes) for _ in range(rng.randint(1, 4))]


def _effect(rng, scopes):
    words = {"item": (*ITEMS, "any"), "minion": (*MINIONS, "any"), "whose": ("own", "rival")}
    do = rng.choice(list(EFFECT_KEYS)[:11])
    effect = {"do": do} | {key: rng.choice(words.get(key, scopes)) for key in EFFECT_KEYS[do]}
    if effect.get("from") == effect.get("to") == "here":
        effect["to"] = "elsewhere"
    if do == "discard" and rng.random() < 0.5:
        effect["leaders"] = True
    return effect


def _goal(rng, places):
    need = rng.choice(list(GOAL_KEYS))
    what = {"district": rng.choice(places)} if need == "majority" else {"count": rng.randint(1, 5)}
    return {"need": need, **what, "influence": rng.randint(1, 5)}
