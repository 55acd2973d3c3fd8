"""What the admin can change. Each change and its audit line are one transaction."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from app.engine import SEATS
from app.services import keys, moves, seating
from app.services.admin.audit import line
from app.services.admin.wording import title
from app.services.core import Core
from app.services.draft import Draft
from app.services.match import BOTH, HEMLOCH, Match
from app.services.refusal import Refusal
from app.services.text import clean
from app.storage import audit, moderation
from app.storage.rows import ChatLine

REASON_LENGTH: Final = 300


async def close(core: Core, match_id: str, reason: str, address: str) -> Match:
    """End a match with no result. The players see the reason. Sending it twice does no harm."""
    reason = clean(reason, "reason", REASON_LENGTH)

    def decide(draft: Draft) -> None:
        if draft.match.closed_because != reason:
            moves.close(draft, "admin", reason)
            draft.also(partial(audit.add, line=line("close", match_id, reason, address)))

    return await core.change(match_id, decide)


def human_seats(match: Match) -> tuple[str, ...]:
    """The seats that a person has taken, and so could lose."""
    if match.row.game != HEMLOCH:
        return ()
    if match.row.mode == "hotseat":
        return (BOTH,)
    return SEATS if match.row.mode == "remote" and match.row.blue else SEATS[:1]


def check_seat(match: Match, seat: str) -> None:
    if seat not in (seats := human_seats(match)):
        known = f": choose {' or '.join(seats)}" if seats else ""
        raise Refusal(422, "no-such-seat", f"Nobody holds such a seat in this match{known}.")


async def new_link(core: Core, match_id: str, seat: str, address: str, key: str = "") -> str:
    """Revoke every way into a seat, and return the secret of a link that opens it once.

    The same `key` gives the same link, so a double click or a reload revokes nothing more.
    """
    request = keys.digest(f"{match_id} {seat} {key or keys.new_secret()}")
    secret = keys.derive(core.settings.admin_token, f"seat link {request}")
    noted = replace(line("new-link", match_id, seat, address), id=keys.digest(secret)[:24])
    issued = await core.db.read(partial(audit.has, line_id=noted.id))

    def decide(draft: Draft) -> None:
        check_seat(draft.match, seat)
        if draft.match.credential("link", keys.digest(secret)):
            return
        if issued:
            raise Refusal(409, "wrong-link", "The link from this form has been used or replaced.")
        # An invite is derived from the host's secret, so whoever has that could work it out.
        hosting = draft.row.status == "waiting"
        draft.revoke(lambda held: hosting if held.kind == "invite" else held.seat == seat)
        seating.offer_link(draft, seat, secret)
        draft.also(partial(audit.add, line=noted))

    await core.change(match_id, decide)
    return secret


async def chat_line(core: Core, match_id: str, number: int) -> ChatLine:
    match = await core.fetch(match_id)
    for said in await core.db.read(partial(moderation.chat_of, match_id=match.id)):
        if said.number == number:
            return said
    raise Refusal(404, "no-such-line", "This match's chat has no such line.")


async def hide(core: Core, match_id: str, number: int, address: str) -> None:
    """Hide a chat line from the players. The admin can still read it."""
    said = await chat_line(core, match_id, number)
    noted = line("hide-chat", match_id, f"line {number}, by {said.seat}", address)

    def decide(draft: Draft) -> None:
        if not any(it.hidden for it in (said, *draft.match.chat) if it.number == number):
            draft.hide(number)
            draft.also(partial(moderation.hide, match_id=match_id, number=number))
            draft.also(partial(audit.add, line=noted))

    await core.change(match_id, decide)


async def delete(core: Core, match_id: str, address: str) -> None:
    row = (await core.fetch(match_id)).row
    noted = line("delete", match_id, f"{title(row)}; {row.mode}, {row.status}", address)
    await core.delete(match_id, partial(audit.add, line=noted))
