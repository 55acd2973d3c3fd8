"""What stands out on the board: the places that just changed, can be picked, or are held."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from hemloch.engine.state import Cards
from hemloch.views.table.buttons import Choices, Pick
from hemloch.views.table.places import Place

Highlight: TypeAlias = tuple[Place, str, Pick | None]
"""A place, the classes that it gains, and its pick."""

Highlights: TypeAlias = tuple[Highlight, ...]


class Pile(Struct, frozen=True, gc=False, cache_hash=True):
    """Cards of one kind; a hidden Cohort has the empty kind."""

    kind: str
    count: int
    css_class: str
    pick: Pick | None


def city_highlights(fresh: frozenset[Place], choices: Choices) -> dict[str, Highlights]:
    """By District. A pick of a whole District is drawn apart, and so is not among them."""
    found: dict[str, Highlights] = {}
    lit, held = choices.lit, choices.held_place
    for place in sorted({*fresh, *[it for it in lit if it[0] != "side"], held}):
        if place and place[0] in ("card", "side", "one-side", "space"):
            district = place[1 if place[0] == "space" else 2]
            pick = None if place[0] == "side" else lit.get(place)
            css_class = " fresh" * (place in fresh) + " held" * (place == held)
            css_class += " pickable" * (pick is not None and place[0] == "card")
            found[district] = (*found.get(district, ()), (place, css_class, pick))
    return found


def within(highlights: Highlights, *group: str) -> Highlights:
    """Those whose place begins so."""
    return tuple([it for it in highlights if it[0][: len(group)] == group])


def class_and_pick(name: str, css_class: str, highlights: Highlights) -> tuple[str, Pick | None]:
    for place, more_classes, pick in highlights:
        if place[-1] == name:
            return css_class + more_classes, pick
    return css_class, None


@lru_cache(maxsize=2048)
def piles(cards: Cards, highlights: Highlights, css_class: str = "") -> tuple[Pile, ...]:
    counts = Counter(cards).items()
    return tuple([Pile(it, n, *class_and_pick(it, css_class, highlights)) for it, n in counts])
