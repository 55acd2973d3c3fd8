"""The puzzle streak of the browser that asks, wherever it is kept."""

from fastapi import Request, Response

from hemloch.model.days import known_zone
from hemloch.model.streaks import Streak, Today
from hemloch.runtime.clock import now
from hemloch.services.players import streaks
from hemloch.web.http.cookies import COOKIE_SECONDS, set_cookie
from hemloch.web.http.dependencies import BrowserCall
from hemloch.web.http.languages import ZONE_COOKIE
from hemloch.web.http.streak_cookie import STREAK_COOKIE, streak_cookie_value, streak_in_cookie


def today_of(request: Request) -> Today:
    return Today(now(), known_zone(request.cookies.get(ZONE_COOKIE, "")))


async def streak_of(call: BrowserCall) -> Streak:
    return await streaks.streak_of(call.runtime, call.browser, streak_in_cookie(call.request))


async def streak_days(call: BrowserCall) -> int:
    """How many days the streak has now; 0 if it has lapsed."""
    return (await streak_of(call)).length_on(today_of(call.request))


async def record_solved(call: BrowserCall, response: Response, number: int) -> None:
    request, today = call.request, today_of(call.request)
    if call.browser.player:
        await streaks.record_solved(call.runtime, call.browser.player.id, number, today)
    elif (streak := streak_in_cookie(request).after_solving(number, today)).days:
        set_cookie(request, response, STREAK_COOKIE, streak_cookie_value(streak), COOKIE_SECONDS)
