"""The end of a Week: Seizures, then clearing the table."""

from functools import lru_cache
from typing import Final

from app.engine.cards import LEADER, MASQUED, SERVITOR, Effect
from app.engine.effects import Offer, Options, each_to
from app.engine.events import Seized, WeekEnded
from app.engine.night import NIGHT, REST
from app.engine.seats import BLUE, NOBODY, ORANGE, SEATS
from app.engine.setup import KEPT_AFTER_A_WEEK, NIGHTS, NIGHTS_IN_A_WEEK, District
from app.engine.state import Cards, Source, Task
from app.engine.table import Table, remove

MARK_HERE: Final = Effect("mark", where="here")


def worth(card: str, district: District) -> int:
    if card == LEADER:
        return 3
    return 2 if card in (MASQUED, district.home) else 1


@lru_cache(maxsize=8192)
def strength(side: Cards, district: District) -> int:
    return sum(worth(card, district) for card in side)


def seizers(orange: int, blue: int, holder: int) -> tuple[int, ...]:
    """Who places Markers, in order: the stronger seat, or both on a tie (R9)."""
    if orange == blue:
        return (holder, 1 - holder)
    return (ORANGE,) if orange > blue else (BLUE,)


def _seizure(table: Table, task: Task) -> Options:
    seizures = [
        Task("seize", NOBODY, row=table.setup.district[night.district].row, markers=night.markers)
        for night in table.nights[-NIGHTS_IN_A_WEEK:]
    ]
    table.owe(*seizures, REST, Task("clear", NOBODY))
    return ()


def _seize(table: Table, task: Task) -> Options:
    district = table.setup.districts[task.row]
    sides = table.sides[2 * task.row], table.sides[2 * task.row + 1]
    strengths = strength(sides[ORANGE], district), strength(sides[BLUE], district)
    winners = seizers(*strengths, table.supremacy)
    leaders = [seat for seat in (ORANGE, BLUE) if LEADER in sides[seat]]
    table.source, table.here = Source("seizure", district.id), district.row
    table.owe(
        *[Task("mark", seat, MARK_HERE) for seat in winners for _ in range(task.markers)],
        *[Task("reward-leader", seat, row=district.row) for seat in leaders],
    )
    leader = SEATS[leaders[0]] if leaders else None
    names = tuple(SEATS[seat] for seat in winners)
    table.report(Seized(district.id, task.markers, sides, strengths, names, leader))
    return ()


def _reward_leader(table: Table, task: Task) -> Options:
    table.source = Source("leader", table.setup.districts[task.row].id)
    table.owe(Task("mark", task.seat, MARK_HERE))
    return ()


def _clear(table: Table, task: Task) -> Options:
    """Used Items and Leaders go back; after Week 1 each side is cut down (R11)."""
    items = tuple((SEATS[seat], item) for seat in (ORANGE, BLUE) for item in table.face_down[seat])
    for _, item in items:
        table.restock(item)
    table.face_down = ((), ())
    leaders = []
    for at, side in enumerate(table.sides):
        if LEADER in side:
            table.sides = remove(table.sides, at, LEADER)
            leaders.append((SEATS[at % 2], table.setup.districts[at // 2].id))
    table.report(WeekEnded(len(table.nights) // NIGHTS_IN_A_WEEK, tuple(leaders), items))
    if len(table.nights) < NIGHTS:
        turns = (table.supremacy, 1 - table.supremacy)
        culls = [Task("cull", seat, row=d.row) for seat in turns for d in table.setup.districts]
        table.owe(*culls, REST, NIGHT)
    return ()


def _cull(table: Table, task: Task) -> Options:
    counted = tuple(card for card in table.sides[2 * task.row + task.seat] if card != SERVITOR)
    if len(counted) <= KEPT_AFTER_A_WEEK:
        return ()
    district = table.setup.districts[task.row]
    table.source, table.here = Source("week", district.id), district.row
    return each_to(f"discard {SEATS[task.seat]}", counted, (district.id,))


STAGES: Final[dict[str, Offer]] = {
    "seizure": _seizure,
    "seize": _seize,
    "reward-leader": _reward_leader,
    "clear": _clear,
    "cull": _cull,
}
