"""What a player at one table is told about the club: a rival found, a new rating, a new round."""

from functools import partial

from hemloch.model.calls import TableCall
from hemloch.model.credentials import Caller
from hemloch.model.match import Match, Mode
from hemloch.runtime.context import Runtime
from hemloch.services.matches import seeking
from hemloch.services.ratings import profiles
from hemloch.storage import leagues


async def call_at(runtime: Runtime, match: Match, caller: Caller) -> TableCall | None:
    """None if there can be nothing to tell at this table. Asking keeps a seek alive."""
    if not (seat := match.held_by(caller)):
        return None
    if match.mode == Mode.BOT:
        return await _seeking(runtime, caller)
    if not (match.rated or match.league):
        return None
    rating = (await profiles.after_match(runtime, match)).get(seat)
    if match.is_open or not match.league:
        return TableCall(rating=rating)
    query = partial(leagues.next_for, league_id=match.league, player_id=caller.holder.digest)
    goes_on, next_id = await runtime.db.read(query)
    return TableCall(next_id, waits=goes_on and not next_id, rating=rating, league=match.league)


async def _seeking(runtime: Runtime, caller: Caller) -> TableCall | None:
    if not (seek := await seeking.ask(runtime, caller)):
        return None
    if not (found := await seeking.match_for(runtime, seek)):
        return None if seek.match_id else TableCall(waits=True)
    unmoved = found.clock and found.held_by(caller) in found.clock.unmoved
    return TableCall(found.id) if unmoved else None
