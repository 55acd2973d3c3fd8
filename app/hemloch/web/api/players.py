"""The routes for players."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from hemloch.engine import BySeat, Seat
from hemloch.formats.bot_mark import bot_seats, unmarked, unmarked_names
from hemloch.model.credentials import CredentialKind, HeldSeat
from hemloch.model.guards import require_named
from hemloch.model.match import Summary
from hemloch.model.refusal import Refusal
from hemloch.model.vacations import DAYS_A_YEAR
from hemloch.runtime.passwords import MAX_LENGTH, MIN_LENGTH
from hemloch.services.matches.lobby import require_known_token
from hemloch.services.players import accounts, matches, vacations
from hemloch.services.players.devices import NewDevice
from hemloch.views.home import influence_in, time_left_in
from hemloch.web.api.bodies import Name, json_response, read_body
from hemloch.web.api.operations import ApiCall, operation


class LoginBody(Struct, frozen=True):
    name: Name
    password: Annotated[str, Meta(description=f"{MIN_LENGTH} to {MAX_LENGTH} characters")]


class RegisterBody(LoginBody, frozen=True):
    """`invitation` is needed only where registration is closed. A `bot` is one for good."""

    invitation: str = ""
    bot: bool = False


class Session(Struct, frozen=True):
    name: str
    token: str
    bot: bool


class Registered(Session, frozen=True):
    """`recovery_code` sets a new password on the page /recover. It is given only this once."""

    recovery_code: str


class OwnMatch(Struct, frozen=True):
    """`seat` is `both` in hot-seat. A challenge to answer is `waiting`, with the seat `blue`.

    `week`, `night` and `influence` are null before it begins. `time_left` is in milliseconds, while
    it is played with a clock. It is `stopped` by a pause, or by the vacation of the seat to act.
    """

    id: str
    seat: HeldSeat
    status: str
    to_act: Seat | None
    names: BySeat[str]
    week: int | None
    night: int | None
    influence: BySeat[int] | None
    league: str | None
    league_name: str | None
    time_left: BySeat[int] | None
    stopped: bool
    bot_seats: tuple[Seat, ...]


class OwnMatches(Struct, frozen=True):
    """`next` is the `before` of the next page, or null on the last."""

    matches: list[OwnMatch]
    next: str | None


class VacationBody(Struct, frozen=True):
    days: Annotated[int, Meta(description=f"0 to {DAYS_A_YEAR}; 0 ends it", examples=[7])]


class OwnVacation(Struct, frozen=True):
    """`until` is in milliseconds since 1970, or null. `days_left` counts it as spent."""

    until: int | None
    days_left: int


@operation("POST", "/players", Registered, status=201, body=RegisterBody, refusals=(409, 422, 429))
async def register(call: ApiCall) -> Response:
    """Take a name. The token creates and joins as that player, and holds all their seats."""
    await require_known_token(call.runtime, call.caller)
    body, who = await read_body(call.request, RegisterBody), NewDevice(call.client)
    player, token, code = await accounts.register(
        call.runtime, body.name, body.password, who, body.invitation, body.bot
    )
    return json_response(Registered(unmarked(player.name or ""), token, player.bot, code), 201)


@operation("POST", "/sessions", Session, status=201, body=LoginBody, refusals=(422, 429))
async def sign_in(call: ApiCall) -> Response:
    """Another token for a player."""
    await require_known_token(call.runtime, call.caller)
    body, who = await read_body(call.request, LoginBody), NewDevice(call.client)
    player, token, _ = await accounts.sign_in(call.runtime, body.name, body.password, who)
    return json_response(Session(unmarked(player.name or ""), token, player.bot), 201)


@operation("GET", "/me/matches", OwnMatches, refusals=(422,), paged=True)
async def own_matches(call: ApiCall) -> Response:
    """Every match that the token holds a seat in. Those that await it come first."""
    if call.caller.kind != CredentialKind.TOKEN:
        raise Refusal("no-token")
    await require_known_token(call.runtime, call.caller)
    found = await matches.list_own(call.runtime, call.caller.owner, call.before)
    uptime = call.runtime.uptime.estimate()
    listed = [_own_match(it.match, it.seat, it.league, uptime) for it in found.items]
    return json_response(OwnMatches(listed, found.older or None))


def _own_match(match: Summary, seat: HeldSeat, league_name: str | None, uptime: int) -> OwnMatch:
    line = match.scoreline
    return OwnMatch(
        match.id,
        seat,
        match.status,
        match.to_act,
        unmarked_names(match.names),
        line.week if line else None,
        line.night if line else None,
        influence_in(match, seat),
        match.league,
        league_name,
        time_left_in(match, uptime),
        match.is_stopped,
        bot_seats(match.names),
    )


@operation("GET", "/me/vacation", OwnVacation)
async def own_vacation(call: ApiCall) -> Response:
    """Until when you are on vacation, and how many days you have left."""
    allowance = await vacations.allowance_of(call.runtime, require_named(call.caller))
    return json_response(OwnVacation(allowance.until, allowance.days_left))


@operation("POST", "/me/vacation", OwnVacation, body=VacationBody, refusals=(422, 429))
async def take_vacation(call: ApiCall) -> Response:
    """Stop your day clocks for that many days. During a vacation it sets the days still to go."""
    require_named(call.caller)
    body = await read_body(call.request, VacationBody)
    allowance = await vacations.take(call.runtime, call.caller, body.days)
    return json_response(OwnVacation(allowance.until, allowance.days_left))
