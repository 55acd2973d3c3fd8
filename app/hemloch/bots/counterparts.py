"""Lines up two card sets, so that each card of one has its counterpart's id and place."""

from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from hemloch.bots.canonical import canonical_set
from hemloch.bots.network import network_for, spoils_in_order
from hemloch.engine import CardSet
from hemloch.engine.cards import Agenda, Goal, Spoil


class Likeness(StrEnum):
    UNCHANGED = auto()
    RENAMED = auto()
    CHANGED = auto()
    NEW = auto()
    """It has no counterpart, and takes the place of a card that is left over."""


class Counterpart(NamedTuple):
    """`id` is the one that both cards are played under. `former` is the name in the other set.

    An Agenda has its `goals` as its own set words them, in the order that they are played in.
    """

    id: str
    name: str
    former: str
    likeness: Likeness
    goals: tuple[Goal, ...] = ()


class LinedUp(NamedTuple):
    """`cards` and `against` are the rules of the two sets, with the same ids in the same order."""

    cards: CardSet
    against: CardSet
    districts: tuple[Counterpart, ...]
    spoils: tuple[Counterpart, ...]
    agendas: tuple[Counterpart, ...]

    @property
    def same_rules(self) -> bool:
        return self.cards == self.against


@lru_cache(maxsize=16)
def line_up(cards: CardSet, against: CardSet) -> LinedUp:
    new, old = canonical_set(cards), canonical_set(against)

    districts, district_pairs = [], []
    for row, (ours, theirs) in enumerate(
        zip(new.cards.districts, old.cards.districts, strict=True)
    ):
        order = _places([(it,) for it in ours.nights], [(it,) for it in theirs.nights])
        districts.append(replace(ours, nights=tuple(ours.nights[at] for at in order)))
        name, former = cards.districts[row].name, against.districts[row].name
        alike = _likeness(name, former, True) if ours == theirs else Likeness.CHANGED
        district_pairs.append(Counterpart(ours.id, name, former, alike))

    spoils, spoil_pairs = {}, []
    for at, place, pair in _pairs(
        _listed(cards.spoils, new.spoils, new.cards.spoils),
        _listed(against.spoils, old.spoils, old.cards.spoils),
    ):
        spoils[pair.id] = replace(new.cards.spoils[at], id=old.cards.spoils[place].id)
        spoil_pairs.append(pair)

    agendas, agenda_pairs = {}, []
    for at, place, pair in _pairs(
        _listed(cards.agendas, new.agendas, new.cards.agendas),
        _listed(against.agendas, old.agendas, old.cards.agendas),
    ):
        goals, others = new.cards.agendas[at].goals, old.cards.agendas[place].goals
        order = _places([(it, it.need) for it in goals], [(it, it.need) for it in others])
        agendas[pair.id] = Agenda(pair.id, "", tuple(goals[it] for it in order))
        own = next(it for it in cards.agendas if it.id == new.agendas[at])
        agenda_pairs.append(
            pair._replace(goals=tuple(own.goals[new.goals[at][it]] for it in order))
        )

    ours_played = replace(
        new.cards,
        districts=tuple(districts),
        spoils=tuple(spoils[it.id] for it in old.cards.spoils),
        agendas=tuple(agendas[it.id] for it in old.cards.agendas),
    )
    played = _in_one_order(ours_played, old.cards)
    return LinedUp(*played, tuple(district_pairs), tuple(spoil_pairs), tuple(agenda_pairs))


class _Listed(NamedTuple):
    """A Spoil or Agenda, with its index and id in the canonical set."""

    at: int
    id: str
    name: str
    rules: Hashable


def _listed(
    own: Sequence[Spoil | Agenda], ids: Sequence[str], canonical: Sequence[Spoil | Agenda]
) -> list[_Listed]:
    places = ((ids.index(it.id), it.name) for it in own)
    return [
        _Listed(at, canonical[at].id, name, replace(canonical[at], id="")) for at, name in places
    ]


def _pairs(new: list[_Listed], old: list[_Listed]) -> Iterable[tuple[int, int, Counterpart]]:
    """The canonical indexes of each card and its counterpart, in the new set's own order."""
    keys = ([((it.rules, it.name), it.rules, it.name) for it in some] for some in (old, new))
    for ours, place in zip(new, _places(*keys), strict=True):
        theirs = old[place]
        alike = _likeness(ours.name, theirs.name, ours.rules == theirs.rules)
        yield ours.at, theirs.at, Counterpart(theirs.id, ours.name, theirs.name, alike)


def _places(some: Sequence[Sequence[Hashable]], wanted: Sequence[Sequence[Hashable]]) -> list[int]:
    """For each of `wanted`, the index of its match in `some`.

    They are matched by their first keys, then by their second, and so on, and the rest in order.
    """
    found: dict[int, int] = {}
    for key in range(len(wanted[0])):
        for place, keys in enumerate(wanted):
            same = (at for at, it in enumerate(some) if it[key] == keys[key])
            if place not in found and (free := [at for at in same if at not in found.values()]):
                found[place] = free[0]
    left = iter([at for at in range(len(some)) if at not in found.values()])
    return [found[place] if place in found else next(left) for place in range(len(wanted))]


def _likeness(name: str, former: str, same_rules: bool) -> Likeness:
    if same_rules:
        return Likeness.UNCHANGED if name == former else Likeness.RENAMED
    return Likeness.CHANGED if name == former else Likeness.NEW


def _in_one_order(cards: CardSet, against: CardSet) -> tuple[CardSet, CardSet]:
    """The kernel numbers a house set's Spoils in an order of its own, and breaks ties by it."""
    order = spoils_in_order(cards if network_for(cards).cards else against)

    def ordered(it: CardSet) -> CardSet:
        return replace(it, spoils=tuple(sorted(it.spoils, key=lambda card: order.index(card.id))))

    return ordered(cards), ordered(against)
