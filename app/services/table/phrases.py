"""Small pieces of English that the log, the prompt and the forecasts share."""

from collections.abc import Sequence
from typing import Final

from app.engine import Setup
from app.engine.cards import Effect
from app.engine.state import Source
from app.formats.words import kind_name

WHY_SUPPORT: Final = {
    "no-space": "no space is empty",
    "no-markers": "all 12 Markers are placed",
}


def a(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind_name(kind)}"


def listed(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def source_name(setup: Setup, source: Source) -> str:
    """The card or rule that asks for an effect."""
    match source.kind:
        case "spoil":
            return setup.spoil[source.id].name
        case "item":
            return kind_name(source.id)
        case "week":
            return "End of Week 1"
    lead = {"scheme": "Scheme of", "seizure": "Seizure of", "leader": "Leader in"}[source.kind]
    return f"{lead} {setup.district[source.id].name}"


def lack(effect: Effect) -> str:
    """Why an effect has nothing to work on."""
    whose = "rival Minion" if effect.whose == "rival" else "Minion"
    match effect.do:
        case "take":
            return f"no {'Item' if effect.item == 'any' else kind_name(effect.item)} left to take"
        case "ready":
            return "no used Item to turn face up"
        case "deploy":
            return "nothing to deploy"
        case "withdraw":
            return "no Minion to withdraw"
        case "move" | "discard":
            return f"no {whose} to {effect.do}"
        case "shift":
            return f"no {'rival ' if effect.whose == 'rival' else ''}Marker to shift"
        case "recruit":
            return "no Minion left to recruit"
    return "no Minion left to play"
