"""The cookie in which a browser with no player keeps its puzzle streak."""

from typing import Final
from urllib.parse import quote, unquote

from starlette.requests import Request

from hemloch.model.days import known_zone
from hemloch.model.streaks import Streak
from hemloch.text import whole_number

STREAK_COOKIE: Final = "hemloch_streak"
_MOST_DAYS: Final = 999_999


def streak_in_cookie(request: Request) -> Streak:
    """A cookie that names no zone counts days in UTC."""
    *numbers, zone = f"{request.cookies.get(STREAK_COOKIE, '')}..".split(".")[:3]
    until, days = (whole_number(it, most=_MOST_DAYS) for it in numbers)
    return Streak(until, days, known_zone(unquote(zone))) if until and days else Streak()


def streak_cookie_value(streak: Streak) -> str:
    return f"{streak.until}.{streak.days}.{quote(streak.zone, safe='')}".rstrip(".")
