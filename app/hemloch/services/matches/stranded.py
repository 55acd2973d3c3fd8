"""Giving a friend their seat back, once `serve --share` has started again at a new address."""

from contextlib import suppress
from functools import partial
from typing import Final

from hemloch.engine import SEATS, Seat, rival_of
from hemloch.model.change import Change
from hemloch.model.clock import HOUR, MINUTE
from hemloch.model.credentials import PERSON_KINDS, Caller, CredentialKind, derive_secret, link_safe
from hemloch.model.guards import require_seat
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.model.stranded import may_be_stranded, stranded_seats
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.admin.audit import audit_line
from hemloch.services.matches.seating import grant_link
from hemloch.storage import audit, deadlines

GRACE_MS: Final = 15 * MINUTE
_URGENT_MS: Final = 6 * HOUR
_MOST_WATCHED: Final = 100
_PAUSE_SECONDS: Final = 2


def start(runtime: Runtime) -> None:
    if runtime.settings.tunnel:
        runtime.scheduler.every(0, partial(_stop_clocks, runtime))


async def _stop_clocks(runtime: Runtime) -> None:
    if await is_outage(runtime):
        runtime.uptime.pause(_PAUSE_SECONDS)


async def is_outage(runtime: Runtime) -> bool:
    """Whether the tunnel has ended, or is new and has locked out somebody whose time is running."""
    if not (tunnel := runtime.settings.tunnel) or not tunnel.is_open:
        return bool(tunnel)
    if now() - tunnel.opened_at > GRACE_MS:
        return False
    soon = runtime.uptime.estimate() + _URGENT_MS
    for match_id in await runtime.db.read(deadlines.overdue, soon, most=_MOST_WATCHED):
        with suppress(Refusal):  # it has just been deleted
            match = await runtime.matches.fetch(match_id)
            if match.to_act in stranded_in(runtime, match):
                return True
    return False


def stranded_in(runtime: Runtime, match: Match) -> tuple[Seat, ...]:
    if not (tunnel := runtime.settings.tunnel) or not tunnel.is_open:
        return ()
    presence = runtime.presence
    seen = [*presence.online(match.id, SEATS), *presence.left_at(match.id, SEATS)]
    return stranded_seats(match, tunnel.opened_at, seen)


def may_give_back(runtime: Runtime, match: Match, seat: Seat) -> bool:
    """Also once a link has been used, since that may have been in the wrong browser."""
    if not (tunnel := runtime.settings.tunnel) or not tunnel.is_open:
        return False
    is_here = runtime.presence.online(match.id, [seat])
    return may_be_stranded(match, seat, tunnel.opened_at) and not is_here


async def issue_link(runtime: Runtime, match_id: str, host: Caller, address: str) -> None:
    """For the rival's seat, which shows their secrets: so the caller must have checked that `host`
    is at the server's own computer. A named rival needs none, and signs in instead.
    """

    def decide(change: Change) -> None:
        match = change.before
        seat = rival_of(require_seat(match, host))
        if not may_give_back(runtime, match, seat):
            raise Refusal("stale/seat-back")
        if seat not in match.named_players and not unused_link(runtime, match, host):
            grant_link(change, seat, _secret(runtime, match, host))
            change.add_statement(audit.add, audit_line("seat-back", match_id, seat, address))

    await runtime.matches.change(match_id, decide)


def unused_link(runtime: Runtime, match: Match, host: Caller) -> str | None:
    secret = _secret(runtime, match, host)
    return secret if match.credential(Caller.from_secret(CredentialKind.LINK, secret)) else None


def _secret(runtime: Runtime, match: Match, host: Caller) -> str:
    """The same until it is used or the tunnel ends, so that asking twice spoils no link."""
    opened_at = runtime.settings.tunnel and runtime.settings.tunnel.opened_at
    seated_at = max(it.at for it in match.credentials if it.kind in PERSON_KINDS)
    return link_safe(derive_secret(host.secret, f"seat back {match.id} {opened_at} {seated_at}"))
