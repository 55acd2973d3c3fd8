"""Creating a match, and the ways into a seat: an invite, a public table, a seat link."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.bots.levels import LEVELS
from hemloch.engine import RULES_VERSION, SEATS, CardSet, Playthrough, UnknownDistrict, setup_of
from hemloch.engine.playthrough import CHECKPOINT_STEPS
from hemloch.formats.bot_mark import is_marked, unmarked
from hemloch.model import guards
from hemloch.model.change import Change
from hemloch.model.clock import Clock, TimeControl, require_time_control
from hemloch.model.credentials import BOTH, SPECTATOR, Caller, CredentialKind, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.log import Kind, Start, Steps, encode_cards
from hemloch.model.match import HEMLOCH, Match, Mode
from hemloch.model.names import clean_guest_name, with_guest_suffix
from hemloch.model.player import Player
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import clean_text, require_one_of
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.fairness import in_thread_if
from hemloch.runtime.ids import new_id
from hemloch.runtime.presence import GRACE_SECONDS
from hemloch.services.computer.health import require_computer
from hemloch.services.matches import rateable
from hemloch.services.matches.idempotency import add_receipt, at_most_once
from hemloch.services.players import accounts
from hemloch.storage.idempotency import Receipt

DEVICES_PER_SEAT: Final = 20


class NewMatch(Struct, frozen=True):
    """As asked for, unchecked. `rival` names blue in hot-seat; play begins after `steps`.

    `challenge` names the player for whom blue's seat is kept; `league` is a league's id.
    """

    mode: str
    name: str
    cards: CardSet
    backs: tuple[str, ...] = ()
    agendas: bool = False
    first: str = "random"
    level: str = "normal"
    public: bool = False
    rival: str = "Blue"
    steps: tuple[str, ...] = ()
    pace: TimeControl | None = None  # its time control, named as the log stores it
    challenge: str = ""
    rated: bool = False
    league: str = ""


async def create(
    runtime: Runtime,
    request: NewMatch,
    client: str,
    browser: Caller | None = None,
    key: str | None = None,
) -> tuple[Match, Caller]:
    """The new match and its host: `browser`, or else the bearer of a new token."""

    async def attempt(host: Caller, receipt: Receipt | None) -> Match:
        if request.rated:
            rateable.require_rateable(request.mode, request.pace, request.cards, bool(host.name))
        if request.mode == Mode.BOT:
            require_computer(runtime)
        challenged = await _find_challenged(runtime, request, host)
        if request.rated and challenged:
            rateable.require_same_kind(host.is_bot, challenged.bot)
        elif request.rated and request.public and host.is_bot:
            raise Refusal("bad-rated/bot-table")
        shown, uptime = await _with_shown_names(runtime, request, host), await runtime.uptime.now()
        long = len(request.steps) >= CHECKPOINT_STEPS
        change = await in_thread_if(long, set_up, shown, uptime, host)
        if challenged:
            runtime.limits.spend(limits.CHALLENGES, client)
            change.challenge(challenged)
        _seat(change, host, BOTH if request.mode == Mode.HOTSEAT else "orange")
        add_receipt(change, receipt)
        with runtime.limits.spending(limits.NEW_MATCHES, client):
            match = await runtime.matches.commit(change)
        if challenged and challenged.id in runtime.presence.bots:
            # The host's page may load before the bot's stream has seen the challenge.
            runtime.presence.touch(match.id, "blue", GRACE_SECONDS)
        return match

    return await at_most_once(
        runtime, key, "create", request, browser, attempt, runtime.matches.fetch
    )


async def _find_challenged(runtime: Runtime, request: NewMatch, host: Caller) -> Player | None:
    if not request.challenge.strip():
        return None
    require_one_of("mode", request.mode, [Mode.REMOTE])
    if not (login := await accounts.find(runtime, request.challenge)):
        raise Refusal("no-such-player", name=request.challenge)
    if login.player.id == host.owner.digest:
        raise Refusal("own-table/challenge")
    return login.player


async def _with_shown_names(runtime: Runtime, request: NewMatch, host: Caller) -> NewMatch:
    """Guests' names are looked up only if a stranger will see them. A challenge is never public."""
    if request.mode != Mode.REMOTE and not request.public:
        name, rival = host.name or clean_guest_name(request.name), request.rival
        shared = request.mode == Mode.HOTSEAT
        return replace(request, name=name, rival=clean_guest_name(rival) if shared else rival)
    name, rival = await name_for(runtime, request.name, host), request.rival
    if request.mode == Mode.HOTSEAT:
        rival = await name_for(runtime, rival, SPECTATOR)
    public = request.public and not request.challenge.strip()
    return replace(request, name=name, rival=rival, public=public)


