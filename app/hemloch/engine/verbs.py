"""What each step does to the state. The step is known to be one of the options."""

from collections.abc import Callable
from typing import Final

from hemloch.engine import by_hand
from hemloch.engine.events import CohortDealt
from hemloch.engine.grid import BIT
from hemloch.engine.mutable import MutableState, add, put, remove, without
from hemloch.engine.night import REST, effect_tasks, night_tasks, spoil_tasks
from hemloch.engine.seats import BLUE, ORANGE, SEAT_INDEX
from hemloch.engine.setup import NightCard
from hemloch.engine.state import Source, Task
from hemloch.engine.steps import Step


def _supremacy(state: MutableState, task: Task, step: Step) -> None:
    state.supremacy = SEAT_INDEX[step.seat]


def _deal(state: MutableState, task: Task, step: Step) -> None:
    state.undealt = without(state.undealt, step.minion)
    state.cohorts = add(state.cohorts, ORANGE, step.minion)
    if len(state.cohorts[ORANGE]) == len(state.undealt):
        state.cohorts, state.undealt = (state.cohorts[ORANGE], state.undealt), ()
        state.report(CohortDealt("blue", state.cohorts[BLUE]))


def _agenda(state: MutableState, task: Task, step: Step) -> None:
    state.agendas = put(state.agendas, task.seat_index, step.agenda)


def _night(state: MutableState, task: Task, step: Step) -> None:
    state.nights += (NightCard(step.district, step.markers),)
    state.push_tasks(*night_tasks(state.supremacy))


def _reveal(state: MutableState, task: Task, step: Step) -> None:
    state.spoils = state.revealed = (*state.revealed, step.spoil)


def _spoil(state: MutableState, task: Task, step: Step) -> None:
    state.spoils = without(state.spoils, step.spoil)
    state.source, state.triggered = Source("spoil", step.spoil), ()
    state.push_tasks(*spoil_tasks(state.setup.spoil[step.spoil].ability, task.seat_index))


def _play(state: MutableState, task: Task, step: Step) -> None:
    district = state.setup.district[step.district]
    if task.do == "bribe":
        state.here = district.row
    state.place_card(task.seat_index, state.take_minion(task.seat_index, step.minion), district)


def _deploy(state: MutableState, task: Task, step: Step) -> None:
    state.cohorts = remove(state.cohorts, task.seat_index, step.minion)
    state.place_card(task.seat_index, step.minion, state.setup.district[step.district])


def _recruit(state: MutableState, task: Task, step: Step) -> None:
    minion = state.take_minion(task.seat_index, step.minion)
    state.cohorts = add(state.cohorts, task.seat_index, minion)


def _withdraw(state: MutableState, task: Task, step: Step) -> None:
    at = 2 * state.setup.district[step.district].row + task.seat_index
    state.sides = remove(state.sides, at, step.minion)
    state.cohorts = add(state.cohorts, task.seat_index, step.minion)


def _move(state: MutableState, task: Task, step: Step) -> None:
    seat_index, district = SEAT_INDEX[step.seat], state.setup.district
    sides = remove(state.sides, 2 * district[step.district].row + seat_index, step.minion)
    state.sides = add(sides, 2 * district[step.to_district].row + seat_index, step.minion)


def _discard(state: MutableState, task: Task, step: Step) -> None:
    at = 2 * state.setup.district[step.district].row + SEAT_INDEX[step.seat]
    state.sides = remove(state.sides, at, step.minion)
    state.restock(step.minion)
    if task.do == "cull":
        state.push_tasks(task)


def _take(state: MutableState, task: Task, step: Step) -> None:
    state.restock(step.item, -1)
    state.face_up = add(state.face_up, task.seat_index, step.item)


def _use(state: MutableState, task: Task, step: Step) -> None:
    state.face_up = remove(state.face_up, task.seat_index, step.item)
    state.face_down = add(state.face_down, task.seat_index, step.item)
    state.source = Source("item", step.item)
    state.push_tasks(*effect_tasks(state.setup.cards.items.of(step.item), task.seat_index), REST)


def _ready(state: MutableState, task: Task, step: Step) -> None:
    state.face_down = remove(state.face_down, task.seat_index, step.item)
    state.face_up = add(state.face_up, task.seat_index, step.item)


def _mark(state: MutableState, task: Task, step: Step) -> None:
    at = 2 * state.setup.district[step.district].row + task.seat_index
    state.markers = put(state.markers, at, state.markers[at] | BIT[step.space])


def _shift(state: MutableState, task: Task, step: Step) -> None:
    district = state.setup.district[step.district]
    at = 2 * district.row + state.owner_of(district, step.space)
    state.markers = put(state.markers, at, state.markers[at] ^ BIT[step.space] | BIT[step.to_space])


def _unmark(state: MutableState, task: Task, step: Step) -> None:
    district = state.setup.district[step.district]
    at = 2 * district.row + state.owner_of(district, step.space)
    state.markers = put(state.markers, at, state.markers[at] ^ BIT[step.space])


def _swap(state: MutableState, task: Task, step: Step) -> None:
    own = 2 * state.setup.district[step.district].row + task.seat_index
    sides = remove(remove(state.sides, own, step.minion), own ^ 1, step.to_minion)
    state.sides = add(add(sides, own, step.to_minion), own ^ 1, step.minion)


def _steal(state: MutableState, task: Task, step: Step) -> None:
    left = remove(state.face_up, 1 - task.seat_index, step.item)
    state.face_up = add(left, task.seat_index, step.item)


def _pass(state: MutableState, task: Task, step: Step) -> None:
    """The Special Action is declined (R7), or no more is done by hand."""


VERBS: Final[dict[str, Callable[[MutableState, Task, Step], None]]] = {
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
    "unmark": _unmark,
    "swap": _swap,
    "steal": _steal,
    "hand": by_hand.hand,
    "scheme": by_hand.scheme,
    "done": _pass,
}
