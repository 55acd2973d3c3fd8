"""The options that each effect of a Spoil, Scheme or Item offers, sorted."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeAlias

from app.engine.cards import ITEMS, LEADER, TYPES
from app.engine.events import Skipped
from app.engine.grid import names
from app.engine.seats import SEATS
from app.engine.setup import MARKERS
from app.engine.state import STOCK, Cards, Task
from app.engine.table import Table

Options: TypeAlias = tuple[str, ...]
Offer: TypeAlias = Callable[[Table, Task], Options]


@lru_cache(maxsize=8192)
def each(verb: str, kinds: Cards) -> Options:
    return tuple(sorted({f"{verb} {kind}" for kind in kinds}))


@lru_cache(maxsize=8192)
def each_to(verb: str, kinds: Cards, districts: tuple[str, ...]) -> Options:
    return tuple(sorted({f"{verb} {kind} {place}" for kind in kinds for place in districts}))


def _ids(table: Table, where: str) -> tuple[str, ...]:
    return tuple([district.id for district in table.scope(where)])


def _asked(minion: str) -> Cards:
    return TYPES if minion == "any" else (minion,)


def _owner(task: Task) -> int:
    return 1 - task.seat if task.effect.whose == "rival" else task.seat


def _on_side(table: Table, owner: int, where: str, leaders: bool) -> list[tuple[str, str]]:
    sides = table.sides
    return sorted(
        {
            (card, district.id)
            for district in table.scope(where)
            for card in sides[2 * district.row + owner]
            if leaders or card != LEADER
        }
    )


def plays(table: Table, minions: Cards, where: str) -> Options:
    return each_to("play", table.available(minions), _ids(table, where))


def deploys(table: Table, seat: int, where: str) -> Options:
    return each_to("deploy", table.cohorts[seat], _ids(table, where))


def recruits(table: Table, minion: str) -> Options:
    return each("recruit", table.available(_asked(minion)))


def _take(table: Table, task: Task) -> Options:
    kinds = ITEMS if task.effect.item == "any" else (task.effect.item,)
    return tuple([f"take {kind}" for kind in kinds if table.supply[STOCK[kind]]])


def _withdraw(table: Table, task: Task) -> Options:
    cards = _on_side(table, task.seat, task.effect.where, leaders=False)
    return tuple([f"withdraw {card} {district}" for card, district in cards])


def _move(table: Table, task: Task) -> Options:
    owner, targets = _owner(task), _ids(table, task.effect.to)
    options: list[str] = []
    for origin in table.scope(task.effect.from_):
        options += _moves(owner, table.sides[2 * origin.row + owner], origin.id, targets)
    return tuple(sorted(options))


@lru_cache(maxsize=8192)
def _moves(owner: int, side: Cards, origin: str, targets: tuple[str, ...]) -> Options:
    return tuple(
        f"move {SEATS[owner]} {card} {origin} {target}"
        for card in set(side) - {LEADER}
        for target in targets
        if target != origin
    )


def _discard(table: Table, task: Task) -> Options:
    owner = _owner(task)
    cards = _on_side(table, owner, task.effect.where, task.effect.leaders)
    return tuple([f"discard {SEATS[owner]} {card} {district}" for card, district in cards])


def _shift(table: Table, task: Task) -> Options:
    owner = _owner(task)
    return tuple(
        [
            f"shift {district.id} {origin} {target}"
            for district in table.scope(task.effect.where)
            for origin in names(table.markers[2 * district.row + owner])
            for target in names(table.empty_spaces(district))
        ]
    )


def _mark(table: Table, task: Task) -> Options:
    """A Marker that cannot be placed becomes a Supporting Marker (R8)."""
    if sum(map(int.bit_count, table.markers[task.seat :: 2])) >= MARKERS:
        table.gain_support(task.seat, "no-markers")
        return ()
    options: Options = ()
    for district in table.scope(task.effect.where):
        options += each(f"mark {district.id}", names(table.empty_spaces(district)))
    if not options:
        table.gain_support(task.seat, "no-space")
    return options


def _support(table: Table, task: Task) -> Options:
    table.gain_support(task.seat, "effect")
    return ()


def _or_skipped(offer: Offer) -> Offer:
    def offer_or_report(table: Table, task: Task) -> Options:
        options = offer(table, task)
        if not options:
            table.report(Skipped(SEATS[task.seat], task.effect, table.source))
        return options

    return offer_or_report


EFFECTS: Final[dict[str, Offer]] = {
    "take": _or_skipped(_take),
    "ready": _or_skipped(lambda table, task: each("ready", table.face_down[task.seat])),
    "recruit": _or_skipped(lambda table, task: recruits(table, task.effect.minion)),
    "play": _or_skipped(
        lambda table, task: plays(table, _asked(task.effect.minion), task.effect.where)
    ),
    "deploy": _or_skipped(lambda table, task: deploys(table, task.seat, task.effect.where)),
    "withdraw": _or_skipped(_withdraw),
    "move": _or_skipped(_move),
    "discard": _or_skipped(_discard),
    "shift": _or_skipped(_shift),
    "mark": _mark,
    "support": _support,
}
