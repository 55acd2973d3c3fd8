"""The names of things, and the text on a card, written from its data so that any set reads well."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Final

from hemloch.engine import CardSet
from hemloch.engine.cards import Effect, Goal, Spoil
from hemloch.wording.language import N_, _, joined, ngettext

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
_PARTS: Final = {
    "markers": N_("Markers"),
    "items": N_("Items"),
    "most_items": N_("Most Items"),
    "cohort": N_("Cohort"),
    "support": N_("Support"),
    "agenda": N_("Agenda"),
}
# By an effect's `do` and its scopes.
_EFFECTS: Final = {
    "take": N_("Take {card}"),
    "ready": N_("Turn a used Item face up"),
    "recruit": N_("Recruit {card}"),
    "play here": N_("Play {card} here"),
    "play elsewhere": N_("Play {card} elsewhere"),
    "play anywhere": N_("Play {card} anywhere"),
    "deploy here": N_("Deploy from your Cohort here"),
    "deploy elsewhere": N_("Deploy from your Cohort elsewhere"),
    "deploy anywhere": N_("Deploy from your Cohort anywhere"),
    "withdraw here": N_("Withdraw your Minion from here to your Cohort"),
    "withdraw elsewhere": N_("Withdraw your Minion from elsewhere to your Cohort"),
    "withdraw anywhere": N_("Withdraw your Minion to your Cohort"),
    "move here elsewhere": N_("Move {card} away from here"),
    "move here anywhere": N_("Move {card} away from here"),
    "move elsewhere here": N_("Move {card} here"),
    "move anywhere here": N_("Move {card} here"),
    "move elsewhere elsewhere": N_("Move {card} between two other Districts"),
    "move elsewhere anywhere": N_("Move {card} from elsewhere"),
    "move anywhere elsewhere": N_("Move {card} to anywhere but here"),
    "move anywhere anywhere": N_("Move {card} to another District"),
    "discard here": N_("Discard {card} here"),
    "discard elsewhere": N_("Discard {card} elsewhere"),
    "discard anywhere": N_("Discard {card} anywhere"),
    "mark here": N_("Place a Marker here"),
    "mark elsewhere": N_("Place a Marker elsewhere"),
    "mark anywhere": N_("Place a Marker anywhere"),
    "shift here": N_("Shift {card} here"),
    "shift elsewhere": N_("Shift {card} elsewhere"),
    "shift anywhere": N_("Shift {card} anywhere"),
    "support": N_("Gain a Supporting Marker"),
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


def one_of(kind: str) -> str:
    return _(_KINDS[kind][1])


def amount(thing: str, count: int) -> str:
    return _AMOUNTS[thing](count)


def influence_parts() -> dict[str, str]:
    return {part: _(name) for part, name in _PARTS.items()}


def effects_text(effects: Iterable[Effect]) -> str:
    sentences = [_sentence(effect, len(list(run))) for effect, run in groupby(effects)]
    if len(sentences) > 1:
        sentences[-1] = _("Then {effect}", effect=sentences[-1][0].lower() + sentences[-1][1:])
    return " ".join(sentences)


def spoil_minions_text(cards: CardSet, spoil: Spoil) -> str:
    minions = joined(map(kind_name, dict.fromkeys(spoil.minions)), "or")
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
    return next(card.name for card in cards.districts if card.id == district)


def _sentence(effect: Effect, times: int) -> str:
    key = " ".join(filter(None, (effect.do, effect.where, effect.from_, effect.to)))
    said = _(_EFFECTS[key], card=_acted_on(effect))
    if times <= 2:
        return _("{effect}, twice.", effect=said) if times == 2 else f"{said}."
    return ngettext("{effect}, {count} time.", "{effect}, {count} times.", times, effect=said)


def _acted_on(effect: Effect) -> str:
    own = effect.whose != "rival"
    if kind := effect.item or effect.minion:
        return one_of(kind) if kind != "any" else _("any Item") if effect.item else _("any Minion")
    if effect.do == "shift":
        return _("your Marker") if own else _("a rival Marker")
    if effect.leaders:
        return _("your Minion or Leader") if own else _("a rival Minion or Leader")
    return _("your Minion") if own else _("a rival Minion")
