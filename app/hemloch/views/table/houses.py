"""The regions of a seat: its House, and its score."""

from functools import lru_cache
from typing import NamedTuple

from hemloch.engine import Actor, Influence, Seat, Setup
from hemloch.engine.cards import Agenda, CardSet
from hemloch.engine.view import Board, GoalView, HouseView
from hemloch.views.clocks import ClockFace
from hemloch.views.table.highlights import Pile, piles, within
from hemloch.views.table.places import Place
from hemloch.views.table.regions import Region
from hemloch.wording.viewer import Viewer


class PlayerRegion(Region, frozen=True):
    seat: Seat
    name: str
    level: str
    you: bool


class ClockRegion(Region, frozen=True):
    face: ClockFace | None


class StandingRegion(Region, frozen=True):
    markers_left: int
    supremacy: bool
    fresh: bool


class HoldingRegion(Region, frozen=True):
    """`kind` is `cohort` or `items`."""

    kind: str
    piles: tuple[Pile, ...]


class AgendaRegion(Region, frozen=True):
    """`agenda` is None if there is none, or the viewer may not see it."""

    cards: CardSet
    agenda: Agenda | None
    goals: tuple[GoalView, ...]


class InfluenceRegion(Region, frozen=True):
    """The parts of a score. `agenda` is `shown`, `hidden`, or empty in a match without any."""

    parts: Influence
    agenda: str
    fresh_support: bool


class HouseRegions(NamedTuple):
    player: PlayerRegion
    clock: ClockRegion
    standing: StandingRegion
    cohort: HoldingRegion
    items: HoldingRegion
    agenda: AgendaRegion
    influence: InfluenceRegion


class ScoreRegion(Region, frozen=True):
    """`projected` is the total if the Week ended now, or None once its Seizures are over."""

    where: str
    seat: Seat
    total: int
    projected: int | None
    ahead: bool
    to_act: bool


# Cached because most picks change neither House.
@lru_cache(maxsize=512)
def house_regions(
    setup: Setup,
    viewer: Viewer,
    seat: Seat,
    house: HouseView,
    supremacy: bool,
    fresh: tuple[Place, ...],
    clock: ClockFace | None,
) -> HouseRegions:
    """`fresh` has the places of this House that just changed."""
    where, level = "near" if seat == viewer.near else "far", viewer.level * (seat == "blue")
    lit = tuple([(place, " fresh", None) for place in fresh])
    cohort = ("",) * house.cohort_size if house.cohort is None else house.cohort
    face_up = piles(house.face_up, within(lit, "item"))
    face_down = piles(house.face_down, within(lit, "used"), "spent")
    agenda = setup.agenda[house.agenda] if house.agenda else None
    scored = "hidden" if setup.agendas and seat not in viewer.sees else "shown" if agenda else ""
    passed = ("supremacy", seat) in fresh
    return HouseRegions(
        PlayerRegion(f"{where}-player", seat, viewer.name(seat), level, viewer.is_you(seat)),
        ClockRegion(f"{where}-clock", clock),
        StandingRegion(f"{where}-standing", house.markers_left, supremacy, passed),
        HoldingRegion(f"{where}-cohort", "cohort", piles(cohort, within(lit, "cohort"))),
        HoldingRegion(f"{where}-items", "items", face_up + face_down),
        AgendaRegion(f"{where}-agenda", setup.cards, agenda, house.goals),
        InfluenceRegion(f"{where}-influence", house.influence, scored, ("support", seat) in fresh),
    )


def score_region(
    seen: Board, where: str, seat: Seat, to_act: Actor | None, ended: bool
) -> ScoreRegion:
    orange, blue = seen.projected.orange.influence, seen.projected.blue.influence
    own, rivals, house = (
        (orange, blue, seen.orange) if seat == "orange" else (blue, orange, seen.blue)
    )
    projected, ahead = None if ended else own, not ended and own > rivals
    total = house.influence.total
    return ScoreRegion(f"{where}-score", where, seat, total, projected, ahead, seat == to_act)
