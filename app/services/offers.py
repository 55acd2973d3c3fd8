"""What the players say and agree to around a match: chat, a takeback, a rematch.

An open offer is stored on the match row as `KIND SEAT`, and lapses with the next log entry.
"""

from typing import Final

from msgspec import Struct

from app.engine import CHANCE, rival_of
from app.services import limits, metrics
from app.services.core import Core
from app.services.draft import Draft
from app.services.log import Takeback
from app.services.match import BOTH, Caller, Match
from app.services.moves import require_playing
from app.services.refusal import Refusal
from app.services.seating import NewMatch, begin, draft_of
from app.services.text import CHAT_LENGTH, clean

TAKEBACKS_IN_A_MATCH: Final = 200
CHAT_LINES_IN_A_MATCH: Final = 2000


class Offer(Struct, frozen=True):
    """`kind` is `takeback` or `rematch`; `seat` asked for it."""

    kind: str
    seat: str


def offer_of(match: Match) -> Offer | None:
    return Offer(*match.row.offer.split()) if match.row.offer else None


def takeback_point(match: Match, caller: Caller) -> int | None:
    """How many steps would stay if the caller's last move were taken back.

    None if there is no such move since chance last acted. In hot-seat it is the last move made.
    """
    held = match.held_by(caller)
    return _before_last_move(match, held) if held else None


def _before_last_move(match: Match, seat: str) -> int | None:
    if match.status != "playing" or match.play is None or match.damage:
        return None
    actors = match.play.actors
    seat = actors[-1] if seat == BOTH else seat
    keep = len(actors)
    while actors[keep - 1] not in (seat, CHANCE):
        keep -= 1
    if actors[keep - 1] == CHANCE:
        return None
    while actors[keep - 1] == seat:
        keep -= 1
    return keep


async def ask_takeback(core: Core, match_id: str, caller: Caller, seq: int) -> Match:
    """Ask the rival. With no person to ask, in hot-seat or against the computer, it is done."""

    def decide(draft: Draft) -> None:
        match = draft.match
        you = _at(match, caller, seq)
        keep = takeback_point(match, caller)
        if keep is None:
            told = "You have no move to take back: none can be undone once new cards are revealed."
            raise Refusal(409, "no-takeback", told)
        if sum(entry.kind == "takeback" for entry in match.entries) >= TAKEBACKS_IN_A_MATCH:
            told = f"A match allows at most {TAKEBACKS_IN_A_MATCH} takebacks."
            raise Refusal(422, "no-takeback", told)
        if match.row.mode != "remote":
            _take_back(draft, keep)
        elif offer_of(match) != Offer("takeback", you):
            draft.set(offer=f"takeback {you}")

    return await core.change(match_id, decide)


async def accept_takeback(core: Core, match_id: str, caller: Caller, seq: int) -> Match:
    def decide(draft: Draft) -> None:
        asker = rival_of(_at(draft.match, caller, seq))
        keep = _before_last_move(draft.match, asker)
        if offer_of(draft.match) != Offer("takeback", asker) or keep is None:
            raise Refusal(409, "no-offer", "Your rival is no longer asking for a takeback.")
        _take_back(draft, keep)

    return await core.change(match_id, decide)


async def drop_offer(core: Core, match_id: str, caller: Caller) -> Match:
    """Decline the rival's offer, or withdraw your own."""

    def decide(draft: Draft) -> None:
        draft.match.seated(caller)
        if draft.row.offer:
            draft.set(offer=None)

    return await core.change(match_id, decide)


def _at(match: Match, caller: Caller, seq: int) -> str:
    you = match.seated(caller)
    require_playing(match)
    if seq != match.seq:
        raise Refusal(409, "stale", "The match has moved on since that position.")
    return you


def _take_back(draft: Draft, keep: int) -> None:
    play = draft.match.playthrough()
    draft.append("takeback", play.actors[keep], Takeback(keep))
    draft.advance(play.until(keep))


async def rematch(core: Core, match_id: str, caller: Caller, client: str) -> Match:
    """Offer a rematch, or accept the rival's. Once it is on, `row.rematch` is the new match's id.

    Both keep their seats and credentials, and the other seat holds Supremacy first.
    """
    core.limits.spend(limits.NEW_MATCHES, client)
    following: Draft | None = None

    def decide(draft: Draft) -> None:
        nonlocal following
        match = draft.match
        you = match.seated(caller)
        if match.status != "finished":
            raise Refusal(409, "not-finished", "A rematch can follow only a finished match.")
        if match.row.rematch:
            return
        if match.row.mode == "remote" and offer_of(match) != Offer("rematch", rival_of(you)):
            draft.set(offer=f"rematch {you}")
            return
        following = _again(match)
        draft.along_with(following)
        draft.set(offer=None, rematch=following.row.id)

    match = await core.change(match_id, decide)
    if following and following.row.id == match.row.rematch:
        metrics.MATCHES.labels(match.row.mode).inc()
    return match


def _again(match: Match) -> Draft:
    row, play = match.row, match.playthrough()
    setup, first = play.state.setup, rival_of(play.steps[0].removeprefix("supremacy "))
    wish = NewMatch(
        mode=row.mode,
        name=row.orange,
        rival=row.blue,
        cards=setup.cards,
        backs=setup.backs,
        agendas=setup.agendas,
        first=first,
        level=match.start.level or "normal",
        public=row.public,
    )
    draft = draft_of(wish)
    if row.mode == "remote":
        begin(draft, row.blue, first)
    for held in match.credentials:
        if held.kind in ("token", "browser"):
            draft.grant(held.digest, held.seat, held.kind)
    return draft


async def say(core: Core, match_id: str, caller: Caller, text: str) -> Match:
    """A chat line, which only the two players and the admin see."""
    line = clean(text, "message", CHAT_LENGTH)
    you = (await core.fetch(match_id)).seated(caller)
    core.limits.spend(limits.CHAT, f"{match_id} {you}")

    def decide(draft: Draft) -> None:
        chat = draft.match.chat
        if chat and chat[-1].number >= CHAT_LINES_IN_A_MATCH:
            told = f"This match's chat is full: at most {CHAT_LINES_IN_A_MATCH} lines."
            raise Refusal(422, "chat-full", told)
        draft.say(draft.match.seated(caller), line)

    return await core.change(match_id, decide)
