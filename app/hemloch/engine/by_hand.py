"""A card that the player carries out by hand: the free steps, and what each does."""

from collections.abc import Iterator
from itertools import permutations
from typing import Final, TypeAlias

from msgspec.structs import replace

from hemloch.engine.cards import ITEMS, LEADER, MINIONS, Effect
from hemloch.engine.effects import Options
from hemloch.engine.grid import BIT, names
from hemloch.engine.mutable import MutableState, add, put, remove
from hemloch.engine.seats import SEAT_INDEX, SEATS
from hemloch.engine.setup import MARKERS, SUPPORTING_MARKERS
from hemloch.engine.state import STOCK, Task
from hemloch.engine.steps import Spot, Step

FREE_STEPS: Final = 12
UNSEEN: Final = "unseen"
"""A card of the rival's Cohort, which chance then draws."""

Way: TypeAlias = tuple[str, Spot, Spot]

_SUPPLY: Final = Spot()
_HOUSES: Final = tuple(map(Spot, SEATS))


def steps_left(task: Task) -> int:
    return FREE_STEPS - task.taken


def options(state: MutableState, task: Task) -> Options:
    if not steps_left(task):
        return ("done",)
    ways = [*_cards(state, task.seat), *_items(state), *_markers(state), *_support(state)]
    ways.append(("supremacy", _HOUSES[state.supremacy], _HOUSES[1 - state.supremacy]))
    moves = [f"hand {thing} {origin} {target}" for thing, origin, target in ways]
    return tuple(sorted(["done", *moves, *_schemes(state)]))


def _cards(state: MutableState, seat: int) -> Iterator[Way]:
    sides = {
        Spot(SEATS[owner], district.id): state.sides[2 * district.row + owner]
        for district in state.setup.districts
        for owner in (0, 1)
    }
    piles = sides | {
        _SUPPLY: (*(kind for kind in MINIONS if state.supply[STOCK[kind]]), LEADER),
        _HOUSES[seat]: state.cohorts[seat],
        _HOUSES[1 - seat]: (UNSEEN,) if state.cohorts[1 - seat] else (),
    }
    led = {side.district for side, cards in sides.items() if LEADER in cards}
    for origin, target in permutations(piles, 2):
        # A Leader never joins a Cohort, and a District holds one at most.
        bars_leaders = target in _HOUSES or target.district in led - {origin.district}
        for kind in set(piles[origin]):
            if not (kind == LEADER and bars_leaders):
                yield kind, origin, target


def _items(state: MutableState) -> Iterator[Way]:
    piles = {_SUPPLY: tuple(kind for kind in ITEMS if state.supply[STOCK[kind]])}
    for index, seat in enumerate(SEATS):
        piles |= {Spot(seat): state.face_up[index], Spot(seat, used=True): state.face_down[index]}
    for origin, target in permutations(piles, 2):
        yield from ((kind, origin, target) for kind in set(piles[origin]))


def _markers(state: MutableState) -> Iterator[Way]:
    for owner, house in enumerate(_HOUSES):
        spare = sum(map(int.bit_count, state.markers[owner::2])) < MARKERS
        for district in state.setup.districts:
            empty = [Spot("", district.id, it) for it in names(state.empty_spaces(district))]
            yield from (("marker", house, target) for target in empty if spare)
            for space in names(state.markers[2 * district.row + owner]):
                origin = Spot("", district.id, space)
                yield from (("marker", origin, target) for target in (house, *empty))


def _support(state: MutableState) -> Iterator[Way]:
    counts = {_SUPPLY: SUPPORTING_MARKERS - sum(state.support)}
    counts |= zip(_HOUSES, state.support, strict=True)
    return (("support", origin, to) for origin, to in permutations(counts, 2) if counts[origin])


def _schemes(state: MutableState) -> list[str]:
    """Each once at most. Under an Item a Scheme sets off no other, so that every turn ends."""
    if state.triggered is None and state.source and state.source.kind == "scheme":
        return []
    spent = state.triggered or [task.row for task in state.pending if task.do == "scheme"]
    return [f"scheme {it.id}" for it in state.setup.districts if it.row not in spent]


def hand(state: MutableState, task: Task, step: Step) -> None:
    """Chance takes this step too, to say which card was the unseen one."""
    if task.do != UNSEEN:
        state.owe(replace(task, taken=task.taken + 1))
    if step.thing == UNSEEN:
        state.owe(Task(UNSEEN, 1 - task.seat, Effect(UNSEEN, to=str(step.target))))
    elif step.thing == "supremacy":
        state.supremacy = SEAT_INDEX[step.target.seat]
    elif step.thing == "marker":
        _move_marker(state, step.origin, step.target)
    else:
        _count(state, step.thing, step.origin, -1)
        _count(state, step.thing, step.target, +1)


def scheme(state: MutableState, task: Task, step: Step) -> None:
    state.owe(replace(task, taken=task.taken + 1))
    state.trigger(task.seat, state.setup.district[step.district])


def _move_marker(state: MutableState, origin: Spot, target: Spot) -> None:
    district = state.setup.district[origin.district or target.district]
    owner = SEAT_INDEX[origin.seat] if origin.seat else state.owner_of(district, origin.space)
    at, spaces = 2 * district.row + owner, [BIT[it.space] for it in (origin, target) if it.space]
    state.markers = put(state.markers, at, state.markers[at] ^ sum(spaces))


def _count(state: MutableState, kind: str, spot: Spot, more: int) -> None:
    """One more or one fewer of the kind there."""
    change, seat = add if more > 0 else remove, SEAT_INDEX.get(spot.seat, 0)
    if kind == "support":
        if spot.seat:
            state.support = put(state.support, seat, state.support[seat] + more)
    elif not spot.seat:
        state.restock(kind, more)
    elif spot.district:
        state.sides = change(state.sides, 2 * state.setup.district[spot.district].row + seat, kind)
    elif spot.used:
        state.face_down = change(state.face_down, seat, kind)
    elif kind in ITEMS:
        state.face_up = change(state.face_up, seat, kind)
    else:
        state.cohorts = change(state.cohorts, seat, kind)
