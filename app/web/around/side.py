"""The panel beside the board, as one viewer sees it."""

from typing import Final

from msgspec import Struct
from starlette.requests import Request

from app.engine import SEATS, rival_of
from app.services import offers
from app.services.match import Match
from app.web.context import browser_of, core_of
from app.web.pages import fragment

_CHAT_SHOWN: Final = 50


class Line(Struct, frozen=True):
    """`text` is None for a line that the admin has hidden."""

    number: int
    seat: str
    text: str | None


class Panel(Struct, frozen=True):
    """`online` has the other people at the table; `chat` is None where the viewer has no chat."""

    id: str
    seq: int
    rev: int
    status: str
    mode: str
    names: dict[str, str]
    you: str | None
    to_act: str | None
    online: dict[str, bool]
    offer: offers.Offer | None
    can_take_back: bool
    rematch: str | None
    chat: list[Line] | None

    @property
    def rival_name(self) -> str:
        return self.names[rival_of(self.you or "orange")]


def panel(request: Request, match: Match) -> Panel:
    """For a page or a poll. Asking counts as being present, as the asker may hold no stream."""
    if seat := match.held_by(browser_of(request)):
        core_of(request).presence.touch(match.id, seat)
    return _seen(request, match)


def pushed(request: Request, match: Match) -> str:
    """The part of the panel that changes, for the match's stream."""
    return drawn(_seen(request, match))


def drawn(around: Panel) -> str:
    return fragment("around/live.html", around=around)


def _seen(request: Request, match: Match) -> Panel:
    caller, presence, row = browser_of(request), core_of(request).presence, match.row
    you, remote = match.you(caller), row.mode == "remote"
    others = [seat for seat in SEATS if remote and seat != you and match.names[seat]]
    lines = [
        Line(line.number, line.seat, None if line.hidden else line.text)
        for line in match.chat[-_CHAT_SHOWN:]
    ]
    return Panel(
        id=row.id,
        seq=row.seq,
        rev=row.rev,
        status=row.status,
        mode=row.mode,
        names=match.names,
        you=you,
        to_act=row.to_act,
        online={seat: presence.online(row.id, seat) for seat in others},
        offer=offers.offer_of(match) if you else None,
        can_take_back=offers.takeback_point(match, caller) is not None,
        rematch=row.rematch,
        chat=lines if you and remote and row.blue else None,
    )
