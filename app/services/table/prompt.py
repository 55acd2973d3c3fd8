"""The line that says whose turn it is and what to do."""

from itertools import takewhile
from typing import Final

from msgspec import Struct

from app.engine import Result, State
from app.engine.seats import rival_of
from app.formats.words import counted, effect_text, effects_text, kind_name
from app.services.table.phrases import source_name
from app.services.table.picks import Choices
from app.services.table.viewer import Viewer

_DOING: Final = {
    "spoil": "is choosing a Spoil",
    "special": "is taking a Special Action",
    "mark": "is placing Markers",
    "cull": "is choosing what to keep",
}
_ASKS: Final = {
    "spoil": "Choose a Spoil.",
    "special": "Take a Special Action.",
    "bribe": "Choose what to play.",
    "play": "Choose a Minion to play.",
    "take": "Choose an Item to take.",
    "ready": "Choose a used Item to turn face up.",
    "recruit": "Choose a Minion to recruit.",
    "deploy": "Choose a card to deploy.",
    "withdraw": "Choose your Minion to withdraw.",
    "move": "Choose {whose} Minion to move.",
    "discard": "Choose {whose} card to discard.",
    "shift": "Choose {whose} Marker to shift.",
    "mark": "Choose a space for your Marker.",
}


_AIM: Final = (
    "It sends a Minion to a District. At the Week’s end the stronger side there wins the "
    "Markers at stake."
)


class Prompt(Struct, frozen=True, gc=False):
    """`lead` says whose turn it is; `source` is the card that asks, and `detail` its words."""

    seat: str
    lead: str
    text: str
    source: str = ""
    detail: str = ""
    to_come: str = ""


def asking(state: State, viewer: Viewer, offered: Choices) -> Prompt:
    """For the seat to act, in the middle of its move."""
    task, seat = state.pending[0], viewer.near
    do = next((option.kind for option in offered.menu if option.held), task.do)
    if offered.held:
        text = _destination(offered.held)
    elif do == "cull":
        text = f"Keep two in {state.setup.districts[task.row].name}."
    elif not offered.lit:
        text = "Show your Cohort to deploy from it."
    else:
        text = _ASKS[do].format(whose="a rival" if task.effect.whose == "rival" else "your")
    source = source_name(state.setup, state.source) if state.source else ""
    return Prompt(seat, _turn(viewer), text, source, _detail(state), _to_come(state))


def confirming(viewer: Viewer) -> Prompt:
    return Prompt(viewer.near, _turn(viewer), "Confirm your move, or undo.")


def waiting(state: State, viewer: Viewer) -> Prompt:
    seat = state.decision.actor or ""
    return Prompt(seat, viewer.name(seat), f"{_DOING.get(state.pending[0].do, 'is to move')}.")


def verdict(result: Result, viewer: Viewer) -> Prompt:
    winner = result.winner
    if winner == "draw":
        return Prompt("", "A draw.", "Influence and placed Markers are both level.")
    lead = "You win!" if viewer.is_you(winner) else f"{viewer.name(winner)} wins."
    if result.influence is None:
        return Prompt(winner, lead, f"{viewer.subject(rival_of(winner))} resigned.")
    high, low = result.influence[winner].total, result.influence[rival_of(winner)].total
    if high == low:
        return Prompt(winner, lead, f"Level on {high} Influence, with more Markers placed.")
    return Prompt(winner, lead, f"{high} Influence to {low}.")


def _turn(viewer: Viewer) -> str:
    return f"{viewer.name(viewer.near)}’s turn." if viewer.shared else "Your turn."


def _destination(held: str) -> str:
    match held.split(" "):
        case ["move", _, kind, _] | ["play" | "deploy", kind]:
            return f"Choose a District for the {kind_name(kind)}."
    return "Choose the Marker’s new space."


def _detail(state: State) -> str:
    task = state.pending[0]
    match task.do:
        case "spoil" if len(state.nights) == 1:
            return _AIM
        case "special":
            return "Recruit, deploy, use an Item or pass. One each ends the Night."
        case "spoil" | "bribe":
            return ""
        case "cull":
            return "Servitors stay too. Pick a pair, or discard card by card."
        case "mark":
            return "A Marker is worth 1, or 2 beside another of yours."
    return effect_text(task.effect)


def _to_come(state: State) -> str:
    head, *owed = takewhile(lambda task: task.do != "rest", state.pending)
    if state.source is None or state.source.kind == "week":
        return ""
    if state.source.kind in ("seizure", "leader"):
        here = takewhile(lambda task: task.do != "seize", owed)
        more = sum(task.seat == head.seat for task in here)
        return f"{counted(more, 'more Marker')} here." if more else ""
    parts = [effects_text([task.effect for task in owed if task.do != "scheme"])]
    for district in [state.setup.districts[task.row] for task in owed if task.do == "scheme"]:
        parts.append(f"Scheme of {district.name}: {effects_text(district.face.scheme)}")
    return " ".join(filter(None, parts))
