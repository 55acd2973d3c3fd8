"""Looking up the league call that a whole page shows."""

from contextlib import suppress

from starlette.requests import Request

from hemloch.model.refusal import Unavailable
from hemloch.services.leagues import calls
from hemloch.web.http.dependencies import SESSION_COOKIE, browser_of, runtime_of


async def note_league_call(request: Request) -> None:
    """Only a signed-in browser that opens a page costs a query. `page` shows what is found."""
    if SESSION_COOKIE not in request.cookies or "hx-request" in request.headers:
        return
    if request.headers.get("accept", "").startswith("text/html"):
        with suppress(Unavailable):
            found = await calls.call_for(runtime_of(request), await browser_of(request))
            request.scope["league_call"] = found
