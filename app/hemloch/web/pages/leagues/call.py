"""The call to a league's table, which any page of its players asks for."""

from fastapi import APIRouter, Response

from hemloch.services.leagues import calls
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.responses import fragment

router = APIRouter()


@router.get("/me/league-call")
async def league_call(call: PageCall) -> Response:
    found = await calls.call_for(call.runtime, call.browser)
    return fragment("leagues/call.html", league_call=found)
