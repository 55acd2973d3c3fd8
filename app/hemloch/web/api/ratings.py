"""The routes for profiles, the leaderboard, the connected bots and quick pairing."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.responses import Response

from hemloch.engine import BySeat, Result, Seat
from hemloch.formats.bot_mark import bot_seats, is_marked, unmarked, unmarked_names
from hemloch.model.clock import PRESETS
from hemloch.model.guards import require_player
from hemloch.model.pairing import Seek
from hemloch.model.ratings import Rating
from hemloch.services.matches.lobby import require_known_token
from hemloch.services.pairing import waiting
from hemloch.services.players import bot_players, vacations
from hemloch.services.ratings import profiles
from hemloch.web.api.bodies import json_response, read_body
from hemloch.web.api.operations import ApiCall, operation


class Rated(Struct, frozen=True):
    """The record is that of the rated matches."""

    name: str
    rating: int
    rated_matches: int
    provisional: bool
    deviation: int
    won: int
    drawn: int
    lost: int
    bot: bool


class Point(Struct, frozen=True):
    """`at` is in milliseconds since 1970."""

    at: int
    rating: int


class PublicMatch(Struct, frozen=True):
    """`gain` is what it did to the player's rating, or null if it does not count."""

    id: str
    names: BySeat[str]
    status: str
    result: Result | None
    gain: int | None
    bot_seats: tuple[Seat, ...]


class Profile(Rated, frozen=True):
    """`next` is the `before` of the next page of `matches`, or null on the last.

    `vacation_until` is in milliseconds since 1970, or null.
    """

    suspended: bool
    vacation_until: int | None
    history: list[Point]
    matches: list[PublicMatch]
    next: str | None


class Leaderboard(Struct, frozen=True):
    players: list[Rated]


class ConnectedBots(Struct, frozen=True):
    bots: list[Rated]


class SeekBody(Struct, frozen=True):
    clock: Annotated[str, Meta(description=", ".join(PRESETS), examples=["10+20"])]
    rated: bool = True


class Seeking(Struct, frozen=True):
    status: Literal["none", "waiting", "paired"]
    match: str | None


def _fields(name: str, it: Rating) -> tuple[str, int, int, bool, int, int, int, int, bool]:
    skill = it.shown, it.matches, it.provisional, round(it.deviation)
    return unmarked(name), *skill, it.won, it.drawn, it.lost, is_marked(name)


@operation("GET", "/players/{name}", Profile, refusals=(422,), paged=True)
async def profile(call: ApiCall) -> Response:
    """A named player's rating, its history, and their public matches."""
    await require_known_token(call.runtime, call.caller)
    name = call.request.path_params["name"]
    player, rating, history, found, gains = await profiles.profile(call.runtime, name, call.before)
    points = [Point(it.at, it.shown) for it in history]
    matches = [
        PublicMatch(
            it.id,
            unmarked_names(it.names),
            it.status,
            it.result,
            gains.get(it.id),
            bot_seats(it.names),
        )
        for it in found.items
    ]
    own = _fields(player.name or "", rating)
    status = player.suspended, (await vacations.allowance_of(call.runtime, player)).until
    return json_response(Profile(*own, *status, points, matches, found.older or None))


@operation("GET", "/leaderboard", Leaderboard)
async def leaderboard(call: ApiCall) -> Response:
    """The best active people. Those whose ratings have settled come first."""
    await require_known_token(call.runtime, call.caller)
    leaders = await profiles.leaderboard(call.runtime)
    return json_response(Leaderboard([Rated(*_fields(*it)) for it in leaders]))


@operation("GET", "/bots", ConnectedBots)
async def connected_bots(call: ApiCall) -> Response:
    """The bots that hold `/me/events` open and that you may challenge, by name."""
    await require_known_token(call.runtime, call.caller)
    found = await bot_players.connected(call.runtime, call.caller)
    return json_response(ConnectedBots([Rated(*_fields(*it)) for it in found]))


def _seeking(seek: Seek | None) -> Response:
    if not seek:
        return json_response(Seeking("none", None))
    return json_response(Seeking("paired" if seek.match_id else "waiting", seek.match_id))


@operation("POST", "/me/seek", Seeking, body=SeekBody, refusals=(422, 429))
async def seek(call: ApiCall) -> Response:
    """Wait for a rival. Then GET this address every second or two, or be passed over."""
    require_player(call.caller)
    body = await read_body(call.request, SeekBody)
    begun = await waiting.begin(call.runtime, call.caller, body.clock, body.rated, call.client)
    return _seeking(begun)


@operation("GET", "/me/seek", Seeking)
async def own_seek(call: ApiCall) -> Response:
    """Show that you are still waiting, and learn whether a rival has come."""
    require_player(call.caller)
    return _seeking(await waiting.poll(call.runtime, call.caller))


@operation("POST", "/me/seek/cancel", Seeking)
async def cancel_seek(call: ApiCall) -> Response:
    """Stop waiting. The answer is `paired` if that was too late."""
    require_player(call.caller)
    return _seeking(await waiting.stop(call.runtime, call.caller))
