"""Why a step is not among the options, in a player's words.

A reason draws only on what is public and on the acting seat's own Cohort.
"""

from typing import Final

from app.engine.cards import ITEMS, LEADER, MINIONS, SERVITOR
from app.engine.grid import BIT
from app.engine.seats import SEAT_INDEX
from app.engine.state import STOCK, State

_FORMS: Final = {
    "supremacy": "SEAT",
    "deal": "SEAT MINION",
    "agenda": "SEAT AGENDA",
    "night": "DISTRICT MARKERS",
    "reveal": "SPOIL",
    "spoil": "SPOIL",
    "play": "MINION DISTRICT",
    "deploy": "MINION DISTRICT",
    "recruit": "MINION",
    "withdraw": "MINION DISTRICT",
    "move": "SEAT MINION DISTRICT DISTRICT",
    "discard": "SEAT MINION DISTRICT",
    "take": "ITEM",
    "use": "ITEM",
    "ready": "ITEM",
    "mark": "DISTRICT SPACE",
    "shift": "DISTRICT SPACE SPACE",
    "pass": "",
}
_DUTIES: Final = {
    "supremacy": "draw who holds Supremacy",
    "deal": "deal a Cohort card",
    "agenda": "deal an Agenda",
    "night": "reveal a Night card",
    "reveal": "reveal a Spoil",
    "spoil": "choose a Spoil",
    "bribe": "play the Spoil's Minion",
    "special": "take a Special Action or pass",
    "play": "play a Minion",
    "deploy": "deploy a card from the Cohort",
    "recruit": "recruit a Minion",
    "withdraw": "withdraw a Minion",
    "move": "move a Minion",
    "discard": "discard a card",
    "cull": "discard down to two Minions",
    "take": "take an Item",
    "ready": "turn an Item face up",
    "mark": "place a Marker",
    "shift": "shift a Marker",
}
_LISTED: Final = 6


class IllegalStep(ValueError):
    """A step that is not among the options. `index` is its place among those given, from 0."""

    def __init__(self, step: str, reason: str, index: int = 0) -> None:
        super().__init__(step, reason, index)
        self.step, self.reason, self.index = step, reason, index

    def __str__(self) -> str:
        return self.reason


def duty(state: State) -> str:
    """What the actor must do now, as a phrase such as "place a Marker"."""
    return _DUTIES[state.pending[0].do]


def explain(state: State, step: str) -> str:
    if state.over:
        return "The match is over."
    verb, *words = step.split(" ")
    if verb not in _FORMS:
        return f"{_quoted(step)} is not a step. The next step must {duty(state)}."
    offered = state.decision.options
    if not any(option.split(" ")[0] == verb for option in offered):
        if state.pending[0].do == "special" and (lack := _lack(state, verb)):
            return lack
        return f"It is not the time for {_quoted(verb)}. The next step must {duty(state)}."
    if fault := _misspelt(state, verb, words) or _broken_rule(state, verb, words):
        return fault
    more = f", and {len(offered) - _LISTED} more" if len(offered) > _LISTED else ""
    return f"That is not allowed here. The choices are: {', '.join(offered[:_LISTED])}{more}."


def _quoted(text: str) -> str:
    shown = "".join(char if char.isprintable() else "?" for char in text[:60])
    return f'"{shown}"'


def _lack(state: State, verb: str) -> str | None:
    return {
        "use": "You hold no Item face up.",
        "deploy": "Your Cohort is empty.",
        "recruit": "The supply has no Minions left.",
    }.get(verb)


def _misspelt(state: State, verb: str, words: list[str]) -> str | None:
    form = _FORMS[verb].split()
    if len(words) != len(form):
        return f'That step is written "{" ".join([verb, *form])}".'
    setup = state.setup
    known = {
        "SEAT": set(SEAT_INDEX),
        "MINION": {*MINIONS, LEADER},
        "DISTRICT": set(setup.district),
        "SPOIL": set(setup.spoil),
        "AGENDA": set(setup.agenda),
        "ITEM": set(ITEMS),
        "SPACE": set(BIT),
    }
    for slot, word in zip(form, words, strict=True):
        if slot in known and word not in known[slot]:
            noun = slot.lower() if slot in ("SEAT", "SPACE") else slot.title()
            return f"There is no {noun} called {_quoted(word)}."
    return None


def _broken_rule(state: State, verb: str, words: list[str]) -> str | None:
    seat = state.pending[0].seat
    match [verb, *words]:
        case ["spoil", spoil]:
            why = "has already been used" if spoil in state.revealed else "was not revealed"
            return f"{state.setup.spoil[spoil].name} {why} this Night."
        case ["reveal", spoil]:
            return f"{state.setup.spoil[spoil].name} is already revealed."
        case ["night", _, _]:
            return "No such Night card is left in the deck."
        case ["play", "leader", place]:
            return _about_a_leader(state, place)
        case ["recruit" | "withdraw" | "deploy", "leader", *_] | ["move", _, "leader", *_]:
            return "A Leader never moves or joins a Cohort."
        case ["play" | "recruit", minion, *_] if not _obtainable(state, minion):
            return f"The supply has no {minion.title()} left, and no Servitor to stand in."
        case ["deploy", minion, _] if minion not in state.cohorts[seat]:
            return f"Your Cohort has no {minion.title()}."
        case ["withdraw", minion, place]:
            return _about_a_card(state, seat, minion, place)
        case ["move", _, _, origin, target] if origin == target:
            return "A Minion must move to another District."
        case ["move" | "discard", owner, minion, place, *_]:
            return _about_a_card(state, SEAT_INDEX[owner], minion, place)
        case ["take", item] if not state.supply[STOCK[item]]:
            return f"The supply has no {item.title()} left."
        case ["use", item]:
            return f"You hold no {item.title()} face up."
        case ["ready", item]:
            return f"You hold no {item.title()} face down."
        case ["mark", place, space] | ["shift", place, _, space]:
            return _about_a_space(state, place, space)
    return None


def _obtainable(state: State, minion: str) -> bool:
    return bool(state.supply[STOCK[minion]] or state.supply[STOCK[SERVITOR]])


def _about_a_leader(state: State, place: str) -> str:
    if state.pending[0].do != "bribe" or state.source is None:
        return "A Leader comes only as a Spoil's first Minion."
    spoil = state.setup.spoil[state.source.id]
    if not spoil.leader:
        return f"{spoil.name} brings no Leader."
    home = state.setup.district[spoil.leader].name
    if place != spoil.leader:
        return f"This Leader can be played only in {home}."
    return f"{home} already has a Leader."


def _about_a_card(state: State, owner: int, minion: str, place: str) -> str | None:
    district = state.setup.district[place]
    if minion in state.side(owner, district.row):
        return None
    whose = "your" if owner == state.pending[0].seat else "your rival's"
    return f"There is no {minion.title()} on {whose} side of {district.name}."


def _about_a_space(state: State, place: str, space: str) -> str | None:
    district = state.setup.district[place]
    if not district.spaces & BIT[space]:
        return f"{district.name} has no space {space}."
    if (state.markers[2 * district.row] | state.markers[2 * district.row + 1]) & BIT[space]:
        return f"Space {space} of {district.name} is taken."
    return None
