"""What the players agree to: a takeback, a rematch."""

from itertools import groupby
from typing import Final

from msgspec.structs import replace

from hemloch.engine import Seat, as_seat, rival_of
from hemloch.formats.bot_mark import is_marked
from hemloch.model.change import Change
from hemloch.model.credentials import SPECTATOR, Caller, CredentialKind
from hemloch.model.ending import Status
from hemloch.model.guards import require_playable, require_playing_at, require_seat
from hemloch.model.log import Kind, Takeback
from hemloch.model.match import Match, Mode
from hemloch.model.names import is_deleted
from hemloch.model.offers import Offer, OfferKind
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.services.computer.health import require_computer
from hemloch.services.matches.pauses import pause
from hemloch.services.matches.seating import NewMatch, begin, set_up

TAKEBACKS_PER_MATCH: Final = 200


async def ask_takeback(runtime: Runtime, match_id: str, caller: Caller, seq: int) -> Match:
    """Ask the rival. With no person to ask, in hot-seat or against the computer, it is done."""

    def decide(change: Change) -> None:
        match = change.before
        you = require_seat(match, caller)
        require_playing_at(match, seq)
        if match.rated:
            raise Refusal("no-takeback/rated")
        keep = match.takeback_point(match.seat_held_by(caller))
        if keep is None:
            raise Refusal("no-takeback")
        if sum(entry.kind == Kind.TAKEBACK for entry in match.entries) >= TAKEBACKS_PER_MATCH:
            raise Refusal("no-takeback/limit", most=TAKEBACKS_PER_MATCH)
        if match.mode == Mode.REMOTE:
            change.set_offer(Offer(OfferKind.TAKEBACK, you))
        else:
            _take_back(change, keep)

    return await runtime.matches.change(match_id, decide)


async def accept_takeback(runtime: Runtime, match_id: str, caller: Caller, seq: int) -> Match:
    def decide(change: Change) -> None:
        match = change.before
        asker = rival_of(require_seat(match, caller))
        require_playing_at(match, seq)
        keep = match.takeback_point(asker)
        if match.offer != Offer(OfferKind.TAKEBACK, asker) or keep is None:
            raise Refusal("no-offer")
        _take_back(change, keep)

    return await runtime.matches.change(match_id, decide)


async def drop_offer(runtime: Runtime, match_id: str, caller: Caller) -> Match:
    """Decline the rival's offer, or withdraw your own."""

    def decide(change: Change) -> None:
        you, offer = require_seat(change.before, caller), change.before.offer
        change.set_offer(offer and offer.answered_by(you))

    return await runtime.matches.change(match_id, decide)


async def answer(
    runtime: Runtime,
    match_id: str,
    caller: Caller,
    kind: OfferKind,
    seq: int,
    accept: bool,
    client: str,
) -> Match:
    """Accept or decline what the rival asked for at `seq`. This never makes an offer."""

    def require_asked(change: Change) -> None:
        match = change.before
        you = require_seat(match, caller)
        if match.seq != seq or match.offer != Offer(kind, rival_of(you)):
            raise Refusal("no-offer/answer")
        if not accept:
            change.set_offer(Offer(kind, rival_of(you), declined=True))

    match = await runtime.matches.change(match_id, require_asked)
    if not accept:
        return match
    if kind == OfferKind.TAKEBACK:
        return await accept_takeback(runtime, match_id, caller, seq)
    if kind == OfferKind.PAUSE:
        return await pause(runtime, match_id, caller, may_ask=False)
    return await rematch(runtime, match_id, caller, client, may_ask=False)


def _take_back(change: Change, keep: int) -> None:
    play = change.before.play
    change.append(Kind.TAKEBACK, play.actors[keep], Takeback(keep), play.until(keep))
    if clock := change.after.clock:
        change.set_clock(clock.after_takeback(as_seat(it) for it, _ in groupby(play.actors[keep:])))


async def rematch(
    runtime: Runtime,
    match_id: str,
    caller: Caller,
    client: str,
    up: bool = False,
    may_ask: bool = True,
) -> Match:
    """Offer a rematch, or accept the rival's. Once it is on, `rematch` is the new match's id.

    Both keep their seats and credentials, the clocks start afresh, and the other seat holds
    Supremacy first. With `up`, whoever has beaten the computer meets its next level. If a rematch
    has already begun at the other level, it is left running and a new one takes its place.
    """
    made: list[str] = []
    other_level = ""

    def decide(change: Change) -> None:
        match = change.before
        you = require_seat(match, caller)
        if match.status != Status.FINISHED:
            raise Refusal("not-finished")
        if match.rematch and match.rematch != other_level:
            return
        if is_deleted(match, rival_of(you)):
            raise Refusal("blocked")
        if match.mode == Mode.REMOTE and match.offer != Offer(OfferKind.REMATCH, rival_of(you)):
            if not may_ask:
                raise Refusal("no-offer/answer")
            change.set_offer(Offer(OfferKind.REMATCH, you))
        else:
            require_playable(match)
            if match.mode == Mode.BOT:
                require_computer(runtime)
            runtime.limits.require(limits.NEW_MATCHES, client)
            change.add_rematch(again := _new_rematch(match, change.uptime, up))
            made.append(again.after.id)

    match = await runtime.matches.change(match_id, decide)
    begun = match.level_earned and match.rematch and await runtime.matches.fetch(match.rematch)
    if begun and begun.level != _level_after(match, up):
        other_level = begun.id
        match = await runtime.matches.change(match_id, decide)
    if match.rematch in made:
        runtime.limits.charge(limits.NEW_MATCHES, client)
    return match


def _level_after(match: Match, up: bool) -> str:
    return (up and match.level_earned) or match.start.level or "normal"


def _new_rematch(match: Match, uptime: int, up: bool) -> Change:
    setup, first = match.play.state.setup, rival_of(match.play.first_player)
    options = setup.backs, setup.agendas, first, _level_after(match, up), match.public
    request = NewMatch(match.mode, match.orange, setup.cards, *options, match.blue)
    ids = match.named_players
    named = {seat: Caller(CredentialKind.PLAYER, digest=id_) for seat, id_ in ids.items()}
    rated = match.rated and len(set(ids.values())) == 2
    request = replace(request, pace=match.start.pace, rated=rated)
    change = set_up(request, uptime, named.get("orange", SPECTATOR))
    if match.mode == Mode.REMOTE:
        begin(change, match.blue, first, blue=named.get("blue", SPECTATOR))
    for held in match.credentials:
        if held.kind in (CredentialKind.TOKEN, CredentialKind.BROWSER, CredentialKind.LINK):
            change.grant(Caller(held.kind, digest=held.digest), held.seat)
        elif held.kind == CredentialKind.PLAYER:
            seat: Seat = "blue" if held.seat == "blue" else "orange"
            is_own = held.seat in match.named_players or is_marked(match.names[seat])
            name = match.names[seat] if is_own else None
            change.grant_seat(Caller.for_player(held.digest, name), held.seat)
    return change
