"""A position as regions, from the engine's allow-listed view of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import (
    Actor,
    BySeat,
    CardSet,
    Playthrough,
    Reason,
    Result,
    Seat,
    Setup,
    rival_of,
)
from hemloch.engine.cards import SUPPLY_KINDS, Spoil
from hemloch.engine.events import DistrictSeized
from hemloch.engine.setup import MARKERS, NIGHTS_IN_A_WEEK, District, NightCard
from hemloch.engine.view import Board, board
from hemloch.views.clocks import ClockFace
from hemloch.views.table.buttons import Choices, Pick
from hemloch.views.table.city import CityFacts, DistrictRegions, district_regions
from hemloch.views.table.explanations import Explanations, explanations
from hemloch.views.table.forecast import spoil_notes
from hemloch.views.table.highlights import city_highlights
from hemloch.views.table.houses import HouseRegions, ScoreRegion, house_regions, score_region
from hemloch.views.table.places import Place, changed_places
from hemloch.views.table.regions import Region
from hemloch.wording.narration import seizure_outcome
from hemloch.wording.picks import Note
from hemloch.wording.viewer import Viewer, colour_name

NO_CHOICES: Final = Choices("", {})

_SPOILS: Final = tuple(f"spoil-{slot}" for slot in range(5))
_IN_A_HOUSE: Final = ("cohort", "item", "used", "support", "supremacy")


class Night(Struct, frozen=True, gc=False):
    """One of the Week's Night cards. `markers` includes a Leader's, and `outcome` is empty until
    its Seizure.
    """

    district: District
    markers: int
    outcome: str = ""
    current: bool = False


class TrackRegion(Region, frozen=True):
    """Each Night so far this Week: its District, its Markers, and whether a Leader is there."""

    week: int
    nights: tuple[tuple[District, int, bool], ...]


class SpoilRegion(Region, frozen=True):
    """A place for one of the Night's Spoils. `status` is `left`, `in-use` or `used`."""

    cards: CardSet | None = None
    spoil: Spoil | None = None
    status: str = ""
    fresh: bool = False
    notes: tuple[Note, ...] = ()
    pick: Pick | None = None


class OutcomeRegion(Region, frozen=True):
    """What lies in the Spoils' place at a Week's end: its Night cards, or the final Influence.

    `placed` has the counts of Markers, if the Influence is level.
    """

    nights: tuple[Night, ...] = ()
    result: Result | None = None
    names: BySeat[str] | None = None
    placed: BySeat[int] | None = None


class SupplyRegion(Region, frozen=True):
    """One pile of the supply."""

    cards: CardSet
    kind: str
    count: int


class SupportRegion(Region, frozen=True):
    left: int


class BoardView(Struct, frozen=True):
    """`districts` has the regions of each of `setup.districts`."""

    setup: Setup
    track: TrackRegion
    far: HouseRegions
    near: HouseRegions
    far_score: ScoreRegion
    near_score: ScoreRegion
    districts: tuple[DistrictRegions, ...]
    outcome: OutcomeRegion
    spoils: tuple[SpoilRegion, ...]
    supply: tuple[SupplyRegion, ...]
    support: SupportRegion
    viewer: Viewer
    seen: Board

    @property
    def cards(self) -> CardSet:
        return self.setup.cards

    @property
    def regions(self) -> list[Region]:
        seats = *self.far, *self.near, self.far_score, self.near_score
        regions = [self.track, *seats, self.outcome, *self.spoils, *self.supply, self.support]
        for district in self.districts:
            regions += district
        return regions

    @property
    def explanations(self) -> Explanations:
        """They are not among `regions`, since a page asks for them when it opens a sheet."""
        houses, ended = (self.far, self.near), self.near_score.projected is None
        nights = self.track.nights
        return explanations(
            self.setup, self.seen, self.viewer, nights, self.districts, houses, ended
        )


_NO_SPOILS: Final = tuple(map(SpoilRegion, _SPOILS))
_NO_OUTCOME: Final = OutcomeRegion("outcome")


