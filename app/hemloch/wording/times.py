"""Moments and lengths of time, all given in milliseconds."""

from datetime import UTC, datetime
from typing import Final

from hemloch.model.clock import DAY, HOUR, Pace
from hemloch.wording.language import N_, _, ngettext

_UNITS: Final = {86400: N_("{n} d"), 3600: N_("{n} h"), 60: N_("{n} min"), 1: N_("{n} s")}


def clock(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"


def ago(milliseconds: int) -> str:
    minutes = max(0, milliseconds // 60_000)
    if days := minutes // (24 * 60):
        return ngettext("{count} day ago", "{count} days ago", days)
    if hours := minutes // 60:
        return ngettext("{count} hour ago", "{count} hours ago", hours)
    return (
        ngettext("{count} minute ago", "{count} minutes ago", minutes) if minutes else _("just now")
    )


def span(milliseconds: int) -> str:
    """In its largest unit and the next, like `2 h 5 min`."""
    left = max(0, milliseconds // 1000)
    parts: list[str] = []
    for seconds, unit in _UNITS.items():
        count, left = divmod(left, seconds)
        if count or parts:
            parts.append(_(unit, n=count) if count else "")
    return " ".join(parts[:2]).strip() or _("{n} s", n=0)


def face(left: int) -> str:
    """As a clock shows it. static/js/clocks.js does the same."""
    seconds = -(-left // 1000)
    days, hours, minutes = seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60
    if 1000 * seconds >= DAY:
        return _("{days}d {hours}h", days=days, hours=hours)
    if 1000 * seconds >= HOUR:
        return _("{hours}h {minutes}m", hours=hours, minutes=minutes)
    return f"{minutes}:{seconds % 60:02}"


def pace_text(pace: Pace) -> str:
    if pace.days:
        return ngettext("{count} day a move", "{count} days a move", pace.days)
    if pace.increment:
        return _(
            "{whole}, plus {more} a move", whole=span(pace.whole), more=span(1000 * pace.increment)
        )
    return _("{whole} each", whole=span(pace.whole))
