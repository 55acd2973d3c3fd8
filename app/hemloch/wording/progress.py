"""The Progress page's names and figures in words."""

from typing import Final

from babel.numbers import format_decimal

from hemloch.model.progress import MoveKind
from hemloch.wording.language import N_, _, current_language

_KINDS: Final = {
    MoveKind.SPOIL: N_("Spoils"),
    MoveKind.SPECIAL: N_("Special Actions"),
    MoveKind.MARKERS: N_("Markers"),
}


def kind_name(kind: MoveKind) -> str:
    return _(_KINDS[kind])


def week_name(week: int) -> str:
    return _("Week {week}", week=week)


def hundredths(value: float) -> str:
    """A move loses a fraction of one Influence, so it takes two decimal places."""
    return format_decimal(value, "0.00", current_language().locale)