def board_view(
    play: Playthrough,
    viewer: Viewer,
    since: int | None = None,
    choices: Choices = NO_CHOICES,
    to_act: Actor | None = None,
    result: Result | None = None,
    clocks: Sequence[ClockFace] = (),
) -> BoardView:
    """What the steps from index `since` on changed is highlighted."""
    state, setup = play.state, play.state.setup
    seen = board(state, viewer.sees)
    fresh = changed_places(play.events[since:] if since is not None else ())
    near, far = viewer.near, rival_of(viewer.near)
    settled = state.over or (seen.asking is not None and seen.asking.do == "cull")
    # By colour and not by name, so that all matches share these regions.
    own_label = viewer.label(near) if viewer.is_you(near) else colour_name(near)
    sides = (far, colour_name(far)), (near, own_label)
    seized = _seized(play, seen)
    undecided = () if settled else seen.nights[max(0, len(seized) - 1) :]
    city = CityFacts(sides, undecided, seen.nights_to_come, settled)
    lit = city_highlights(fresh, choices)
    districts = [
        district_regions(district, view, city, lit.get(view.id, ()), choices)
        for district, view in zip(setup.districts, seen.districts, strict=True)
    ]

    def house(seat: Seat) -> HouseRegions:
        own = tuple(sorted([it for it in fresh if it[0] in _IN_A_HOUSE and it[1] == seat]))
        clock = next((it for it in clocks if it.seat == seat), None) if clocks else None
        view = seen.orange if seat == "orange" else seen.blue
        return house_regions(setup, viewer, seat, view, seen.supremacy == seat, own, clock)

    # Leaders go back after the Seizures, and the track still counts what they earned.
    led = [it.id for it in seen.districts if it.leader] + [
        it.district for it in seized if it.leader
    ]
    track = _track(setup, seen.week, seen.nights, tuple(led))
    ended = settled or result is not None
    return BoardView(
        setup=setup,
        track=track,
        far=house(far),
        near=house(near),
        far_score=score_region(seen, "far", far, to_act, ended),
        near_score=score_region(seen, "near", near, to_act, ended),
        districts=tuple(districts),
        outcome=_outcome(track, seized, seen, viewer, result),
        spoils=_spoils(play, seen, fresh, choices),
        supply=_supply(setup.cards, state.supply),
        support=SupportRegion("support", seen.support_left),
        viewer=viewer,
        seen=seen,
    )


def _seized(play: Playthrough, seen: Board) -> list[DistrictSeized]:
    """This Week's Seizures so far."""
    if seen.revealed or len(seen.nights) < NIGHTS_IN_A_WEEK:
        return []
    seized = [event for events in play.events for event in events if type(event) is DistrictSeized]
    return seized[(seen.week - 1) * NIGHTS_IN_A_WEEK :]


@lru_cache(maxsize=256)
def _track(
    setup: Setup, week: int, nights: tuple[NightCard, ...], led: tuple[str, ...]
) -> TrackRegion:
    shown = [(setup.district[it.district], it.markers, it.district in led) for it in nights]
    return TrackRegion("track", week, tuple(shown))


def _outcome(
    track: TrackRegion,
    seized: list[DistrictSeized],
    seen: Board,
    viewer: Viewer,
    result: Result | None,
) -> OutcomeRegion:
    if result and result.influence:
        placed = BySeat(*[MARKERS - it.markers_left for it in seen.houses.values()])
        tied = result.reason != Reason.INFLUENCE
        return OutcomeRegion("outcome", (), result, viewer.names, placed if tied else None)
    if seen.revealed:
        return _NO_OUTCOME
    nights = [Night(district, markers + led) for district, markers, led in track.nights]
    for at, seizure in enumerate(seized):
        current = at == len(seized) - 1 and seen.asking is not None and seen.asking.do == "mark"
        nights[at] = replace(nights[at], outcome=seizure_outcome(seizure, viewer), current=current)
    return OutcomeRegion("outcome", tuple(nights))


def _spoils(
    play: Playthrough, seen: Board, fresh: frozenset[Place], choices: Choices
) -> tuple[SpoilRegion, ...]:
    setup, source = play.state.setup, seen.asking.source if seen.asking else None
    in_use = source.id if source and source.kind == "spoil" else None
    regions = []
    for slot, spoil in zip(_SPOILS, seen.revealed, strict=False):
        card, left, place = setup.spoil[spoil], spoil in seen.spoils, ("spoil", spoil)
        status = "left" if left else "in-use" if spoil == in_use else "used"
        notes, pick = spoil_notes(play.state, card) if left else (), choices.lit.get(place)
        regions.append(SpoilRegion(slot, setup.cards, card, status, place in fresh, notes, pick))
    return (*regions, *_NO_SPOILS[len(regions) :])


@lru_cache(maxsize=256)
def _supply(cards: CardSet, counts: tuple[int, ...]) -> tuple[SupplyRegion, ...]:
    return tuple([_supply_pile(cards, *it) for it in zip(SUPPLY_KINDS, counts, strict=True)])


@lru_cache(maxsize=256)
def _supply_pile(cards: CardSet, kind: str, count: int) -> SupplyRegion:
    return SupplyRegion(f"supply-{kind}", cards, kind, count)
