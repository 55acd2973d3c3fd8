"""A Night: its Spoils, the Schemes that they trigger, and the Special Actions."""

from functools import lru_cache
from typing import Final

from app.engine.cards import LEADER, Effect
from app.engine.effects import Offer, Options, deploys, each, plays, recruits
from app.engine.events import Skipped, SupremacyPassed
from app.engine.seats import NOBODY, SEATS
from app.engine.setup import NIGHTS_IN_A_WEEK, NOWHERE, SPOILS_REVEALED
from app.engine.state import Source, Task
from app.engine.table import Table

BRIBE: Final = Effect("bribe")
REST: Final = Task("rest", NOBODY)
NIGHT: Final = Task("night", NOBODY)


@lru_cache(maxsize=1024)
def tasks_of(effects: tuple[Effect, ...], seat: int) -> tuple[Task, ...]:
    return tuple(Task(effect.do, seat, effect) for effect in effects)


@lru_cache(maxsize=1024)
def use_of_a_spoil(ability: tuple[Effect, ...], seat: int) -> tuple[Task, ...]:
    return (Task("bribe", seat, BRIBE), *tasks_of(ability, seat), REST)


@lru_cache(maxsize=2)
def course_of_a_night(holder: int) -> tuple[Task, ...]:
    turns = (holder, 1 - holder)
    return (
        *[Task("reveal", NOBODY)] * SPOILS_REVEALED,
        *[Task("spoil", seat) for seat in turns * 2],
        *[Task("special", seat) for seat in turns],
        Task("dawn", NOBODY),
    )


def _bribe(table: Table, task: Task) -> Options:
    """The Minion or Leader that a Spoil brings."""
    assert table.source is not None
    spoil = table.setup.spoil[table.source.id]
    options = plays(table, spoil.minions, "anywhere")
    if spoil.leader:
        at = 2 * table.setup.district[spoil.leader].row
        if LEADER not in table.sides[at] and LEADER not in table.sides[at + 1]:
            options = tuple(sorted((*options, f"play leader {spoil.leader}")))
    if not options:
        table.report(Skipped(SEATS[task.seat], BRIBE, table.source))
    return options


def _scheme(table: Table, task: Task) -> Options:
    district = table.setup.districts[task.row]
    table.source, table.here = Source("scheme", district.id), district.row
    table.owe(*tasks_of(district.face.scheme, task.seat))
    return ()


def _rest(table: Table, task: Task) -> Options:
    """A Spoil, Item or Seizure is fully resolved."""
    table.source, table.here, table.triggered = None, NOWHERE, None
    return ()


def _special(table: Table, task: Task) -> Options:
    return (
        *deploys(table, task.seat, "anywhere"),
        "pass",
        *recruits(table, "any"),
        *each("use", table.face_up[task.seat]),
    )


def _dawn(table: Table, task: Task) -> Options:
    """Supremacy passes, but not after a Week's last Night (R3)."""
    table.revealed = table.spoils = ()
    if len(table.nights) % NIGHTS_IN_A_WEEK:
        table.supremacy = 1 - table.supremacy
        table.report(SupremacyPassed(SEATS[table.supremacy]))
        table.owe(NIGHT)
    else:
        table.owe(Task("seizure", NOBODY))
    return ()


STAGES: Final[dict[str, Offer]] = {
    "spoil": lambda table, task: each("spoil", table.spoils),
    "bribe": _bribe,
    "scheme": _scheme,
    "rest": _rest,
    "special": _special,
    "dawn": _dawn,
}
