"""The options that each effect of a Spoil, Scheme or Item offers, sorted."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeAlias

from hemloch.engine.cards import ITEMS, LEADER, TYPES
from hemloch.engine.events import Skipped
from hemloch.engine.grid import names
from hemloch.engine.mutable import MutableState
from hemloch.engine.seats import SEATS
from hemloch.engine.setup import MARKERS
from hemloch.engine.state import STOCK, Cards, Task

Options: TypeAlias = tuple[str, ...]
OptionsOf: TypeAlias = Callable[[MutableState, Task], Options]


@lru_cache(maxsize=8192)
def each(verb: str, kinds: Cards) -> Options:
    return tuple(sorted({f"{verb} {kind}" for kind in kinds}))


@lru_cache(maxsize=8192)
def each_to(verb: str, kinds: Cards, districts: tuple[str, ...]) -> Options:
    return tuple(sorted({f"{verb} {kind} {place}" for kind in kinds for place in districts}))


def _ids(state: MutableState, where: str) -> tuple[str, ...]:
    return tuple([district.id for district in state.scope(where)])


def _asked(minion: str) -> Cards:
    return TYPES if minion == "any" else (minion,)


def _owner(task: Task) -> int:
    return 1 - task.seat if task.effect.whose == "rival" else task.seat


def _on_side(state: MutableState, owner: int, where: str, leaders: bool) -> list[tuple[str, str]]:
    sides = state.sides
    return sorted(
        {
            (card, district.id)
            for district in state.scope(where)
            for card in sides[2 * district.row + owner]
            if leaders or card != LEADER
        }
    )


def plays(state: MutableState, minions: Cards, where: str) -> Options:
    return each_to("play", state.available(minions), _ids(state, where))


def deploys(state: MutableState, seat: int, where: str) -> Options:
    return each_to("deploy", state.cohorts[seat], _ids(state, where))


def recruits(state: MutableState, minion: str) -> Options:
    return each("recruit", state.available(_asked(minion)))


def _take(state: MutableState, task: Task) -> Options:
    kinds = ITEMS if task.effect.item == "any" else (task.effect.item,)
    return tuple([f"take {kind}" for kind in kinds if state.supply[STOCK[kind]]])


def _withdraw(state: MutableState, task: Task) -> Options:
    cards = _on_side(state, task.seat, task.effect.where, leaders=False)
    return tuple([f"withdraw {card} {district}" for card, district in cards])


def _move(state: MutableState, task: Task) -> Options:
    owner, targets = _owner(task), _ids(state, task.effect.to)
    options: list[str] = []
    for origin in state.scope(task.effect.from_):
        options += _moves(owner, state.sides[2 * origin.row + owner], origin.id, targets)
    return tuple(sorted(options))


@lru_cache(maxsize=8192)
def _moves(owner: int, side: Cards, origin: str, targets: tuple[str, ...]) -> Options:
    return tuple(
        f"move {SEATS[owner]} {card} {origin} {target}"
        for card in set(side) - {LEADER}
        for target in targets
        if target != origin
    )


def _discard(state: MutableState, task: Task) -> Options:
    owner = _owner(task)
    cards = _on_side(state, owner, task.effect.where, task.effect.leaders)
    return tuple([f"discard {SEATS[owner]} {card} {district}" for card, district in cards])


def _shift(state: MutableState, task: Task) -> Options:
    owner = _owner(task)
    return tuple(
        [
            f"shift {district.id} {origin} {target}"
            for district in state.scope(task.effect.where)
            for origin in names(state.markers[2 * district.row + owner])
            for target in names(state.empty_spaces(district))
        ]
    )


def _mark(state: MutableState, task: Task) -> Options:
    """A Marker that cannot be placed becomes a Supporting Marker (R8)."""
    if sum(map(int.bit_count, state.markers[task.seat :: 2])) >= MARKERS:
        state.gain_support(task.seat, "no-markers")
        return ()
    options: Options = ()
    for district in state.scope(task.effect.where):
        options += each(f"mark {district.id}", names(state.empty_spaces(district)))
    if not options:
        state.gain_support(task.seat, "no-space")
    return options


def _support(state: MutableState, task: Task) -> Options:
    state.gain_support(task.seat, "effect")
    return ()


def _or_skipped(offer: OptionsOf) -> OptionsOf:
    def offer_or_report(state: MutableState, task: Task) -> Options:
        options = offer(state, task)
        if not options:
            state.report(Skipped(SEATS[task.seat], task.effect, state.source))
        return options

    return offer_or_report


EFFECTS: Final[dict[str, OptionsOf]] = {
    "take": _or_skipped(_take),
    "ready": _or_skipped(lambda state, task: each("ready", state.face_down[task.seat])),
    "recruit": _or_skipped(lambda state, task: recruits(state, task.effect.minion)),
    "play": _or_skipped(
        lambda state, task: plays(state, _asked(task.effect.minion), task.effect.where)
    ),
    "deploy": _or_skipped(lambda state, task: deploys(state, task.seat, task.effect.where)),
    "withdraw": _or_skipped(_withdraw),
    "move": _or_skipped(_move),
    "discard": _or_skipped(_discard),
    "shift": _or_skipped(_shift),
    "mark": _mark,
    "support": _support,
}
