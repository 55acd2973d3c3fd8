"""What a card's effects say, written from their data so that any set reads well."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from hemloch.engine import CardSet
from hemloch.engine.cards import BY_HAND, NEIGHBOURING, Effect
from hemloch.wording.cards import district_name, kind_name, with_article
from hemloch.wording.language import N_, _, cached_in_language, join_list, ngettext

_TITLES: Final = {
    "take": N_("Take an Item"),
    "ready": N_("Turn a used Item face up"),
    "recruit": N_("Recruit a Minion to your Cohort"),
    "play": N_("Play a Minion from the supply"),
    "deploy": N_("Deploy a card from your Cohort"),
    "withdraw": N_("Withdraw a Minion to your Cohort"),
    "move": N_("Move a Minion"),
    "discard": N_("Discard a Minion"),
    "mark": N_("Place a Marker"),
    "shift": N_("Shift a Marker"),
    "support": N_("Gain a Supporting Marker"),
    "unmark": N_("Remove a Marker"),
    "swap": N_("Swap two Minions"),
    "steal": N_("Take a rival’s Item"),
    BY_HAND: N_("Anything else, by hand"),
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
    "withdraw here": N_("Withdraw {card} from here to your Cohort"),
    "withdraw elsewhere": N_("Withdraw {card} from elsewhere to your Cohort"),
    "withdraw anywhere": N_("Withdraw {card} to your Cohort"),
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
    "unmark here": N_("Remove {card} here"),
    "unmark elsewhere": N_("Remove {card} elsewhere"),
    "unmark anywhere": N_("Remove {card} anywhere"),
    "swap here": N_("Swap your Minion with a rival’s here"),
    "swap elsewhere": N_("Swap your Minion with a rival’s in another District"),
    "swap anywhere": N_("Swap your Minion with a rival’s in any one District"),
    "steal": N_("Take {card} from your rival"),
    "support": N_("Gain a Supporting Marker"),
}
# For a District that is named, or neighbouring.
_IN_A_DISTRICT: Final = {
    "play": N_("Play {card} in {district}"),
    "deploy": N_("Deploy from your Cohort to {district}"),
    "withdraw": N_("Withdraw {card} from {district} to your Cohort"),
    "discard": N_("Discard {card} in {district}"),
    "mark": N_("Place a Marker in {district}"),
    "shift": N_("Shift {card} in {district}"),
    "unmark": N_("Remove {card} in {district}"),
    "swap": N_("Swap your Minion with a rival’s in {district}"),
}
_NAMED_DEPLOYS: Final = {
    "here": N_("Deploy {card} from your Cohort here"),
    "elsewhere": N_("Deploy {card} from your Cohort elsewhere"),
    "anywhere": N_("Deploy {card} from your Cohort anywhere"),
    "": N_("Deploy {card} from your Cohort to {district}"),
}
_ORIGINS: Final = {
    "here": N_("from here"),
    "elsewhere": N_("from elsewhere"),
    "anywhere": N_("from anywhere"),
    NEIGHBOURING: N_("from a neighbouring District"),
    "": N_("from {district}"),
}
_TARGETS: Final = {
    "here": N_("to here"),
    "elsewhere": N_("to anywhere but here"),
    "anywhere": N_("to another District"),
    NEIGHBOURING: N_("one District left or right"),
    "": N_("to {district}"),
}
# By `whose`.
_MARKERS: Final = {
    "own": N_("your Marker"),
    "rival": N_("a rival Marker"),
    "either": N_("any Marker"),
}
_CARDS: Final = {
    "own": N_("your {kind}"),
    "rival": N_("a rival {kind}"),
    "either": N_("any {kind}"),
}


def effect_title(do: str) -> str:
    """What effects of this kind do, in a few words."""
    return _(_TITLES[do])


def effects_text(cards: CardSet, effects: Iterable[Effect]) -> str:
    return _effects_text(cards, tuple(effects))


@cached_in_language
def _effects_text(cards: CardSet, effects: tuple[Effect, ...]) -> str:
    runs = [(effect, len(list(run))) for effect, run in groupby(effects)]
    sentences = [_sentence(cards, *run) for run in runs]
    if len(runs) > 1 and runs[-1][0].do != BY_HAND:
        sentences[-1] = _("Then {effect}", effect=sentences[-1][0].lower() + sentences[-1][1:])
    return " ".join(sentences)


def _sentence(cards: CardSet, effect: Effect, times: int) -> str:
    if effect.do == BY_HAND:
        stop = "." if effect.text[-1].isalnum() else ""
        return " ".join([_("By hand: {text}", text=effect.text + stop)] * times)
    action = _action(cards, effect)
    if times <= 2:
        return _("{effect}, twice.", effect=action) if times == 2 else f"{action}."
    return ngettext("{effect}, {count} time.", "{effect}, {count} times.", times, effect=action)


def _action(cards: CardSet, effect: Effect) -> str:
    card = _object(effect)
    if effect.do == "deploy" and effect.minion:
        message = _NAMED_DEPLOYS.get(effect.where, _NAMED_DEPLOYS[""])
        return _(message, card=card, district=_district(cards, effect.where))
    key = " ".join(filter(None, (effect.do, effect.where, effect.from_, effect.to)))
    if key in _EFFECTS:
        return _(_EFFECTS[key], card=card)
    if effect.do != "move":
        return _(_IN_A_DISTRICT[effect.do], card=card, district=_district(cards, effect.where))
    origin, target = (
        _(phrases.get(scope, phrases[""]), district=_district(cards, scope))
        for phrases, scope in ((_ORIGINS, effect.from_), (_TARGETS, effect.to))
    )
    return _("Move {card} {origin} {target}", card=card, origin=origin, target=target)


def _district(cards: CardSet, scope: str) -> str:
    if scope == NEIGHBOURING:
        return _("a neighbouring District")
    return "" if scope in _ORIGINS else district_name(cards, scope)


def _object(effect: Effect) -> str:
    if effect.item == "any":
        return _("any Item")
    if effect.item:
        return join_list(map(with_article, effect.items), "or")
    if effect.do in ("recruit", "play", "deploy"):
        return _("any Minion") if effect.minion in ("", "any") else with_article(effect.minion)
    if effect.do in ("shift", "unmark"):
        return _(_MARKERS[effect.whose])
    kind = kind_name(effect.minion) if effect.minion else _("Minion")
    if effect.leaders:
        kind = _("{kind} or Leader", kind=kind)
    return _(_CARDS[effect.whose or "own"], kind=kind)
