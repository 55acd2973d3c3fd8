"""Previewing and making a move, and the ways to end a match early."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec import Struct

from app.engine import IllegalStep, Playthrough, resignation
from app.engine.refusals import duty
from app.services import keys, metrics
from app.services.core import Core
from app.services.draft import Draft
from app.services.log import Close, Steps, steps_of
from app.services.match import BOTH, OPEN, Caller, Match
from app.services.refusal import Refusal, Unavailable
from app.services.text import tidy
from app.storage import refusals
from app.storage.matches import Conflict

STEPS_IN_A_MOVE: Final = 400

_NOT_IN_PLAY: Final = {
    "waiting": "The match has not begun: blue's seat is still free.",
    "finished": "The match is over.",
    "closed": "The match has been closed.",
}


class Preview(Struct, frozen=True):
    """`play` is the match after the steps; what `you` may see of it is still `match.sees(you)`."""

    match: Match
    you: str
    play: Playthrough
    complete: bool


def preview(match: Match, caller: Caller, seq: int, steps: Sequence[str]) -> Preview:
    """Try part or all of a move. Draws no chance and stores nothing."""
    you, play = match.seated(caller), match.playthrough()
    if landed(match, caller, seq, steps):
        return Preview(match, you, play, complete=True)
    require_playing(match)
    if seq != match.seq:
        raise Refusal(409, "stale", "The match has moved on since that position.")
    if you != play.to_act:
        raise Refusal(403, "not-your-turn", "It is not your turn.")
    try:
        play = play.after_own(steps[:STEPS_IN_A_MOVE])
    except IllegalStep as illegal:
        raise Refusal(422, "illegal-step", illegal.reason, index=illegal.index) from None
    return Preview(match, you, play, complete=play.to_act != you)


def landed(match: Match, caller: Caller, seq: int, steps: Sequence[str]) -> bool:
    """Whether this caller's same steps already landed right after `seq`."""
    if not 0 <= seq < len(match.entries):
        return False
    entry = match.entries[seq]
    own = entry.kind == "move" and match.held_by(caller) in (entry.actor, BOTH)
    return own and steps_of(entry).steps == tuple(steps)


async def move(core: Core, match_id: str, caller: Caller, seq: int, steps: Sequence[str]) -> Match:
    """Make one whole move and draw the chance that follows. Sending it twice does no harm."""
    latest: Draft | None = None

    def decide(draft: Draft) -> None:
        nonlocal latest
        latest = draft
        tried = preview(draft.match, caller, seq, steps)
        if seq != draft.match.seq:
            return
        if len(steps) > STEPS_IN_A_MOVE:
            told = f"A move has at most {STEPS_IN_A_MOVE} steps."
            raise Refusal(422, "illegal-step", told, index=STEPS_IN_A_MOVE)
        if not tried.complete:
            told = f"The move is not finished: you must still {duty(tried.play.state)}."
            raise Refusal(422, "unfinished", told, index=len(steps))
        play = tried.play.after_chance(secrets.randbelow)
        draft.append("move", tried.you, Steps(tuple(steps), play.steps[len(tried.play.steps) :]))
        draft.advance(play)

    try:
        match = await core.change(match_id, decide)
    except Refusal as refusal:
        if latest and refusal.status != 401 and caller.secret:
            await _note(core, latest.match, caller, steps, refusal)
        raise
    if latest and not latest.empty:
        metrics.MOVES.inc()
    return match


async def _note(
    core: Core, match: Match, caller: Caller, steps: Sequence[str], refusal: Refusal
) -> None:
    """Keep a seated player's refused move for the admin, if the database allows."""
    if seat := match.you(caller):
        sent = tidy(", ".join(steps)[:1000])
        refused = refusals.RefusedMove(
            match.id,
            keys.new_id(),
            match.seq,
            seat,
            sent,
            refusal.code,
            refusal.message,
            keys.now(),
        )
        with suppress(Unavailable, Conflict):
            await core.db.write(partial(refusals.add, refused=refused))


async def resign(core: Core, match_id: str, caller: Caller) -> Match:
    """In hot-seat, the seat to act resigns. Sending it twice does no harm."""

    def decide(draft: Draft) -> None:
        match = draft.match
        you = match.seated(caller)
        match.playthrough()
        if match.resigned and match.held_by(caller) in (match.resigned, BOTH):
            return
        require_playing(match)
        draft.append("resign", you, {})
        draft.finish(resignation(you))

    return await core.change(match_id, decide)


async def cancel(core: Core, match_id: str, caller: Caller) -> Match:
    """The host calls off a match that nobody has joined."""

    def decide(draft: Draft) -> None:
        you = draft.match.seated(caller)
        if draft.row.status == "waiting":
            close(draft, you, "The host cancelled it.")
        elif draft.row.status != "closed":
            raise Refusal(409, "seat-taken", "Your rival has already joined.")

    return await core.change(match_id, decide)


def close(draft: Draft, actor: str, reason: str) -> None:
    """End a match, damaged or not, with no result."""
    if draft.row.status not in OPEN:
        raise Refusal(409, "not-in-play", _NOT_IN_PLAY[draft.row.status])
    draft.append("close", actor, Close(reason))
    draft.set(status="closed", to_act=None)


def require_playing(match: Match) -> None:
    if match.status != "playing":
        raise Refusal(409, "not-in-play", _NOT_IN_PLAY[match.status])
