"""What each step does to the table. The step is known to be one of the options."""

from collections.abc import Callable
from typing import Final

from app.engine.grid import BIT
from app.engine.night import REST, course_of_a_night, tasks_of, use_of_a_spoil
from app.engine.seats import ORANGE, SEAT_INDEX
from app.engine.setup import NightCard
from app.engine.state import Source, Task
from app.engine.table import Table, add, put, remove, without


def _supremacy(table: Table, task: Task, seat: str) -> None:
    table.supremacy = SEAT_INDEX[seat]


def _deal(table: Table, task: Task, _seat: str, minion: str) -> None:
    table.undealt = without(table.undealt, minion)
    table.cohorts = add(table.cohorts, ORANGE, minion)
    if len(table.cohorts[ORANGE]) == len(table.undealt):
        table.cohorts, table.undealt = (table.cohorts[ORANGE], table.undealt), ()


def _agenda(table: Table, task: Task, _seat: str, agenda: str) -> None:
    table.agendas = put(table.agendas, task.seat, agenda)


def _night(table: Table, task: Task, district: str, markers: str) -> None:
    table.nights += (NightCard(district, int(markers)),)
    table.owe(*course_of_a_night(table.supremacy))


def _reveal(table: Table, task: Task, spoil: str) -> None:
    table.spoils = table.revealed = (*table.revealed, spoil)


def _spoil(table: Table, task: Task, spoil: str) -> None:
    table.spoils = without(table.spoils, spoil)
    table.source, table.triggered = Source("spoil", spoil), ()
    table.owe(*use_of_a_spoil(table.setup.spoil[spoil].ability, task.seat))


def _play(table: Table, task: Task, minion: str, place: str) -> None:
    district = table.setup.district[place]
    if task.do == "bribe":
        table.here = district.row
    table.arrive(task.seat, table.obtain(task.seat, minion), district)


def _deploy(table: Table, task: Task, minion: str, place: str) -> None:
    table.cohorts = remove(table.cohorts, task.seat, minion)
    table.arrive(task.seat, minion, table.setup.district[place])


def _recruit(table: Table, task: Task, minion: str) -> None:
    table.cohorts = add(table.cohorts, task.seat, table.obtain(task.seat, minion))


def _withdraw(table: Table, task: Task, minion: str, place: str) -> None:
    table.sides = remove(table.sides, 2 * table.setup.district[place].row + task.seat, minion)
    table.cohorts = add(table.cohorts, task.seat, minion)


def _move(table: Table, task: Task, owner: str, minion: str, origin: str, target: str) -> None:
    seat, district = SEAT_INDEX[owner], table.setup.district
    sides = remove(table.sides, 2 * district[origin].row + seat, minion)
    table.sides = add(sides, 2 * district[target].row + seat, minion)


def _discard(table: Table, task: Task, owner: str, minion: str, place: str) -> None:
    at = 2 * table.setup.district[place].row + SEAT_INDEX[owner]
    table.sides = remove(table.sides, at, minion)
    table.restock(minion)
    if task.do == "cull":
        table.owe(task)


def _take(table: Table, task: Task, item: str) -> None:
    table.restock(item, -1)
    table.face_up = add(table.face_up, task.seat, item)


def _use(table: Table, task: Task, item: str) -> None:
    table.face_up = remove(table.face_up, task.seat, item)
    table.face_down = add(table.face_down, task.seat, item)
    table.source = Source("item", item)
    table.owe(*tasks_of(table.setup.cards.items.of(item), task.seat), REST)


def _ready(table: Table, task: Task, item: str) -> None:
    table.face_down = remove(table.face_down, task.seat, item)
    table.face_up = add(table.face_up, task.seat, item)


def _mark(table: Table, task: Task, place: str, space: str) -> None:
    at = 2 * table.setup.district[place].row + task.seat
    table.markers = put(table.markers, at, table.markers[at] | BIT[space])


def _shift(table: Table, task: Task, place: str, origin: str, target: str) -> None:
    at = 2 * table.setup.district[place].row
    at += not table.markers[at] & BIT[origin]
    table.markers = put(table.markers, at, table.markers[at] ^ BIT[origin] | BIT[target])


def _pass(table: Table, task: Task) -> None:
    """The Special Action is declined (R7)."""


VERBS: Final[dict[str, Callable[..., None]]] = {
    "supremacy": _supremacy,
    "deal": _deal,
    "agenda": _agenda,
    "night": _night,
    "reveal": _reveal,
    "spoil": _spoil,
    "play": _play,
    "deploy": _deploy,
    "recruit": _recruit,
    "withdraw": _withdraw,
    "move": _move,
    "discard": _discard,
    "take": _take,
    "use": _use,
    "ready": _ready,
    "mark": _mark,
    "shift": _shift,
    "pass": _pass,
}