async def name_for(runtime: Runtime, typed: str, caller: Caller) -> str:
    """A named player's own name, or the typed one, marked as a guest's if a player has it."""
    if caller.name:
        return caller.name
    name = clean_guest_name(typed)
    return with_guest_suffix(name) if await accounts.find(runtime, name) else name


def blank_match(game: str, mode: Mode, uptime: int = 0, **fields: Any) -> Change:
    """`fields` are further fields of its Summary."""
    at = now()
    return Change(Match(new_id(), game, mode, at, at, **fields), at, uptime)


def set_up(request: NewMatch, uptime: int = 0, host: Caller = SPECTATOR) -> Change:
    """A new match with nobody's credentials yet. All but a remote one have begun."""
    require_one_of("mode", request.mode, (Mode.REMOTE, Mode.HOTSEAT, Mode.BOT))
    require_one_of("first", request.first, (*SEATS, "random"))
    require_one_of("level", request.level, LEVELS)
    try:
        setup = setup_of(request.cards, request.backs, request.agendas)
    except UnknownDistrict as unknown:
        raise Refusal("bad-option/backs", district=unknown.args) from None
    mode, name = Mode(request.mode), _bare_name(request.name)
    cards = encode_cards(request.cards)
    if mode == Mode.BOT:
        guards.require_no_by_hand_cards(request.cards)
    level = request.level if mode == Mode.BOT else ""
    options = setup.backs, request.agendas, request.first
    rated = request.rated, host.owner.digest if request.rated else ""
    start = Start(RULES_VERSION, cards, *options, mode, name, level, request.pace, *rated)
    summary = {"public": request.public, "rated": request.rated, "league": request.league or None}
    change = blank_match(HEMLOCH, mode, uptime, **summary)
    if request.pace:
        require_time_control(request.pace)
        change.set_clock(Clock.new(request.pace))
    change.set_names(name)
    change.append(Kind.START, "orange", start, Playthrough.of(setup))
    if mode == Mode.HOTSEAT:
        begin(change, _bare_name(request.rival), request.first, request.steps)
    elif mode == Mode.BOT:
        begin(change, f"Computer ({level})", request.first, request.steps)
    return change


def _bare_name(name: str) -> str:
    """A bot's mark comes only with its seat, from `Change.grant_seat`."""
    return clean_text(unmarked(name), "name")


def begin(
    change: Change, name: str, first: str, steps: tuple[str, ...] = (), blue: Caller = SPECTATOR
) -> None:
    """Blue sits down, and setup's chance is drawn."""
    if not steps and first in SEATS:
        steps = (f"supremacy {first}",)
    play = change.after.play.after(steps).after_chance(secrets.randbelow)
    change.set_names(change.after.orange, name)
    player = blue.owner.digest if change.after.rated else ""
    joined = Steps(steps, chance=play.steps[len(steps) :], name=unmarked(name), player=player)
    change.append(Kind.JOIN, "blue", joined, play)


def set_up_between(request: NewMatch, orange: Caller, blue: Caller, uptime: int) -> Change:
    """A remote match that has begun, with both seats granted."""
    change = set_up(request, uptime, orange)
    begin(change, request.rival, request.first, blue=blue)
    change.grant_seat(orange, "orange")
    change.grant_seat(blue, "blue")
    return change


