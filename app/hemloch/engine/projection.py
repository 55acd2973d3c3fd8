"""What each seat's score would be if the Week ended now: arithmetic, with no search."""

from collections.abc import Collection
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine.cards import LEADER
from hemloch.engine.grid import BIT, marker_influence, neighbours
from hemloch.engine.influence import influence
from hemloch.engine.seats import BLUE, ORANGE, BySeat, Seat
from hemloch.engine.seizure import seizers, strength
from hemloch.engine.setup import MARKERS, NIGHTS_IN_A_WEEK, SUPPORTING_MARKERS, District
from hemloch.engine.state import Cards, State

Award: TypeAlias = tuple[int, int, int]
"""A District's row, a seat's index, and how many Markers that seat earns there."""


class Projection(Struct, frozen=True, gc=False):
    """What a seat would have if this Week's revealed Night cards were seized now.

    `markers` counts those that it would earn, Supporting ones included. `influence` is its total
    after that, each Marker going to the empty space where it scores most; among equals, to the one
    with most empty spaces beside it, and then to the first by name.
    """

    markers: int
    influence: int


def projected(state: State, sees: Collection[Seat]) -> BySeat[Projection]:
    """An Agenda counts only for a seat in `sees`, and never steers where a Marker goes."""
    earned = [0, 0]
    if awards := _awards_to_come(state):
        markers, support = list(state.markers), list(state.support)
        unplaced = [MARKERS - state.placed(ORANGE), MARKERS - state.placed(BLUE)]
        for row, seat_index, count in awards:
            at, spaces = 2 * row + seat_index, state.setup.districts[row].spaces
            markers[at], placed = _place(
                spaces, markers[at], markers[at ^ 1], min(count, unplaced[seat_index])
            )
            unplaced[seat_index] -= placed
            earned[seat_index] += placed
            if placed < count:
                supporting = min(count - placed, SUPPORTING_MARKERS - sum(support))
                support[seat_index] += supporting
                earned[seat_index] += supporting
        state = replace(state, markers=tuple(markers), support=tuple(support))
    return BySeat(
        Projection(earned[ORANGE], influence(state, ORANGE, "orange" in sees).total),
        Projection(earned[BLUE], influence(state, BLUE, "blue" in sees).total),
    )


def _seizures_to_come(state: State) -> list[tuple[int, int]]:
    """The row and the Markers of each of the Week's Seizures that has not begun."""
    if state.at_weeks_end:
        return [(task.row, task.markers) for task in state.pending if task.do == "seize"]
    if len(state.nights) % NIGHTS_IN_A_WEEK == 0 and (state.over or state.task.do == "night"):
        return []
    district = state.setup.district
    return [(district[night.district].row, night.markers) for night in state.weeks_nights]


def _awards_to_come(state: State) -> list[Award]:
    awards: list[Award] = []
    if state.in_seizure:
        under_way = [task for task in state.pending if task.do in ("mark", "reward-leader")]
        awards += [(state.here, task.seat_index, 1) for task in under_way]
    districts, sides, supremacy = state.setup.districts, state.sides, state.supremacy
    for row, count in _seizures_to_come(state):
        awards += _awards(districts[row], sides[2 * row], sides[2 * row + 1], supremacy, count)
    return awards


@lru_cache(maxsize=4096)
def _awards(
    district: District, orange: Cards, blue: Cards, supremacy: int, count: int
) -> tuple[Award, ...]:
    winners = seizers(strength(orange, district), strength(blue, district), supremacy)
    leaders = [index for index, side in ((ORANGE, orange), (BLUE, blue)) if LEADER in side]
    return (
        *[(district.row, seat_index, count) for seat_index in winners],
        *[(district.row, seat_index, 1) for seat_index in leaders],
    )


@lru_cache(maxsize=4096)
def _place(spaces: int, own: int, rivals: int, count: int) -> tuple[int, int]:
    """The seat's Markers in a District with up to `count` more, and how many found a space."""
    empty = spaces & ~(own | rivals)
    if not count or not empty:
        return own, 0
    best = max(
        (bit for bit in BIT.values() if bit & empty),
        key=lambda bit: (marker_influence(own | bit), (neighbours(bit) & empty).bit_count()),
    )
    markers, placed = _place(spaces, own | best, rivals, count - 1)
    return markers, placed + 1
