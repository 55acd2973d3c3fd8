"""What stands beside the board, as one viewer sees it: presence, offers and chat."""

from collections.abc import Collection
from typing import Final

from msgspec import Struct

from hemloch.engine import rival_of
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.match import Match, Mode
from hemloch.model.offers import Offer
from hemloch.wording.viewer import told_apart

_CHAT_SHOWN: Final = 50


class Said(Struct, frozen=True):
    """`text` is None for a line that the admin has hidden."""

    number: int
    seat: str
    text: str | None


class Sidebar(Struct, frozen=True):
    """`online` has the other people in the match; `chat` is None where the viewer has no chat.

    `reply_goes` says that the takeback asked for would erase a move of the viewer's too.
    """

    id: str
    seq: int
    rev: int
    status: Status
    mode: Mode
    names: dict[str, str]
    you: str | None
    rival_name: str
    to_act: str | None
    online: dict[str, bool]
    offer: Offer | None
    reply_goes: bool
    can_take_back: bool
    rematch: str | None
    chat: list[Said] | None

    @property
    def lines_said(self) -> int:
        return self.chat[-1].number if self.chat else 0


def sidebar(match: Match, caller: Caller, online: Collection[str]) -> Sidebar:
    you, remote = match.you(caller), match.mode == Mode.REMOTE
    names, offer = told_apart(match.names), match.offer if you else None
    keep = match.takeback_point(offer.seat) if offer else None
    said = [
        Said(it.number, it.seat, None if it.hidden else it.text) for it in match.chat[-_CHAT_SHOWN:]
    ]
    return Sidebar(
        id=match.id,
        seq=match.seq,
        rev=match.rev,
        status=match.status,
        mode=match.mode,
        names=names,
        you=you,
        rival_name=names[rival_of(you or "orange")],
        to_act=match.to_act,
        online={seat: seat in online for seat in match.human_seats if remote and seat != you},
        offer=None if offer and offer.declined and offer.seat != you else offer,
        reply_goes=keep is not None and you in match.play.actors[keep:],
        can_take_back=match.takeback_point(match.held_by(caller)) is not None,
        rematch=match.rematch,
        chat=said if you and remote and match.blue else None,
    )
