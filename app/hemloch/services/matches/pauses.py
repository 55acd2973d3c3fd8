"""Pausing a timed match by agreement, and resuming it.

`seen` is the match's `stops` on the caller's page, so a late resend undoes nothing.
"""

from hemloch.engine import Seat, rival_of
from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.guards import require_playable, require_seat, require_status
from hemloch.model.match import Match, Mode
from hemloch.model.offers import Offer, OfferKind
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime


def _require_pausable(match: Match, caller: Caller) -> Seat:
    you = require_seat(match, caller)
    require_playable(match)
    require_status(match, Status.PLAYING)
    if not match.clock:
        raise Refusal("no-pause")
    if match.league:
        raise Refusal("no-pause/league")
    return you


async def pause(
    runtime: Runtime, match_id: str, caller: Caller, seen: int | None = None, may_ask: bool = True
) -> Match:
    """Ask for a pause, or agree to the rival's. With no person to ask, it is done."""

    def decide(change: Change) -> None:
        match = change.before
        you = _require_pausable(match, caller)
        if match.paused:
            return
        if seen not in (None, match.stops):
            raise Refusal("stale/page")
        if match.mode == Mode.REMOTE and match.offer != Offer(OfferKind.PAUSE, rival_of(you)):
            if not may_ask:
                raise Refusal("no-pause/withdrawn")
            change.set_offer(Offer(OfferKind.PAUSE, you))
        else:
            change.set_offer(None)
            change.set_paused(True)

    return await runtime.matches.change(match_id, decide)


async def resume(runtime: Runtime, match_id: str, caller: Caller, seen: int | None = None) -> Match:
    """Either seat ends a pause. One that is only asked for is declined or withdrawn."""

    def decide(change: Change) -> None:
        match = change.before
        you = _require_pausable(match, caller)
        if match.paused and seen not in (None, match.stops):
            raise Refusal("stale/page")
        if match.offer and match.offer.kind == OfferKind.PAUSE and seen is None:
            change.set_offer(match.offer.answered_by(you))
        change.set_paused(False)
        change.restarted_by = you

    return await runtime.matches.change(match_id, decide)
