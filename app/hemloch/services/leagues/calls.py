"""Calling a league's players to their tables, from whatever page they are on."""

from hemloch.model.credentials import Caller
from hemloch.model.leagues.calls import LeagueCall
from hemloch.runtime.context import Runtime
from hemloch.services.matches.club_notices import risks_forfeit
from hemloch.storage import league_calls


async def call_for(runtime: Runtime, caller: Caller) -> LeagueCall | None:
    """The most urgent one. None if the caller is in no open league."""
    if not caller.player:
        return None
    calls = []
    for own in await runtime.db.read(league_calls.memberships, caller.player.id):
        # Its name and clock never change, so any cached copy will do.
        if not (league := await runtime.leagues.read(own.league_id, since=0)):
            continue
        live = not league.options.pace.days
        call = LeagueCall(league.id, league.name, live, missed=own.absent and live)
        if own.match_id and (live or await risks_forfeit(runtime, own.match_id, caller)):
            call = call._replace(match_id=own.match_id)
        calls.append(call)
    return max(calls, key=_urgency, default=None)


def _urgency(call: LeagueCall) -> tuple[bool, ...]:
    return bool(call.match_id), call.missed, call.live
