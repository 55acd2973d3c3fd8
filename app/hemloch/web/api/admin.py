"""The routes that need the admin token. Unlike the pages, they do not ask first."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from hemloch.engine import BySeat, Seat
from hemloch.formats.bot_mark import bot_seats, unmarked, unmarked_names
from hemloch.model.credentials import ADMIN
from hemloch.model.moderation import INVITATION_USES, Invitation, ReportDetails, Sanction
from hemloch.model.refusal import Refusal
from hemloch.services.admin import invitations, reports, sanctions
from hemloch.services.admin import players as found_players
from hemloch.services.matches.lobby import require_known_token
from hemloch.services.ratings import recalculation
from hemloch.web.api.bodies import Name, json_response, read_body
from hemloch.web.api.moderation import Reason
from hemloch.web.api.operations import ApiCall, operation
from hemloch.web.http.responses import share_link


class Line(Struct, frozen=True):
    seat: str
    text: str
    hidden: bool
    at: int


class OpenReport(Struct, frozen=True):
    """`seat` made it. Times are in milliseconds since 1970."""

    match: str
    seat: str
    names: BySeat[str]
    bot_seats: tuple[Seat, ...]
    reason: str
    at: int
    chat: list[Line]


class OpenReports(Struct, frozen=True):
    """`next` is the `before` of the next page, or null on the last."""

    reports: list[OpenReport]
    next: str | None


class ReportBody(Struct, frozen=True):
    match: str
    seat: str


class SanctionBody(Struct, frozen=True):
    name: Name
    action: Sanction
    reason: Reason
    new_name: Name = ""


class Sanctioned(Struct, frozen=True):
    name: str
    silenced: bool
    suspended: bool
    bot: bool


class Recounting(Struct, frozen=True):
    under_way: bool


class InvitationBody(Struct, frozen=True):
    uses: Annotated[int, Meta(description=f"1 to {INVITATION_USES[-1]}")] = 1


class Invited(Struct, frozen=True):
    """`invitation` and `url` are null if the admin token has changed since it was made."""

    id: str
    invitation: str | None
    url: str | None
    uses: int
    used: int


class Invitations(Struct, frozen=True):
    invitations: list[Invited]


async def _require_admin(call: ApiCall) -> None:
    if call.caller is not ADMIN:
        await require_known_token(call.runtime, call.caller)
        raise Refusal("not-admin" if call.caller.secret else "no-token/admin")


def _open_report(case: ReportDetails) -> OpenReport:
    report, names = case.report, case.match.names
    lines = [Line(it.seat, it.text, it.hidden, it.at) for it in case.chat]
    return OpenReport(
        report.match_id,
        report.seat,
        unmarked_names(names),
        bot_seats(names),
        report.reason,
        report.at,
        lines,
    )


@operation("GET", "/admin/reports", OpenReports, refusals=(403, 422), paged=True)
async def open_reports(call: ApiCall) -> Response:
    """The queue, newest first, each with the end of its chat."""
    await _require_admin(call)
    found = await reports.queue(call.runtime, before=call.before)
    return json_response(OpenReports(list(map(_open_report, found.items)), found.older or None))


@operation("POST", "/admin/reports/close", OpenReports, body=ReportBody, refusals=(422,))
async def close_report(call: ApiCall) -> Response:
    """Take a report out of the queue. The answer is what is left."""
    await _require_admin(call)
    body = await read_body(call.request, ReportBody)
    case = await reports.load_details(call.runtime, body.match, body.seat)
    await reports.close(call.runtime, case.report, call.client)
    return await open_reports(call)


@operation("POST", "/admin/sanctions", Sanctioned, body=SanctionBody, refusals=(409, 422))
async def sanction(call: ApiCall) -> Response:
    """Rename, silence or suspend a player, lift either, or void their rated matches."""
    await _require_admin(call)
    body = await read_body(call.request, SanctionBody)
    player = await found_players.sanction_target_by_name(call.runtime, body.name, body.action)
    reason, new_name = body.reason, body.new_name
    await sanctions.impose(call.runtime, player, body.action, reason, call.client, new_name)
    if body.action != Sanction.VOID:
        player, _ = await found_players.load_with_devices(call.runtime, player.id)
    return json_response(
        Sanctioned(unmarked(player.name or ""), player.silenced, player.suspended, player.bot)
    )


@operation("GET", "/admin/ratings", Recounting, refusals=(403,))
async def ratings_recount(call: ApiCall) -> Response:
    """Whether ratings are still being counted again."""
    await _require_admin(call)
    return json_response(Recounting(await recalculation.is_under_way(call.runtime)))


@operation("POST", "/admin/ratings/rebuild", Recounting)
async def rebuild_ratings(call: ApiCall) -> Response:
    """Begin to work out every rating again from the logs."""
    await _require_admin(call)
    await sanctions.rebuild_ratings(call.runtime, call.client)
    return json_response(Recounting(True))


def _invited(call: ApiCall, invitation: Invitation) -> Invited:
    secret = invitations.secret_of(call.runtime, invitation)
    url = secret and share_link(call.request, "/sign-up", invitation=secret).url
    return Invited(invitation.id, secret, url, invitation.uses, invitation.used)


@operation("GET", "/admin/invitations", Invitations, refusals=(403,))
async def good_invitations(call: ApiCall) -> Response:
    """Those that can still be used."""
    await _require_admin(call)
    valid = await invitations.list_valid(call.runtime)
    return json_response(Invitations([_invited(call, it) for it in valid]))


@operation(
    "POST",
    "/admin/invitations",
    Invited,
    status=201,
    body=InvitationBody,
    refusals=(422,),
    keyed=True,
)
async def invite(call: ApiCall) -> Response:
    """Let so many people take a name, where registration is closed."""
    await _require_admin(call)
    body = await read_body(call.request, InvitationBody)
    issued = await invitations.issue(call.runtime, body.uses, call.client, call.key)
    return json_response(_invited(call, issued), 201)


@operation("POST", "/admin/invitations/{id}/revoke", Invitations)
async def revoke_invitation(call: ApiCall) -> Response:
    """The answer is those that are left."""
    await _require_admin(call)
    await invitations.revoke(call.runtime, call.id, call.client)
    return await good_invitations(call)