async def join(
    runtime: Runtime,
    match_id: str,
    name: str,
    invite: str | None,
    browser: Caller | None = None,
    key: str | None = None,
) -> tuple[Match, Caller]:
    """Take blue's seat. For a browser that already holds it, nothing changes."""

    async def attempt(guest: Caller, receipt: Receipt | None) -> Match:
        shown = name
        with suppress(Refusal):  # a refusal about the seat comes before one about the name
            shown = await name_for(runtime, name, guest)

        def decide(change: Change) -> None:
            held = change.before.seat_held_by(guest) if browser else None
            if held == "blue":
                return
            if held and change.before.status == Status.WAITING:
                raise Refusal("own-table")
            guards.require_free_seat(change.before, invite, guest)
            if change.before.rated and not guest.name:
                raise Refusal("no-name")
            if change.before.rated and change.before.start.player == guest.owner.digest:
                raise Refusal("own-table")
            if change.before.rated:
                rateable.require_same_kind(is_marked(change.before.orange), guest.is_bot)
            own = guest.name or clean_text(shown, "name")
            begin(change, own, change.before.start.first, blue=guest)
            _seat(change, guest, "blue")
            add_receipt(change, receipt)

        return await runtime.matches.change(match_id, decide)

    return await at_most_once(
        runtime, key, f"join {match_id}", (name, invite), browser, attempt, runtime.matches.fetch
    )


async def seat_link(runtime: Runtime, match_id: str, caller: Caller) -> str:
    """A secret that seats one more browser, once. It replaces the seat's unused one."""
    secret = ""

    def decide(change: Change) -> None:
        nonlocal secret
        guards.require_playable(change.before)
        you = guards.require_seat(change.before, caller)
        if change.before.id == match_id:
            secret = change.before.derive_link(caller, change.at)
        grant_link(change, change.before.seat_held_by(caller) or you, secret)

    await _with_rematches(runtime, match_id, decide)
    return secret


async def _with_rematches(
    runtime: Runtime, match_id: str, decide: Callable[[Change], None]
) -> Match:
    """Change a match, and its rematches until one refuses. Returns the last that was changed."""
    match = await runtime.matches.change(match_id, decide)
    with suppress(Refusal):
        while match.rematch:
            match = await runtime.matches.change(match.rematch, decide)
    return match


def grant_link(change: Change, seat: HeldSeat, secret: str) -> None:
    change.revoke(lambda held: held.kind == CredentialKind.LINK and held.seat == seat)
    change.grant(Caller.from_secret(CredentialKind.LINK, secret), seat)


async def claim(runtime: Runtime, match_id: str, secret: str, browser: Caller) -> Match:
    """Use a seat link, and return the latest rematch that it reaches.

    A browser that is already seated keeps its seat, and the link stays good.
    """

    def decide(change: Change) -> None:
        match = change.before
        if held := match.seat_held_by(browser):
            other = match.credential_for_link(CredentialKind.LINK, secret)
            if other and other.seat != held:
                raise Refusal("own-table/link")
            return
        link = guards.require_link(match, secret)
        browsers = (it for it in match.credentials if it.kind == CredentialKind.BROWSER)
        devices = [it for it in browsers if it.seat == link.seat]
        dropped = [link, *devices[: 1 - DEVICES_PER_SEAT]]
        change.revoke(lambda held: held in dropped)
        _seat(change, browser, link.seat)

    return await _with_rematches(runtime, match_id, decide)


def _seat(change: Change, caller: Caller, seat: HeldSeat) -> None:
    if not caller.secret:
        raise Refusal("no-cookie")
    change.grant_seat(caller, seat)
    if change.after.status == Status.WAITING and not change.after.challenged:
        change.grant(change.after.derive_invite(caller), "blue")
