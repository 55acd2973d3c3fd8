"""Creating a match, and the ways into a seat: an invite, a public table, a seat link."""

import secrets
from collections.abc import Callable
from typing import Final

from msgspec import Struct

from app import bots
from app.engine import RULES_VERSION, SEATS, CardSet, Playthrough, setup_of
from app.services import keys, limits, metrics
from app.services.core import Core
from app.services.draft import Draft
from app.services.log import Start, Steps, pinned
from app.services.match import BOTH, HEMLOCH, Caller, Match
from app.services.once import once
from app.services.refusal import Refusal
from app.services.text import clean_name

MODES: Final = ("remote", "hotseat", "bot")
LEVELS: Final = tuple(bots.LEVELS)
DEVICES_FOR_A_SEAT: Final = 20


class NewMatch(Struct, frozen=True):
    """`rival` names blue in hot-seat; `steps` is a position to play on from, there too."""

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


async def create(
    core: Core, wish: NewMatch, client: str, browser: Caller | None = None, key: str | None = None
) -> tuple[Match, Caller]:
    """The new match and its host: `browser`, or else the holder of a new token."""

    async def attempt(host: Caller, add_receipt: Callable[[Draft], None]) -> Match:
        draft = draft_of(wish)
        core.limits.spend(limits.NEW_MATCHES, client)
        _seat(draft, host, BOTH if wish.mode == "hotseat" else "orange")
        add_receipt(draft)
        match = await core.commit(draft)
        metrics.MATCHES.labels(wish.mode).inc()
        return match

    return await once(core, key, "create", wish, browser, attempt)


def draft_of(wish: NewMatch) -> Draft:
    """A new match with nobody's credentials yet. All but a remote one have begun."""
    for what, value, known in (
        ("mode", wish.mode, MODES),
        ("first", wish.first, (*SEATS, "random")),
        ("level", wish.level, LEVELS),
    ):
        if value not in known:
            raise Refusal(422, "bad-option", f'"{what}" must be one of {", ".join(known)}.')
    try:
        setup = setup_of(wish.cards, wish.backs, wish.agendas)
        Playthrough.of(setup, wish.steps)
    except ValueError as error:
        raise Refusal(422, "bad-option", f"The match cannot be set up: {error}") from None
    name, level = clean_name(wish.name), wish.level if wish.mode == "bot" else ""
    cards = pinned(wish.cards)
    start = Start(
        RULES_VERSION, cards, setup.backs, wish.agendas, wish.first, wish.mode, name, level
    )
    draft = Draft.of_new(HEMLOCH, wish.mode, "waiting", wish.public)
    draft.name("orange", name)
    draft.append("start", "orange", start)
    draft.play = Playthrough.of(setup)
    if wish.mode == "hotseat":
        begin(draft, clean_name(wish.rival), wish.first, wish.steps)
    elif wish.mode == "bot":
        begin(draft, f"Computer ({level})", wish.first)
    return draft


def begin(draft: Draft, name: str, first: str, steps: tuple[str, ...] = ()) -> None:
    """Blue sits down, and setup's chance is drawn."""
    assert draft.play is not None
    if not steps and first in SEATS:
        steps = (f"supremacy {first}",)
    play = draft.play.after(steps).after_chance(secrets.randbelow)
    draft.name("blue", name)
    draft.append("join", "blue", Steps(steps, play.steps[len(steps) :], name))
    draft.advance(play)


async def join(
    core: Core,
    match_id: str,
    name: str,
    invite: str | None,
    browser: Caller | None = None,
    key: str | None = None,
) -> tuple[Match, Caller]:
    """Take blue's seat. For a browser that already holds it, nothing changes."""

    async def attempt(guest: Caller, add_receipt: Callable[[Draft], None]) -> Match:
        def decide(draft: Draft) -> None:
            match = draft.match
            held = match.held_by(browser) if browser else None
            if held == "blue":
                return
            check_invite(match, invite)
            if held:
                raise Refusal(409, "own-table", "This is your own table: send the link on.")
            begin(draft, clean_name(name), match.start.first)
            _seat(draft, guest, "blue")
            add_receipt(draft)

        return await core.change(match_id, decide)

    return await once(core, key, f"join {match_id}", (name, invite), browser, attempt)


def check_invite(match: Match, invite: str | None) -> None:
    """Refuse unless blue's seat is free, and open to whoever brings this invite."""
    match.playthrough()
    needed = match.row.mode == "remote" and not match.row.public
    if needed and not match.credential("invite", keys.digest((invite or "").strip())):
        raise Refusal(403, "wrong-invite", "That invite is not for this match.")
    if match.status == "closed":
        raise Refusal(409, "not-in-play", "This match has been closed.")
    if match.status != "waiting":
        raise Refusal(409, "seat-taken", "Somebody has already taken this seat.")


def invite_of(match: Match, caller: Caller) -> str | None:
    """The host's invite. It is derived from the host's own secret, so only its hash is stored."""
    invite = keys.derive(caller.secret, f"invite {match.id}")
    return invite if match.credential("invite", keys.digest(invite)) else None


async def seat_link(core: Core, match_id: str, caller: Caller) -> str:
    """A secret that seats one more browser, once. It replaces the seat's unused one."""
    secret = keys.new_secret()

    def decide(draft: Draft) -> None:
        draft.match.seated(caller)
        offer_link(draft, draft.match.held_by(caller) or "", secret)

    await core.change(match_id, decide)
    return secret


def offer_link(draft: Draft, seat: str, secret: str) -> None:
    draft.revoke(lambda held: held.kind == "link" and held.seat == seat)
    draft.grant(keys.digest(secret), seat, "link")


def link_seat(match: Match, secret: str) -> str:
    """The seat that a link opens."""
    link = match.credential("link", keys.digest(secret))
    if link is None:
        raise Refusal(403, "wrong-link", "This seat link has been used or replaced.")
    return link.seat


async def claim(core: Core, match_id: str, secret: str, browser: Caller) -> Match:
    """Use a seat link. A browser that is already seated keeps its seat, and the link stays good."""

    def decide(draft: Draft) -> None:
        match = draft.match
        link = match.credential("link", keys.digest(secret))
        if held := match.held_by(browser):
            if link and link.seat != held:
                raise Refusal(409, "own-table", "This browser already holds the other seat.")
            return
        seat = link_seat(match, secret)
        devices = [c for c in match.credentials if c.seat == seat and c.kind == "browser"]
        dropped = [link, *devices[: 1 - DEVICES_FOR_A_SEAT]]
        draft.revoke(lambda held: held in dropped)
        _seat(draft, browser, seat)

    return await core.change(match_id, decide)


def _seat(draft: Draft, caller: Caller, seat: str) -> None:
    if not caller.secret:
        raise Refusal(403, "no-cookie", "Your seat is kept in a cookie: allow cookies and retry.")
    draft.grant(caller.digest, seat, caller.kind)
    if draft.row.status == "waiting":
        invite = keys.derive(caller.secret, f"invite {draft.row.id}")
        draft.grant(keys.digest(invite), "blue", "invite")
