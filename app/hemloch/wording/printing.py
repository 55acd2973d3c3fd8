"""What a card says on paper that it need not say on a screen."""

from collections.abc import Iterable
from typing import Final

from hemloch.wording.cards import kind_name
from hemloch.wording.language import N_, _, join_list

_LABELS: Final = {
    "night": N_("Night card"),
    "spoil": N_("Spoil"),
    "item": N_("Item"),
    "agenda": N_("Agenda"),
}


def label(kind: str) -> str:
    return _(_LABELS[kind])


def district_label(number: int, back: bool) -> str:
    """Districts are numbered from left to right."""
    if back:
        return _("District {number} · Back", number=number)
    return _("District {number} · Front", number=number)


def part_label(card: str, number: int, count: int) -> str:
    return _("{label} · Part {number} of {count}", label=card, number=number, count=count)


def home_text(kind: str) -> str:
    return _("{minion} counts 2 here", minion=kind_name(kind))


def schemers_text(kinds: Iterable[str]) -> str:
    return _("Scheme: {minions}", minions=join_list(map(kind_name, kinds), "or"))


def seizure_text() -> str:
    return _("For whoever seizes this District at the Week’s end.")


def or_minion(kind: str) -> str:
    return _("or {minion}", minion=kind_name(kind))


def or_leader(district: str) -> str:
    return _("or the Leader of {district}", district=district)


def influence_text(count: int) -> str:
    return _("{count} Influence", count=count)
