"""The regions of a District."""

from functools import lru_cache
from typing import Final, NamedTuple

from msgspec import Struct

from hemloch.engine import Seat
from hemloch.engine.setup import District, NightCard
from hemloch.engine.view import DistrictView
from hemloch.views.table.buttons import Choices, Pick
from hemloch.views.table.highlights import Highlights, Pile, class_and_pick, piles, within
from hemloch.views.table.regions import Region
from hemloch.wording.picks import Note

_PICKABLE_KINDS_THAT_FIT: Final = 2


class StakesRegion(Region, frozen=True):
    """`at_stake` includes the `for_leader`, and leaves out Seizures that are over."""

    at_stake: int
    for_leader: int
    to_come: tuple[int, ...]


class Cell(Struct, frozen=True, gc=False, cache_hash=True):
    """A square of a grid. `css_class` is empty where there is no space."""

    name: str
    css_class: str
    pick: Pick | None


class GridRegion(Region, frozen=True):
    """`cells` go row by row. `lit` says that some of them are picks."""

    district: District
    cells: tuple[Cell, ...]
    empty: tuple[str, ...]
    lit: bool


class SideRegion(Region, frozen=True):
    """`outlook` is `seizes` or `ties` where Markers are at stake, elsewhere `leads`, or empty.

    `room` is `raised` if some of its cards are picks, and `raised wide` if they may cover the grid.
    """

    district: str
    where: str
    seat: Seat
    name: str
    strength: int
    outlook: str
    markers: tuple[str, ...]
    piles: tuple[Pile, ...]
    fresh: bool
    room: str
    pick: Pick | None


class TargetRegion(Region, frozen=True):
    """The pick that sends a card to the District, if there is one, and what would come of it."""

    pick: Pick | None = None
    notes: tuple[Note, ...] = ()


class DistrictRegions(NamedTuple):
    stakes: StakesRegion
    grid: GridRegion
    far: SideRegion
    near: SideRegion
    target: TargetRegion


class CityFacts(Struct, frozen=True, gc=False, cache_hash=True):
    """What all four Districts share. `sides` has the far seat and the near, each with its label.

    `nights` are the Week's cards whose Seizure is not over. `settled` says that none is left.
    """

    sides: tuple[tuple[Seat, str], tuple[Seat, str]]
    nights: tuple[NightCard, ...]
    nights_to_come: tuple[NightCard, ...]
    settled: bool


def district_regions(
    district: District, view: DistrictView, city: CityFacts, lit: Highlights, choices: Choices
) -> DistrictRegions:
    regions = _without_target(district, view, city, lit)
    for seat, _label in city.sides:
        if pick := choices.lit.get(("side", seat, view.id)):
            notes = tuple([it for it in pick.notes if it not in choices.notes])
            return DistrictRegions(*regions[:-1], TargetRegion(regions.target.id, pick, notes))
    return regions


# Cached because a pick seldom changes more than one District.
@lru_cache(maxsize=1024)
def _without_target(
    district: District, view: DistrictView, city: CityFacts, lit: Highlights
) -> DistrictRegions:
    far, near = city.sides
    stakes = _stakes(view, city)
    contested = bool(stakes.at_stake)
    return DistrictRegions(
        stakes,
        _grid(district, view.orange.markers, view.blue.markers, within(lit, "space")),
        _side(view, "far", *far, lit, city.settled, contested),
        _side(view, "near", *near, lit, city.settled, contested),
        TargetRegion(f"target-{view.id}"),
    )


def _stakes(view: DistrictView, city: CityFacts) -> StakesRegion:
    to_come = tuple([it.markers for it in city.nights_to_come if it.district == view.id])
    stakes = [it.markers for it in city.nights if it.district == view.id]
    for_leader = len(stakes) if view.leader else 0
    return StakesRegion(f"stakes-{view.id}", sum(stakes) + for_leader, for_leader, to_come)


def _side(
    view: DistrictView,
    where: str,
    seat: Seat,
    label: str,
    lit: Highlights,
    settled: bool,
    contested: bool,
) -> SideRegion:
    outlook = ""
    if not settled and view.seizers == (seat,):
        outlook = "seizes" if contested else "leads"
    elif contested and seat in view.seizers:
        outlook = "ties"
    side = view.orange if seat == "orange" else view.blue
    cards: Highlights = ()
    fresh, room, pick = False, "", None
    if lit:
        cards, fresh = within(lit, "card", seat), bool(within(lit, "side", seat))
        pick = class_and_pick(view.id, "", within(lit, "one-side", seat))[1]
        owners = {place[1] for place, _, picked in lit if picked and place[0] == "card"}
        if seat in owners:
            crowded = len(set(side.cards)) > _PICKABLE_KINDS_THAT_FIT
            room = "raised wide" if crowded and len(owners) == 1 else "raised"
    return SideRegion(
        id=f"side-{where}-{view.id}",
        district=view.id,
        where=where,
        seat=seat,
        name=label,
        strength=side.strength,
        outlook=outlook,
        markers=side.markers,
        piles=piles(side.cards, cards),
        fresh=fresh,
        room=room,
        pick=pick,
    )


@lru_cache(maxsize=1024)
def _grid(
    district: District, orange: tuple[str, ...], blue: tuple[str, ...], lit: Highlights
) -> GridRegion:
    """The classes `e` and `s` join a Marker to the next one east and south."""
    owners = dict.fromkeys(orange, "orange") | dict.fromkeys(blue, "blue")
    cells, empty = [], []
    for row, line in enumerate(district.face.grid, 1):
        for column, square in enumerate(line):
            space = f"{'abcde'[column]}{row}"
            css_class = "space" if square == "#" else ""
            if owner := owners.get(space):
                css_class += f" {owner}"
                css_class += " e" * (owners.get(f"{'bcdef'[column]}{row}") == owner)
                css_class += " s" * (owners.get(f"{'abcde'[column]}{row + 1}") == owner)
            cells.append(_cell(space, *class_and_pick(space, css_class, lit)))
            if css_class == "space":
                empty.append(space)
    has_picks = any(pick for _place, _classes, pick in lit)
    return GridRegion(f"grid-{district.id}", district, tuple(cells), tuple(empty), has_picks)


_cell: Final = lru_cache(maxsize=1024)(Cell)
