"""The names of things, and the text of a card’s Minions and goals."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Final

from hemloch.engine import CardSet
from hemloch.engine.cards import Goal, Spoil
from hemloch.wording.language import N_, _, card_name, join_list, ngettext

_KINDS: Final = {
    "courtesan": (N_("Courtesan"), N_("a Courtesan")),
    "ghoul": (N_("Ghoul"), N_("a Ghoul")),
    "darkened": (N_("Darkened"), N_("a Darkened")),
    "alchemist": (N_("Alchemist"), N_("an Alchemist")),
    "masqued": (N_("Masqued"), N_("a Masqued")),
    "servitor": (N_("Servitor"), N_("a Servitor")),
    "leader": (N_("Leader"), N_("a Leader")),
    "potion": (N_("Potion"), N_("a Potion")),
    "scepter": (N_("Scepter"), N_("a Scepter")),
    "trinket": (N_("Trinket"), N_("a Trinket")),
}
_SEVERAL: Final[dict[str, Callable[[int, str], str]]] = {
    "courtesan": lambda n, word: ngettext("{count} Courtesan", "{count} Courtesans", n, count=word),
    "ghoul": lambda n, word: ngettext("{count} Ghoul", "{count} Ghouls", n, count=word),
    "darkened": lambda n, word: ngettext("{count} Darkened", "{count} Darkened", n, count=word),
    "alchemist": lambda n, word: ngettext("{count} Alchemist", "{count} Alchemists", n, count=word),
    "masqued": lambda n, word: ngettext("{count} Masqued", "{count} Masqued", n, count=word),
    "servitor": lambda n, word: ngettext("{count} Servitor", "{count} Servitors", n, count=word),
}
_NUMBERS: Final = {2: N_("two"), 3: N_("three"), 4: N_("four"), 5: N_("five"), 6: N_("six")}
_AMOUNTS: Final[dict[str, Callable[[int], str]]] = {
    "marker": lambda n: ngettext("{count} Marker", "{count} Markers", n),
    "support": lambda n: ngettext("{count} Supporting Marker", "{count} Supporting Markers", n),
    "card": lambda n: ngettext("{count} card", "{count} cards", n),
    "cohort": lambda n: ngettext("{count} Cohort card", "{count} Cohort cards", n),
    "leader": lambda n: ngettext("{count} Leader", "{count} Leaders", n),
    "used": lambda n: ngettext("{count} used Item", "{count} used Items", n),
    "potion": lambda n: ngettext("{count} Potion", "{count} Potions", n),
    "scepter": lambda n: ngettext("{count} Scepter", "{count} Scepters", n),
    "trinket": lambda n: ngettext("{count} Trinket", "{count} Trinkets", n),
    "district": lambda n: ngettext("{count} District", "{count} Districts", n),
    "item-kind": lambda n: ngettext(
        "{count} kind of unused Item", "{count} kinds of unused Item", n
    ),
}
_INFLUENCE_PARTS: Final = {
    "markers": N_("Markers"),
    "items": N_("Items"),
    "most_items": N_("Most Items"),
    "cohort": N_("Cohort"),
    "support": N_("Support"),
    "agenda": N_("Agenda"),
}
_GOALS: Final = {
    "districts": (N_("Markers in at least {amount}"), "district"),
    "group": (N_("A joined group of at least {amount}"), "marker"),
    "cohort": (N_("At least {amount} in your Cohort"), "card"),
    "item-kinds": (N_("At least {amount}"), "item-kind"),
}


def kind_name(kind: str) -> str:
    """A kind of Minion or Item as it is printed: `ghoul` is a Ghoul."""
    return _(_KINDS[kind][0])


def with_article(kind: str) -> str:
    return _(_KINDS[kind][1])


def minions_text(minions: Iterable[str]) -> str:
    """Such as "two Ghouls and an Alchemist"."""
    return join_list(_some(kind, count) for kind, count in Counter(minions).items())


def _some(kind: str, count: int) -> str:
    if count == 1:
        return with_article(kind)
    return _SEVERAL[kind](count, _(_NUMBERS[count]) if count in _NUMBERS else str(count))


def amount(thing: str, count: int) -> str:
    return _AMOUNTS[thing](count)


def influence_parts() -> dict[str, str]:
    return {part: _(name) for part, name in _INFLUENCE_PARTS.items()}


def spoil_minions_text(cards: CardSet, spoil: Spoil) -> str:
    minions = join_list(map(kind_name, dict.fromkeys(spoil.minions)), "or")
    if not spoil.leader:
        return minions
    district = district_name(cards, spoil.leader)
    return _("{minions}, or the Leader of {district}", minions=minions, district=district)


def goal_text(cards: CardSet, goal: Goal) -> str:
    """What the goal needs, without its Influence."""
    if goal.need == "majority":
        district = district_name(cards, goal.district)
        return _("More Markers than your rival in {district}", district=district)
    message, thing = _GOALS[goal.need]
    return _(message, amount=amount(thing, goal.count))


def district_name(cards: CardSet, district: str) -> str:
    return next(card_name(card.name) for card in cards.districts if card.id == district)
