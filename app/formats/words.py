"""The text on a card, written from its data, so that any card set reads well."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from app.engine import CardSet
from app.engine.cards import Effect, Goal, Spoil

_FROM: Final = {"here": " from here", "elsewhere": " from elsewhere", "anywhere": ""}
_ROUTES: Final = {
    ("here", "elsewhere"): "away from here",
    ("here", "anywhere"): "away from here",
    ("elsewhere", "here"): "here",
    ("anywhere", "here"): "here",
    ("elsewhere", "elsewhere"): "between two other Districts",
    ("elsewhere", "anywhere"): "from elsewhere",
    ("anywhere", "elsewhere"): "to anywhere but here",
    ("anywhere", "anywhere"): "to another District",
}
_TIMES: Final = {1: "", 2: ", twice"}


def kind_name(kind: str) -> str:
    """A kind of Minion or Item as it is printed: `ghoul` is a Ghoul."""
    return kind.capitalize()


def effect_text(effect: Effect) -> str:
    """One sentence, with its full stop."""
    return f"{_clause(effect)}."


def effects_text(effects: Iterable[Effect]) -> str:
    clauses = []
    for effect, run in groupby(effects):
        times = len(list(run))
        clauses.append(_clause(effect) + _TIMES.get(times, f", {times} times"))
    if len(clauses) > 1:
        clauses[-1] = f"Then {clauses[-1][0].lower()}{clauses[-1][1:]}"
    return " ".join(f"{clause}." for clause in clauses)


def spoil_minions_text(cards: CardSet, spoil: Spoil) -> str:
    """What the Spoil brings, such as "Ghoul, or the Leader of The Boneyard"."""
    minions = " or ".join(kind_name(minion) for minion in dict.fromkeys(spoil.minions))
    if not spoil.leader:
        return minions
    return f"{minions}, or the Leader of {district_name(cards, spoil.leader)}"


def goal_text(cards: CardSet, goal: Goal) -> str:
    """What the goal needs, without its Influence."""
    match goal.need:
        case "majority":
            return f"More Markers than your rival in {district_name(cards, goal.district)}"
        case "districts":
            return f"Markers in at least {counted(goal.count, 'District')}"
        case "group":
            return f"A joined group of at least {counted(goal.count, 'Marker')}"
        case "cohort":
            return f"At least {counted(goal.count, 'card')} in your Cohort"
        case "item-kinds":
            return f"At least {counted(goal.count, 'kind')} of unused Item"
    raise ValueError(f"unknown need: {goal.need}")


def district_name(cards: CardSet, district: str) -> str:
    return next(card.name for card in cards.districts if card.id == district)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _one(kind: str, anything: str) -> str:
    if kind == "any":
        return f"any {anything}"
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind_name(kind)}"


def _owned(whose: str, noun: str) -> str:
    return f"a rival {noun}" if whose == "rival" else f"your {noun}"


def _clause(effect: Effect) -> str:
    match effect.do:
        case "take":
            return f"Take {_one(effect.item, 'Item')}"
        case "ready":
            return "Turn a used Item face up"
        case "recruit":
            return f"Recruit {_one(effect.minion, 'Minion')}"
        case "play":
            return f"Play {_one(effect.minion, 'Minion')} {effect.where}"
        case "deploy":
            return f"Deploy from your Cohort {effect.where}"
        case "withdraw":
            return f"Withdraw your Minion{_FROM[effect.where]} to your Cohort"
        case "move":
            return f"Move {_owned(effect.whose, 'Minion')} {_ROUTES[effect.from_, effect.to]}"
        case "discard":
            noun = "Minion or Leader" if effect.leaders else "Minion"
            return f"Discard {_owned(effect.whose, noun)} {effect.where}"
        case "mark":
            return f"Place a Marker {effect.where}"
        case "shift":
            return f"Shift {_owned(effect.whose, 'Marker')} {effect.where}"
        case "support":
            return "Gain a Supporting Marker"
    raise ValueError(f"unknown effect: {effect.do}")
