"""Chance's decisions: each card left is as likely as any other."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final

from app.engine.seats import CHANCE, SEATS
from app.engine.setup import NightCard
from app.engine.state import Decision, Task
from app.engine.table import Table


@lru_cache(maxsize=4096)
def _among(verb: str, cards: tuple[str, ...]) -> Decision:
    counts = sorted(Counter(cards).items())
    return Decision(
        CHANCE, tuple(f"{verb} {card}" for card, _ in counts), tuple(n for _, n in counts)
    )


def nights_to_come(deck: Iterable[NightCard], seen: Iterable[NightCard]) -> list[NightCard]:
    left = list(deck)
    for night in seen:
        left.remove(night)
    return left


def _agenda(table: Table, task: Task) -> Decision:
    left = tuple([agenda for agenda in table.setup.agenda if agenda not in table.agendas])
    return _among(f"agenda {SEATS[task.seat]}", left)


def _night(table: Table, task: Task) -> Decision:
    left = nights_to_come(table.setup.nights, table.nights)
    return _among("night", tuple([f"{night.district} {night.markers}" for night in left]))


def _reveal(table: Table, task: Task) -> Decision:
    revealed = table.revealed
    return _among("reveal", tuple([spoil for spoil in table.setup.spoil if spoil not in revealed]))


DRAWS: Final[dict[str, Callable[[Table, Task], Decision]]] = {
    "supremacy": lambda table, task: _among("supremacy", SEATS),
    "deal": lambda table, task: _among("deal orange", table.undealt),
    "agenda": _agenda,
    "night": _night,
    "reveal": _reveal,
}


def draw(decision: Decision, below: Callable[[int], int]) -> str:
    """One of chance's options, by weight. `below(n)` gives a random number from 0 to n - 1."""
    card = below(sum(decision.weights))
    for option, weight in zip(decision.options, decision.weights, strict=True):
        card -= weight
        if card < 0:
            return option
    raise ValueError("the random number is out of range")
