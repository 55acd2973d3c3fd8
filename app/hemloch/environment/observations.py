"""What a seat may see, as numbers. Each pair has the observer first, and then its rival."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import prod
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hemloch.engine import SEATS, Seat, Setup, State, rival_of
from hemloch.engine.cards import ITEMS, MINIONS, SUPPLY_KINDS
from hemloch.engine.grid import space_names
from hemloch.engine.lookahead import remaining_tasks
from hemloch.engine.state import Task
from hemloch.engine.view import Asking, Board, board
from hemloch.environment.actions import CARDS, SPACES

Vector: TypeAlias = NDArray[np.float32]
Parts: TypeAlias = dict[str, Vector]

EFFECTS: Final = (
    "take", "ready", "recruit", "play", "deploy", "withdraw", "move", "discard", "mark", "shift",
    "unmark", "swap", "steal", "support",
)  # fmt: skip
DECISIONS: Final = (*EFFECTS[:-1], "spoil", "bribe", "special", "cull")
SOURCES: Final = ("spoil", "scheme", "item", "seizure", "leader", "week")
_SPACE_INDEX: Final = {space: index for index, space in enumerate(SPACES)}

# Each part's shape, and a number that it exceeds with no card set.
LAYOUT: Final[dict[str, tuple[tuple[int, ...], int]]] = {
    "to_act": ((2,), 1),
    "supremacy": ((2,), 1),
    "week": ((2,), 1),
    "night": ((4,), 1),
    "nights": ((4, 4), 6),
    "nights_to_come": ((4, 2), 6),
    "spoils": ((10,), 1),
    "supply": ((9,), 50),
    "spaces": ((4, 25), 1),
    "markers": ((2, 4, 25), 1),
    "cards": ((2, 4, 7), 50),
    "strength": ((2, 4), 403),
    "cohort": ((6,), 50),
    "cohort_size": ((2,), 300),
    "face_up": ((2, 3), 50),
    "face_down": ((2, 3), 50),
    "markers_left": ((2,), 12),
    "support": ((2,), 24),
    "influence": ((2,), 697),
    "projected": ((2,), 697),
    "agenda": ((4,), 1),
    "goals": ((2,), 1),
    "decision": ((len(DECISIONS),), 1),
    "source": ((len(SOURCES),), 1),
    "source_spoil": ((10,), 1),
    "source_item": ((3,), 1),
    "here": ((4,), 1),
    "queued_effects": ((2, len(EFFECTS)), 7),
    "queued_schemes": ((4,), 1),
    "triggered": ((4,), 1),
    "queued_seizures": ((4,), 12),
}
_SIZES: Final = [prod(shape) for shape, _ in LAYOUT.values()]
_SLICES: Final = [
    slice(end - size, end) for size, end in zip(_SIZES, accumulate(_SIZES), strict=True)
]
HIGHEST: Final = np.repeat([most for _, most in LAYOUT.values()], _SIZES).astype(np.float32)


def parts_of(vector: Vector) -> Parts:
    """Each part by its name and in its shape, sharing the vector's memory."""
    return {
        name: vector[span].reshape(shape)
        for (name, (shape, _)), span in zip(LAYOUT.items(), _SLICES, strict=True)
    }


def observation(state: State, seat: Seat) -> Vector:
    """The seat's view, and the rest of the move under way, which follows from public steps."""
    vector = np.zeros_like(HIGHEST)
    parts, setup, seats = parts_of(vector), state.setup, (seat, rival_of(seat))
    seen = board(state, [seat])
    _time(parts, seen, setup, seats)
    _city(parts, seen, setup, seats)
    _houses(parts, seen, setup, seats)
    if seen.asking:
        parts["to_act"][seats.index(state.seat_to_act)] = 1
        _asking(parts, seen.asking, setup)
        _queue(parts, remaining_tasks(state), seats)
        parts["triggered"][list(state.triggered or ())] = 1
    return vector


def _count(part: Vector, kinds: Sequence[str], things: Iterable[str]) -> None:
    for thing in things:
        part[kinds.index(thing)] += 1


def _time(parts: Parts, seen: Board, setup: Setup, seats: Sequence[Seat]) -> None:
    parts["supremacy"][seats.index(seen.supremacy)] = 1
    parts["week"][seen.week - 1] = parts["night"][seen.night - 1] = 1
    for index, night in enumerate(seen.nights):
        parts["nights"][index, setup.district[night.district].row] = night.markers
    for night in sorted(seen.nights_to_come, key=lambda it: -it.markers):
        pair = parts["nights_to_come"][setup.district[night.district].row]
        pair[1 if pair[0] else 0] = night.markers
    _count(parts["spoils"], list(setup.spoil), seen.spoils)


def _city(parts: Parts, seen: Board, setup: Setup, seats: Sequence[Seat]) -> None:
    parts["supply"][:] = [seen.supply[kind] for kind in SUPPLY_KINDS]
    for row, district in enumerate(seen.districts):
        spaces = space_names(setup.districts[row].spaces)
        parts["spaces"][row, [_SPACE_INDEX[space] for space in spaces]] = 1
        for whose, seat in enumerate(seats):
            side = district.sides[seat]
            for space in side.markers:
                parts["markers"][whose, row, _SPACE_INDEX[space]] = 1
            _count(parts["cards"][whose, row], CARDS, side.cards)
            parts["strength"][whose, row] = side.strength


def _houses(parts: Parts, seen: Board, setup: Setup, seats: Sequence[Seat]) -> None:
    for whose, seat in enumerate(seats):
        house = seen.houses[seat]
        parts["cohort_size"][whose] = house.cohort_size
        _count(parts["face_up"][whose], ITEMS, house.face_up)
        _count(parts["face_down"][whose], ITEMS, house.face_down)
        parts["markers_left"][whose] = house.markers_left
        parts["support"][whose] = house.influence.support
        parts["influence"][whose] = house.influence.total
        parts["projected"][whose] = seen.projected[seat].influence
    own = seen.houses[seats[0]]
    _count(parts["cohort"], MINIONS, own.cohort or ())
    if own.agenda:
        _count(parts["agenda"], list(setup.agenda), [own.agenda])
        parts["goals"][:] = [min(goal.have / goal.need, 1) for goal in own.goals]


def _asking(parts: Parts, asking: Asking, setup: Setup) -> None:
    _count(parts["decision"], DECISIONS, [asking.do])
    if source := asking.source:
        _count(parts["source"], SOURCES, [source.kind])
        if source.kind == "spoil":
            _count(parts["source_spoil"], list(setup.spoil), [source.id])
        elif source.kind == "item":
            _count(parts["source_item"], ITEMS, [source.id])
    if asking.here:
        parts["here"][setup.district[asking.here].row] = 1


def _queue(parts: Parts, tasks: Iterable[Task], seats: Sequence[Seat]) -> None:
    for task in tasks:
        if task.do == "scheme":
            parts["queued_schemes"][task.row] = 1
        elif task.do == "seize":
            parts["queued_seizures"][task.row] += task.markers
        elif (do := "mark" if task.do == "reward-leader" else task.do) in EFFECTS:
            _count(parts["queued_effects"][seats.index(SEATS[task.seat_index])], EFFECTS, [do])
