"""Moments and lengths of time, all given in milliseconds."""

from datetime import UTC, datetime
from typing import Final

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
