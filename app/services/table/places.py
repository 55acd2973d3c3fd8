"""The things on the table that can be lit or can glow, each named by a short tuple."""

from collections.abc import Iterable
from typing import TypeAlias

from app.engine.cards import SERVITOR
from app.engine.events import Event, StoodIn, Supported, SupremacyPassed, Taken

Place: TypeAlias = tuple[str, ...]
"""One of ("spoil", id), ("supply", kind), ("cohort", seat, kind), ("item", seat, kind),
("used", seat, kind), ("card", seat, District, kind), ("side", seat, District),
("space", District, space), ("support", seat), ("supremacy", seat) and
("pass",). A hidden Cohort's kind is empty."""


def route(step: str, seat: str) -> tuple[Place, ...]:
    """What a player points at to take the step: one thing, or a thing and where it goes."""
    match step.split(" "):
        case ["spoil", spoil]:
            return (("spoil", spoil),)
        case ["play", kind, district]:
            return ("supply", kind), ("side", seat, district)
        case ["deploy", kind, district]:
            return ("cohort", seat, kind), ("side", seat, district)
        case ["move", owner, kind, origin, target]:
            return ("card", owner, origin, kind), ("side", owner, target)
        case ["shift", district, origin, target]:
            return ("space", district, origin), ("space", district, target)
        case ["recruit" | "take", kind]:
            return (("supply", kind),)
        case ["withdraw", kind, district]:
            return (("card", seat, district, kind),)
        case ["discard", owner, kind, district]:
            return (("card", owner, district, kind),)
        case ["use", item]:
            return (("item", seat, item),)
        case ["ready", item]:
            return (("used", seat, item),)
        case ["mark", district, space]:
            return (("space", district, space),)
    return (("pass",),)


def changed(happenings: Iterable[tuple[Event, ...]]) -> frozenset[Place]:
    """Where these steps' events left their mark."""
    places: set[Place] = set()
    for events in happenings:
        for event, following in zip(events, (*events[1:], None), strict=True):
            match event:
                case Taken():
                    places.update(_touched(event, isinstance(following, StoodIn)))
                case Supported(seat):
                    places.add(("support", seat))
                case SupremacyPassed(seat):
                    places.add(("supremacy", seat))
    return frozenset(places)


def _touched(taken: Taken, stood_in: bool) -> tuple[Place, ...]:
    seat, words = taken.actor, taken.step.split(" ")
    if stood_in:
        words[1] = SERVITOR
    match words:
        case ["spoil" | "reveal", spoil]:
            return (("spoil", spoil),)
        case ["play" | "deploy", kind, district]:
            return ("card", seat, district, kind), ("side", seat, district)
        case ["move", owner, kind, origin, target]:
            return ("card", owner, target, kind), ("side", owner, origin), ("side", owner, target)
        case ["discard", owner, _, district]:
            return (("side", owner, district),)
        case ["withdraw", kind, district]:
            return ("cohort", seat, kind), ("cohort", seat, ""), ("side", seat, district)
        case ["recruit", kind]:
            return ("cohort", seat, kind), ("cohort", seat, "")
        case ["take" | "ready", item]:
            return (("item", seat, item),)
        case ["use", item]:
            return (("used", seat, item),)
        case ["mark", district, space] | ["shift", district, _, space]:
            return (("space", district, space),)
    return ()
