"""Calendar days in a browser's time zone."""

from datetime import date, datetime
from functools import cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from hemloch.model.clock import DAY

_EPOCH: Final = date(1970, 1, 1).toordinal()
_zones: Final = cache(available_timezones)


def known_zone(name: str) -> str:
    """The name if it is a time zone's, and otherwise "", which stands for UTC."""
    return name if name and name in _zones() else ""


def day_of(now: int, zone: str = "") -> int:
    """The date there, as days since 1970."""
    if not known_zone(zone):
        return now // DAY
    return datetime.fromtimestamp(now // 1000, ZoneInfo(zone)).toordinal() - _EPOCH


def date_of(day: int) -> date:
    return date.fromordinal(_EPOCH + day)
