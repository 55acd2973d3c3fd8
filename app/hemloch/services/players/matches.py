"""All the matches of one player, guest or token."""

from contextlib import suppress
from typing import Final

from hemloch.engine import SEATS
from hemloch.model.change import Change
from hemloch.model.credentials import BOTH, Caller
from hemloch.model.guards import require_playable
from hemloch.model.match import Match, Mode
from hemloch.model.player import Player, Rivalry
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.context import Runtime
from hemloch.services.paging import PAGE_SIZE, Page, page_of, parse_cursor
from hemloch.storage import seats
from hemloch.storage.seats import SeatedSummary

RIVALS_SHOWN: Final = 100


async def list_own(
    runtime: Runtime, owner: Caller, before: str = "", size: int = PAGE_SIZE
) -> Page[SeatedSummary]:
    found = await runtime.db.read(seats.listed, owner, parse_cursor(before), most=size + 1)
    for number, it in enumerate(found):
        if it.match.to_act and not it.match.scoreline:
            with suppress(Refusal, Unavailable):
                found[number] = it._replace(match=await _add_scoreline(runtime, it.match.id))
    return page_of(found, size, lambda it: (it.place, it.match.id))


async def _add_scoreline(runtime: Runtime, match_id: str) -> Match:
    """For a running match whose last move was stored before there were scorelines."""

    def decide(change: Change) -> None:
        require_playable(change.before)
        change.update_scoreline()

    return await runtime.matches.change(match_id, decide)


async def rivalries(runtime: Runtime, owner: Caller) -> list[Rivalry]:
    return await runtime.db.read(seats.rivalries, owner, most=RIVALS_SHOWN)


async def awaiting_move(runtime: Runtime, owner: Caller, besides: str) -> list[str] | None:
    """The other matches in which a rival waits, the most pressing first; None if none is open."""
    others = await runtime.db.read(seats.other_open_matches, owner, match_id=besides)
    return [match_id for match_id, awaited in others if awaited] if others else None


async def is_newcomer(runtime: Runtime, match: Match, browser: Caller) -> bool:
    """Whether the browser has a seat here from which it has not moved, and has never played."""
    held = match.seat_held_by(browser)
    if not held or any(held in (it, BOTH) for it in match.play.actors if it in SEATS):
        return False
    return not await runtime.db.read(seats.has_played, browser.owner, besides=match.id)


async def name_of(runtime: Runtime, player: Player) -> str:
    """The player's name, or else the one that a guest has used in a remote match, if any."""
    held = (await list_own(runtime, Caller(player=player).owner)).items
    remote = (it for it in held if it.match.mode == Mode.REMOTE)
    used = (it.match.names[it.seat] for it in remote if it.seat in SEATS)
    return player.name or next(used, "")
