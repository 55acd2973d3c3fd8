"""What stands beside the board, as one viewer sees it: presence, offers and chat."""

from collections.abc import Collection
from typing import Final

from msgspec import Struct

from hemloch.engine import rival_of
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.match import Match, Mode
from hemloch.model.offers import Offer

_CHAT_SHOWN: Final = 50


class Said(Struct, frozen=True):
    """`text` is None for a line that the admin has hidden."""

    number: int
    seat: str
    text: str | None


class Sidebar(Struct, frozen=True):
    """`online` has the other people in the match; `chat` is None where the viewer has no chat."""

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
    can_take_back: bool
    rematch: str | None
    chat: list[Said] | None


def sidebar(match: Match, caller: Caller, online: Collection[str]) -> Sidebar:
    you, remote = match.you(caller), match.mode == Mode.REMOTE
    said = [
        Said(it.number, it.seat, None if it.hidden else it.text) for it in match.chat[-_CHAT_SHOWN:]
    ]
    return Sidebar(
        id=match.id,
        seq=match.seq,
        rev=match.rev,
        status=match.status,
        mode=match.mode,
        names=match.names,
        you=you,
        rival_name=match.names[rival_of(you or "orange")],
        to_act=match.to_act,
        online={seat: seat in online for seat in match.human_seats if remote and seat != you},
        offer=match.offer if you else None,
        can_take_back=match.takeback_point(match.held_by(caller)) is not None,
        rematch=match.rematch,
        chat=said if you and remote and match.blue else None,
    )
