"""The regions of a seat: its House, and its score."""

from functools import lru_cache

from hemloch.engine import Influence, Seat, Setup, rival_of
from hemloch.engine.cards import Agenda, CardSet
from hemloch.engine.view import Board, GoalView, HouseView
from hemloch.views.clocks import ClockFace
from hemloch.views.table.highlights import Pile, piles, within
from hemloch.views.table.places import Place
from hemloch.views.table.regions import Region
from hemloch.wording.viewer import Viewer


class HouseRegion(Region, frozen=True):
    """Its id is `near` or `far`. `fresh` may name `support` and `supremacy`."""

    cards: CardSet
    seat: Seat
    name: str
    level: str
    you: bool
    to_act: bool
    supremacy: bool
    markers_left: int
    cohort: tuple[Pile, ...]
    items: tuple[Pile, ...]
    agenda: Agenda | None
    agenda_hidden: bool
    goals: tuple[GoalView, ...]
    influence: Influence
    fresh: tuple[str, ...]
    clock: ClockFace | None


class ScoreRegion(Region, frozen=True):
    """`projected` is the total if the Week ended now, or None once its Seizures are over."""

    where: str
    seat: Seat
    total: int
    projected: int | None
    ahead: bool


# Cached because most picks change neither House.
@lru_cache(maxsize=512)
def house_region(
    setup: Setup,
    viewer: Viewer,
    seat: Seat,
    house: HouseView,
    supremacy: bool,
    to_act: bool,
    fresh: frozenset[Place],
    clock: ClockFace | None,
) -> HouseRegion:
    """`fresh` has the places of this House that just changed."""
    cohort = ("",) * house.cohort_size if house.cohort is None else house.cohort
    lit = tuple([(place, " fresh", None) for place in sorted(fresh)])
    return HouseRegion(
        id="near" if seat == viewer.near else "far",
        cards=setup.cards,
        seat=seat,
        name=viewer.name(seat),
        level=viewer.level if seat == "blue" else "",
        you=viewer.is_you(seat),
        to_act=to_act,
        supremacy=supremacy,
        markers_left=house.markers_left,
        cohort=piles(cohort, within(lit, "cohort")),
        items=piles(house.face_up, within(lit, "item"))
        + piles(house.face_down, within(lit, "used"), "spent"),
        agenda=setup.agenda[house.agenda] if house.agenda else None,
        agenda_hidden=setup.agendas and seat not in viewer.sees,
        goals=house.goals,
        influence=house.influence,
        fresh=tuple([it for it in ("support", "supremacy") if (it, seat) in fresh]),
        clock=clock,
    )


def score_region(seen: Board, where: str, seat: Seat, total: int, settled: bool) -> ScoreRegion:
    own, rivals = seen.projected[seat].influence, seen.projected[rival_of(seat)].influence
    return ScoreRegion(f"score-{where}", where, seat, total, None if settled else own, own > rivals)
