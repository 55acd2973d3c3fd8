"""What stands beside the board, as one viewer sees it: presence, offers and chat."""

from collections.abc import Collection, Mapping
from typing import Final

from msgspec import Struct

from hemloch.engine import BySeat, Seat, rival_of
from hemloch.formats.bot_mark import is_marked
from hemloch.model.clock import MINUTE, Clock
from hemloch.model.credentials import Caller, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.match import Match, Mode
from hemloch.model.names import is_deleted
from hemloch.model.offers import Offer, OfferKind
from hemloch.views.clocks import ClockFace, clock_faces, resumes_at
from hemloch.wording.endings import award_reason, resign_reason
from hemloch.wording.times import duration
from hemloch.wording.viewer import distinct_names

_CHAT_SHOWN: Final = 50


class ChatLineView(Struct, frozen=True):
    """`text` is None for a line that the admin has hidden, and empty if its writer is deleted."""

    number: int
    seat: Seat
    text: str | None


class TunnelStatus(Struct, frozen=True):
    """With `serve --share`. `stranded` tells a spectator that a seat, and the host that their
    rival, has not been back since the address changed. Only the host is told the rest.
    """

    is_host: bool = False
    has_ended: bool = False
    stranded: bool = False
    may_give_back: bool = False


class AwaitedBot(Struct, frozen=True):
    """The bot that has yet to answer the viewer's challenge."""

    name: str
    is_connected: bool


class Sidebar(Struct, frozen=True):
    """`online` has the other people in the match, and `away` how long each absent one has been
    gone. `chat` is None where the viewer has no chat.

    `erases_own_move` says that the takeback on offer would undo a move of the viewer's too.
    `silence_left` is how much longer the viewer must wait to end an untimed match. `vacations`
    has until when a seat is on one, and `resumes_at` the uptime at which a live clock runs again.
    """

    id: str
    seq: int
    rev: int
    status: Status
    mode: Mode
    names: BySeat[str]
    you: Seat | None
    rival_name: str
    to_act: Seat | None
    online: dict[HeldSeat, bool]
    offer: Offer | None
    erases_own_move: bool
    can_take_back: bool
    both_moved: bool
    rematch: str | None
    chat: list[ChatLineView] | None
    away: dict[HeldSeat, str]
    clock: Clock | None
    clocks: tuple[ClockFace, ...]
    silence_left: int | None
    paused: bool
    stops: int
    resumes_at: int | None
    vacations: dict[Seat, int]
    awarded: str | None
    named: tuple[Seat, ...]
    rated: bool
    voided: bool
    unrated: bool
    rival_left: bool
    league: str | None
    muted: bool
    chat_count: int
    computer_stalled: bool
    tunnel: TunnelStatus | None
    awaited_bot: AwaitedBot | None


class LiveStatus(Struct, frozen=True):
    """What a sidebar needs besides the match. `left` has when each seat was last connected."""

    online: Collection[HeldSeat] = ()
    left: Mapping[HeldSeat, int] = {}
    now: int = 0
    uptime: int = 0
    computer_stalled: bool = False
    tunnel: TunnelStatus | None = None


def _last_seen(match: Match, seat: HeldSeat, live: LiveStatus) -> int:
    acted = next((it.at for it in reversed(match.entries) if it.actor == seat), 0)
    spoke = next((it.at for it in reversed(match.chat) if it.seat == seat), 0)
    return max(acted, spoke, live.left.get(seat, 0))


def _awaited_bot(match: Match, live: LiveStatus) -> AwaitedBot | None:
    if match.status == Status.WAITING and match.challenged and is_marked(match.challenged):
        return AwaitedBot(match.challenged, "blue" in live.online)
    return None


def sidebar(match: Match, caller: Caller, live: LiveStatus) -> Sidebar:
    you, remote = match.acting_seat(caller), match.mode == Mode.REMOTE
    names, offer = distinct_names(match.names), match.offer if you else None
    keep = match.takeback_point(offer.seat) if offer and offer.kind != OfferKind.PAUSE else None
    muted = bool(you and you in match.muted)
    visible = [it for it in match.chat if it.seat == you] if muted else match.chat
    lines = [
        ChatLineView(it.number, it.seat, None if it.hidden and it.text else it.text)
        for it in visible[-_CHAT_SHOWN:]
    ]
    has_chat = bool(you and match.has_chat)
    others = [seat for seat in match.human_seats if remote and seat != you]
    away_ms = {it: live.now - _last_seen(match, it, live) for it in others if it not in live.online}
    silence_left = match.silence_left(you, live.uptime)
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
        online={seat: seat not in away_ms for seat in others},
        offer=None if offer and offer.declined and offer.seat != you else offer,
        erases_own_move=keep is not None and you in match.play.actors[keep:],
        can_take_back=match.takeback_point(match.seat_held_by(caller)) is not None,
        both_moved=match.both_moved,
        rematch=match.rematch,
        chat=lines if has_chat else None,
        away={seat: duration(it - it % MINUTE) for seat, it in away_ms.items() if it >= MINUTE},
        clock=match.clock,
        clocks=clock_faces(match),
        silence_left=silence_left and silence_left + -silence_left % MINUTE,
        paused=match.paused,
        stops=match.stops,
        resumes_at=resumes_at(match, live.uptime),
        vacations=match.on_vacation,
        awarded=award_reason(match) or resign_reason(match),
        named=tuple(match.named_players),
        rated=match.rated,
        voided=match.voided,
        unrated=match.unrated,
        rival_left=is_deleted(match, rival_of(you or "orange")),
        league=match.league,
        muted=muted,
        computer_stalled=live.computer_stalled,
        tunnel=live.tunnel,
        awaited_bot=_awaited_bot(match, live) if you else None,
        chat_count=lines[-1].number if has_chat and lines else 0,
    )
