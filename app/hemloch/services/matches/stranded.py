"""Giving a friend their seat back, once `serve --share` has started again at a new address."""

from hemloch.engine import SEATS, Seat, rival_of
from hemloch.model.change import Change
from hemloch.model.credentials import Caller, CredentialKind, derive_secret, link_safe
from hemloch.model.guards import require_seat
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.model.stranded import stranded_seats
from hemloch.runtime.context import Runtime
from hemloch.services.admin.audit import audit_line
from hemloch.services.matches.seating import grant_link
from hemloch.storage import audit


def stranded_in(runtime: Runtime, match: Match) -> tuple[Seat, ...]:
    if not (tunnel := runtime.settings.tunnel) or not tunnel.is_open:
        return ()
    presence = runtime.presence
    seen = [*presence.online(match.id, SEATS), *presence.left_at(match.id, SEATS)]
    return stranded_seats(match, tunnel.opened_at, seen)


async def issue_link(runtime: Runtime, match_id: str, host: Caller, address: str) -> None:
    """For the rival's seat, which shows their secrets: so the caller must have checked that `host`
    is at the server's own computer. A named rival needs none, and signs in instead.
    """

    def decide(change: Change) -> None:
        match = change.before
        seat = rival_of(require_seat(match, host))
        if seat not in stranded_in(runtime, match):
            raise Refusal("stale/seat-back")
        if seat not in match.named_players and not unused_link(runtime, match, host):
            grant_link(change, seat, _secret(runtime, match, host))
            change.add_statement(audit.add, audit_line("seat-back", match_id, seat, address))

    await runtime.matches.change(match_id, decide)


def unused_link(runtime: Runtime, match: Match, host: Caller) -> str | None:
    secret = _secret(runtime, match, host)
    return secret if match.credential(Caller.from_secret(CredentialKind.LINK, secret)) else None


def _secret(runtime: Runtime, match: Match, host: Caller) -> str:
    """The same for as long as the tunnel lasts, so that asking twice spoils no link."""
    opened_at = runtime.settings.tunnel and runtime.settings.tunnel.opened_at
    return link_safe(derive_secret(host.secret, f"seat back {match.id} {opened_at}"))
