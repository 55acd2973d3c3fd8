"""Moments and lengths of time, all given in milliseconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_time, format_timedelta

from hemloch.model.clock import DAY, HOUR, TimeControl
from hemloch.model.days import known_zone
from hemloch.wording.language import N_, _, current_language, ngettext

_UNITS: Final = {86400: N_("{n} d"), 3600: N_("{n} h"), 60: N_("{n} min"), 1: N_("{n} s")}
_zone: Final = ContextVar("zone", default="")


@contextmanager
def use_timezone(zone: str) -> Iterator[None]:
    """`zone` is whatever the browser calls its time zone."""
    before = _zone.set(zone)
    try:
        yield
    finally:
        _zone.reset(before)


def _in_zone(at: int) -> datetime:
    known = known_zone(_zone.get())
    return datetime.fromtimestamp(at / 1000, ZoneInfo(known) if known else UTC)


def local_date(at: int) -> str:
    return format_date(_in_zone(at), "medium", current_language().locale)


def local_time(at: int) -> str:
    """In the reader's time zone; or if that is unknown, in UTC and marked so."""
    time = format_time(_in_zone(at), "short", None, current_language().locale)
    text = _("{day}, {time}", day=local_date(at), time=time)
    return text if known_zone(_zone.get()) else f"{text} UTC"


def utc_date(at: int) -> str:
    with use_timezone(""):
        return local_date(at)


def utc_time(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"


def ago(milliseconds: int) -> str:
    minutes = max(0, milliseconds // 60_000)
    if not minutes:
        return _("just now")
    unit = next(it for it in (24 * 60, 60, 1) if it <= minutes)
    since = timedelta(minutes=minutes - minutes % unit)
    locale = current_language().locale
    return format_timedelta(-since, threshold=1, add_direction=True, locale=locale)


def duration(milliseconds: int) -> str:
    """In its largest unit and the next, like `2 h 5 min`."""
    left = max(0, milliseconds // 1000)
    parts: list[str] = []
    for seconds, unit in _UNITS.items():
        count, left = divmod(left, seconds)
        if count or parts:
            parts.append(_(unit, n=count) if count else "")
    return " ".join(parts[:2]).strip() or _("{n} s", n=0)


def countdown(left: int) -> str:
    """As a clock shows it. static/js/clocks.js does the same."""
    seconds = -(-left // 1000)
    days, hours, minutes = seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60
    if 1000 * seconds >= DAY:
        return _("{days}d {hours}h", days=days, hours=hours)
    if 1000 * seconds >= HOUR:
        return _("{hours}h {minutes}m", hours=hours, minutes=minutes)
    return f"{minutes}:{seconds % 60:02}"


def time_control_text(time_control: TimeControl) -> str:
    if time_control.days:
        return ngettext("{count} day a move", "{count} days a move", time_control.days)
    whole = duration(time_control.initial_time)
    if time_control.increment:
        more = duration(1000 * time_control.increment)
        return _("{whole}, plus {more} a move", whole=whole, more=more)
    return _("{whole} each", whole=whole)
