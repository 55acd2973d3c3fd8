"""The loop that drives a match: take a step, then run on to the next real decision."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from app.engine import night, seizure
from app.engine.cards import DEALT, SUPPLY_KINDS
from app.engine.chance import DRAWS
from app.engine.effects import EFFECTS
from app.engine.events import Event, Taken
from app.engine.refusals import IllegalStep, explain
from app.engine.seats import BLUE, NOBODY, ORANGE, SEATS
from app.engine.setup import NOWHERE, Setup
from app.engine.state import Decision, State, Task
from app.engine.steps import VERBS
from app.engine.table import Table

_OFFERS: Final = EFFECTS | night.STAGES | seizure.STAGES
_OVER: Final = Decision(None, ())


def start(setup: Setup) -> State:
    """The table before any step: chance is to draw Supremacy."""
    undealt = tuple(sorted(DEALT * 2))
    agendas = [Task("agenda", seat) for seat in (ORANGE, BLUE) if setup.agendas]
    table = Table(
        State(
            setup=setup,
            decision=_OVER,
            pending=(Task("supremacy", NOBODY), *[Task("deal", ORANGE)] * 4, *agendas, night.NIGHT),
            source=None,
            here=NOWHERE,
            triggered=None,
            supremacy=NOBODY,
            nights=(),
            revealed=(),
            spoils=(),
            supply=tuple(setup.cards.supply.of(k) - undealt.count(k) for k in SUPPLY_KINDS),
            undealt=undealt,
            sides=((),) * 8,
            markers=(0,) * 8,
            cohorts=((), ()),
            face_up=((), ()),
            face_down=((), ()),
            support=(0, 0),
            agendas=("", ""),
        )
    )
    settle(table)
    return table.freeze()


def options(state: State) -> Decision:
    return state.decision


def apply(state: State, step: str, events: list[Event] | None = None) -> State:
    """The state after `step` and whatever it forces. What happened is added to `events`."""
    if step not in state.decision.options:
        raise IllegalStep(step, explain(state, step))
    table = Table(state, events)
    take(table, step)
    return table.freeze()


def take(table: Table, step: str) -> None:
    """`apply` in place and unchecked, for a search that plays on without keeping states."""
    _carry_out(table, step, forced=False)
    settle(table)


def settle(table: Table) -> None:
    """Work through the queue until a task has two or more options; it stays at the head."""
    while pending := table.pending:
        task = pending[0]
        if offer := _OFFERS.get(task.do):
            table.pending = pending[1:]
            offered = offer(table, task)
            if not offered:
                continue
            table.pending = pending
            table.decision = Decision(SEATS[task.seat], offered)
        else:
            table.decision = DRAWS[task.do](table, task)
        if len(table.decision.options) > 1:
            return
        _carry_out(table, table.decision.options[0], forced=True)
    table.decision = _OVER


def _carry_out(table: Table, step: str, forced: bool) -> None:
    task, table.pending = table.pending[0], table.pending[1:]
    if table.events is not None:
        table.events.append(Taken(table.decision.actor or "", step, forced, table.source))
    verb, words = _read(step)
    verb(table, task, *words)


@lru_cache(maxsize=8192)
def _read(step: str) -> tuple[Callable[..., None], tuple[str, ...]]:
    verb, *words = step.split(" ")
    return VERBS[verb], tuple(words)
