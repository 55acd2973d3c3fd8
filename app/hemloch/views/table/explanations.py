"""The words that change in the sheets which explain the board."""

from typing import NamedTuple

from msgspec import Struct

from hemloch.engine import BySeat, CardSet, Seat, Setup
from hemloch.engine.cards import Agenda, Spoil
from hemloch.engine.grid import BIT, marker_influence
from hemloch.engine.projection import Projection
from hemloch.engine.setup import District
from hemloch.engine.view import Board, DistrictView, GoalView
from hemloch.views.table.city import DistrictRegions, StakesRegion
from hemloch.views.table.highlights import Pile
from hemloch.views.table.houses import HouseRegions
from hemloch.views.table.regions import Region
from hemloch.wording.viewer import Viewer


class WeekExplanation(Region, frozen=True):
    """`nights` has each Night card so far: its District, its Markers, and if a Leader is there."""

    viewer: Viewer
    week: int
    nights: tuple[tuple[District, int, bool], ...]
    supremacy: Seat | None


class SpoilsExplanation(Region, frozen=True):
    cards: CardSet
    spoils: tuple[Spoil, ...]


class StrengthExplanation(Region, frozen=True):
    """`stronger` is None if the sides are level. `contested` says that a Seizure is to come."""

    viewer: Viewer
    strengths: BySeat[int]
    stronger: Seat | None
    contested: bool


class StakesExplanation(Region, frozen=True):
    stakes: StakesRegion


class GridExplanation(Region, frozen=True):
    """`scores` is the Influence of each seat's Markers in the District."""

    names: BySeat[str]
    scores: BySeat[int]


class PlayerExplanation(Region, frozen=True):
    seat: Seat
    name: str
    supremacy: bool


class ScoreExplanation(Region, frozen=True):
    """`projected` is None once the Week's Seizures are over."""

    total: int
    projected: Projection | None


class MarkersExplanation(Region, frozen=True):
    influence: int
    left: int


class FigureExplanation(Region, frozen=True):
    """A part of Influence of which only the figure changes."""

    influence: int


class CohortExplanation(Region, frozen=True):
    influence: int
    piles: tuple[Pile, ...]


class ItemsExplanation(Region, frozen=True):
    cards: CardSet
    influence: int
    piles: tuple[Pile, ...]


class AgendaExplanation(Region, frozen=True):
    """`agenda` is None if the viewer may not see it."""

    cards: CardSet
    influence: int
    agenda: Agenda | None
    goals: tuple[GoalView, ...]


class DistrictExplanations(NamedTuple):
    strength: StrengthExplanation
    stakes: StakesExplanation
    grid: GridExplanation


class HouseExplanations(NamedTuple):
    """`agenda` is None in a match without Agendas."""

    score: ScoreExplanation
    player: PlayerExplanation
    markers: MarkersExplanation
    support: FigureExplanation
    cohort: CohortExplanation
    items: ItemsExplanation
    most_items: FigureExplanation
    agenda: AgendaExplanation | None


class Explanations(Struct, frozen=True, gc=False):
    week: WeekExplanation
    spoils: SpoilsExplanation
    districts: tuple[DistrictExplanations, ...]
    houses: BySeat[HouseExplanations]

    @property
    def regions(self) -> list[Region]:
        regions: list[Region] = [self.week, self.spoils]
        regions += filter(None, (*self.houses.orange, *self.houses.blue))
        for district in self.districts:
            regions += district
        return regions


def explanations(
    setup: Setup,
    seen: Board,
    viewer: Viewer,
    nights: tuple[tuple[District, int, bool], ...],
    districts: tuple[DistrictRegions, ...],
    houses: tuple[HouseRegions, HouseRegions],
    ended: bool,
) -> Explanations:
    """Made from the board's own regions, so that a sheet and its badges never disagree.

    `ended` says that no Seizure is left this Week, or that the match is over.
    """
    by_seat = {it.player.seat: _house(it, None if ended else seen.projected) for it in houses}
    source = seen.asking.source if seen.asking else None
    undecided = not ended and not (source and source.kind in ("seizure", "leader"))
    pairs = zip(seen.districts, districts, strict=True)
    return Explanations(
        WeekExplanation("explain-week", viewer, seen.week, nights, seen.supremacy),
        _spoils(setup, seen.revealed),
        tuple([_district(view, regions.stakes, viewer, undecided) for view, regions in pairs]),
        BySeat(by_seat["orange"], by_seat["blue"]),
    )


def _spoils(setup: Setup, revealed: tuple[str, ...]) -> SpoilsExplanation:
    spoils = tuple([setup.spoil[it] for it in revealed])
    return SpoilsExplanation("explain-spoils", setup.cards, spoils)


def _district(
    view: DistrictView, stakes: StakesRegion, viewer: Viewer, undecided: bool
) -> DistrictExplanations:
    strengths = BySeat(view.orange.strength, view.blue.strength)
    stronger = view.seizers[0] if len(view.seizers) == 1 else None
    contested = undecided and bool(stakes.at_stake)
    scores = BySeat(_influence_of(view.orange.markers), _influence_of(view.blue.markers))
    return DistrictExplanations(
        StrengthExplanation(f"explain-strength-{view.id}", viewer, strengths, stronger, contested),
        StakesExplanation(f"explain-stakes-{view.id}", stakes),
        GridExplanation(f"explain-grid-{view.id}", viewer.names, scores),
    )


def _influence_of(spaces: tuple[str, ...]) -> int:
    return marker_influence(sum([BIT[space] for space in spaces]))


def _house(house: HouseRegions, projected: BySeat[Projection] | None) -> HouseExplanations:
    seat, standing, held, parts = (
        house.player.seat,
        house.standing,
        house.agenda,
        house.influence.parts,
    )
    cohort, items = _unmarked(house.cohort.piles), _unmarked(house.items.piles)
    agenda = AgendaExplanation(
        f"explain-agenda-{seat}", held.cards, parts.agenda, held.agenda, held.goals
    )
    return HouseExplanations(
        ScoreExplanation(
            f"explain-score-{seat}", parts.total, projected[seat] if projected else None
        ),
        PlayerExplanation(f"explain-player-{seat}", seat, house.player.name, standing.supremacy),
        MarkersExplanation(f"explain-markers-{seat}", parts.markers, standing.markers_left),
        FigureExplanation(f"explain-support-{seat}", parts.support),
        CohortExplanation(f"explain-cohort-{seat}", parts.cohort, cohort),
        ItemsExplanation(f"explain-items-{seat}", held.cards, parts.items, items),
        FigureExplanation(f"explain-most-items-{seat}", parts.most_items),
        agenda if house.influence.agenda else None,
    )


def _unmarked(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
    """A sheet highlights nothing."""
    return tuple(
        [Pile(it.kind, it.count, "spent" * ("spent" in it.css_class), None) for it in piles]
    )
