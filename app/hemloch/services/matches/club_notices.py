"""What a player at one table is told about the club: a rival found, a new rating, a new round."""

from contextlib import suppress
from typing import Final

from hemloch.model.club_notices import ClubNotice
from hemloch.model.credentials import Caller
from hemloch.model.leagues.league import LONGEST_BREAK
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.pairing import waiting
from hemloch.services.ratings import profiles
from hemloch.storage import leagues

_MAX_LEAGUES: Final = 10


async def notice_for(runtime: Runtime, match: Match, caller: Caller) -> ClubNotice | None:
    """None if this table can never have a notice. Calling this also renews the caller's seek."""
    if not (seat := match.seat_held_by(caller)):
        return None
    notice = await _from_leagues(runtime, match, caller)
    if match.mode == Mode.BOT and not notice.match_id:
        paired = await _from_pairing(runtime, caller)
        notice = (paired or notice)._replace(awaits_round=notice.awaits_round)
    if match.rated:
        notice = notice._replace(rating=(await profiles.after_match(runtime, match)).get(seat))
    return notice if any(notice) or match.rated or match.league else None


async def _from_leagues(runtime: Runtime, match: Match, caller: Caller) -> ClubNotice:
    """A round may begin while its player sits at any table, such as a rematch of the last one.
    With days there is no hurry, so other tables leave it to the call that can be dismissed.
    """
    if not caller.player:
        return ClubNotice()
    active = await runtime.db.read(leagues.active_leagues, caller.owner.digest, most=_MAX_LEAGUES)
    for league_id, match_id, *_ in active:
        if not match_id or match_id == match.id:
            continue
        if league_id == match.league or await risks_forfeit(runtime, match_id, caller, days=False):
            return ClubNotice(match_id, league=league_id)
    waits = any(it.has_more_rounds and not it.match_id for it in active)
    notice = ClubNotice(awaits_round=waits, league=None if match.is_open else match.league)
    for it in active:
        if it.league_id == notice.league and it.break_since:
            start = None if it.break_until == it.break_since + LONGEST_BREAK else it.break_until
            return notice._replace(break_since=it.break_since, announced_start=start)
    return notice


async def risks_forfeit(runtime: Runtime, match_id: str, caller: Caller, days: bool = True) -> bool:
    """Whether staying away could forfeit that match. Without `days`, only a live one counts."""
    with suppress(Refusal):  # it has just been deleted
        match = await runtime.matches.fetch(match_id)
        if match.clock and (seat := match.seat_held_by(caller) or "") in match.clock.unmoved:
            is_due = match.clock.is_absent(seat) or (seat == match.to_act and not match.is_stopped)
            return match.is_live or (days and is_due)
    return False


async def _from_pairing(runtime: Runtime, caller: Caller) -> ClubNotice | None:
    if not (seek := await waiting.poll(runtime, caller)):
        return None
    if not (found := await waiting.match_for(runtime, seek)):
        return None if seek.match_id else ClubNotice(is_seeking=True)
    unmoved = found.clock and found.seat_held_by(caller) in found.clock.unmoved
    return ClubNotice(found.id) if unmoved else None
