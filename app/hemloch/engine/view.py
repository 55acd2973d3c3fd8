"""What one viewer may see, built from an allow-list (R17).

`sees` names the seats whose Cohort and Agenda the viewer may look at.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine.cards import LEADER, SUPPLY_KINDS, Effect
from hemloch.engine.chance import nights_to_come
from hemloch.engine.grid import space_names
from hemloch.engine.influence import Influence, goal_progress, influence
from hemloch.engine.projection import Projection, projected
from hemloch.engine.seats import BLUE, NOBODY, ORANGE, SEATS, BySeat, Seat
from hemloch.engine.seizure import seizers, strength
from hemloch.engine.setup import MARKERS, NOWHERE, SUPPORTING_MARKERS, District, NightCard
from hemloch.engine.state import Cards, Source, State
from hemloch.engine.steps import parse

# Supremacy, four cards dealt and two Agendas: no later step is secret.
SETUP_STEPS: Final = 7


class SideView(Struct, frozen=True, gc=False):
    cards: Cards
    strength: int
    markers: tuple[str, ...]


class DistrictView(Struct, frozen=True, gc=False, cache_hash=True):
    """`seizers` would place Markers now, in that order; `at_stake` adds up this Week's cards."""

    id: str
    back: bool
    orange: SideView
    blue: SideView
    seizers: tuple[Seat, ...]
    leader: Seat | None
    at_stake: int

    @property
    def sides(self) -> BySeat[SideView]:
        return BySeat(self.orange, self.blue)


class GoalView(Struct, frozen=True, gc=False):
    have: int
    need: int


class HouseView(Struct, frozen=True, gc=False):
    """One seat's holdings. If hidden, `cohort` and `agenda` are null and no Agenda is scored."""

    cohort_size: int
    cohort: Cards | None
    agenda: str | None
    goals: tuple[GoalView, ...]
    face_up: Cards
    face_down: Cards
    markers_left: int
    influence: Influence


class Asking(Struct, frozen=True, gc=False):
    """The decision at hand: an effect's `do`, or `spoil`, `bribe`, `special` or `cull`."""

    do: str
    effect: Effect | None
    source: Source | None
    here: str | None


class Board(Struct, frozen=True, gc=False):
    """`night` counts within the Week; `spoils` are those of `revealed` not yet used."""

    week: int
    night: int
    supremacy: Seat | None
    nights: tuple[NightCard, ...]
    nights_to_come: tuple[NightCard, ...]
    revealed: tuple[str, ...]
    spoils: tuple[str, ...]
    supply: dict[str, int]
    support_left: int
    districts: tuple[DistrictView, ...]
    orange: HouseView
    blue: HouseView
    asking: Asking | None
    projected: BySeat[Projection]

    @property
    def houses(self) -> BySeat[HouseView]:
        return BySeat(self.orange, self.blue)


def board(state: State, sees: Collection[Seat]) -> Board:
    return with_secrets(public_board(state), state, sees)


def public_board(state: State) -> Board:
    nights, setup, sides, markers = state.weeks_nights, state.setup, state.sides, state.markers
    stakes = _stakes(setup.districts, nights)
    districts = [
        _district(district, sides[at : at + 2], markers[at : at + 2], state.supremacy, stake)
        for at, district, stake in zip((0, 2, 4, 6), setup.districts, stakes, strict=True)
    ]
    return Board(
        week=state.week,
        night=len(nights),
        supremacy=None if state.supremacy == NOBODY else SEATS[state.supremacy],
        nights=nights,
        nights_to_come=_to_come(setup.nights, state.nights),
        revealed=state.revealed,
        spoils=state.spoils,
        supply=dict(zip(SUPPLY_KINDS, state.supply, strict=True)),
        support_left=SUPPORTING_MARKERS - sum(state.support),
        districts=tuple(districts),
        orange=_public_house(state, ORANGE),
        blue=_public_house(state, BLUE),
        asking=_asking(state),
        projected=projected(state, ()),
    )


def with_secrets(public: Board, state: State, sees: Collection[Seat]) -> Board:
    """Add the named seats' secrets to the state's public board."""
    if "orange" in sees:
        public = replace(public, orange=_own_house(public.orange, state, ORANGE))
    if "blue" in sees:
        public = replace(public, blue=_own_house(public.blue, state, BLUE))
    if sees and any(state.agendas):
        public = replace(public, projected=projected(state, sees))
    return public


def visible_step(text: str, sees: Collection[Seat]) -> str:
    step = parse(text)
    secret = step.verb in ("deal", "agenda") and step.seat not in sees
    return f"{step.verb} {step.seat}" if secret else text


def visible_steps(steps: tuple[str, ...], sees: Collection[Seat]) -> tuple[str, ...]:
    return _visible_setup(steps[:SETUP_STEPS], tuple(sees)) + steps[SETUP_STEPS:]


@lru_cache(maxsize=2048)
def _visible_setup(steps: tuple[str, ...], sees: tuple[Seat, ...]) -> tuple[str, ...]:
    return tuple(visible_step(step, sees) for step in steps)


@lru_cache(maxsize=2048)
def _to_come(deck: tuple[NightCard, ...], seen: tuple[NightCard, ...]) -> tuple[NightCard, ...]:
    return tuple(nights_to_come(deck, seen))


@lru_cache(maxsize=2048)
def _stakes(districts: tuple[District, ...], nights: tuple[NightCard, ...]) -> tuple[int, ...]:
    return tuple(sum(it.markers for it in nights if it.district == each.id) for each in districts)


# Cached because a move seldom changes more than two Districts.
@lru_cache(maxsize=2048)
def _district(
    district: District,
    sides: tuple[Cards, ...],
    markers: tuple[int, ...],
    supremacy: int,
    stake: int,
) -> DistrictView:
    orange, blue = [
        SideView(side, strength(side, district), space_names(placed))
        for side, placed in zip(sides, markers, strict=True)
    ]
    winners = seizers(orange.strength, blue.strength, max(supremacy, ORANGE))
    leader: Seat | None
    leader = "orange" if LEADER in orange.cards else "blue" if LEADER in blue.cards else None
    seats = tuple([SEATS[seat_index] for seat_index in winners])
    return DistrictView(district.id, district.back, orange, blue, seats, leader, stake)


def _public_house(state: State, seat_index: int) -> HouseView:
    return HouseView(
        cohort_size=len(state.cohorts[seat_index]),
        cohort=None,
        agenda=None,
        goals=(),
        face_up=state.face_up[seat_index],
        face_down=state.face_down[seat_index],
        markers_left=MARKERS - state.placed(seat_index),
        influence=influence(state, seat_index, with_agenda=False),
    )


def _own_house(public: HouseView, state: State, seat_index: int) -> HouseView:
    house = replace(public, cohort=state.cohorts[seat_index])
    if agenda := state.agendas[seat_index]:
        goals = state.setup.agenda[agenda].goals
        shown = tuple([GoalView(*goal_progress(state, seat_index, goal)) for goal in goals])
        house = replace(house, agenda=agenda, goals=shown, influence=influence(state, seat_index))
    return house


def _asking(state: State) -> Asking | None:
    if state.decision.actor not in SEATS:
        return None
    task = state.task
    here = None if state.here == NOWHERE else state.setup.districts[state.here].id
    effect = task.effect if task.effect.do not in ("", "bribe") else None
    return Asking(task.do, effect, state.source, here)
