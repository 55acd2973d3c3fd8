"""The stream of a player's challenges and turns."""

import msgspec
from msgspec import Struct
from starlette.responses import Response

from hemloch.engine import BySeat, Result, Seat
from hemloch.formats.bot_mark import bot_seats, is_marked, unmarked, unmarked_names
from hemloch.formats.shipped import is_shipped
from hemloch.model.clock import TimeControl
from hemloch.model.credentials import HeldSeat, tag
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.model.offers import OfferKind
from hemloch.model.player_events import EventKind, PlayerEvent
from hemloch.runtime.topics import owner_topic
from hemloch.services.players.events import Follower
from hemloch.web.api.operations import ApiCall, operation
from hemloch.web.http.streams import QueryStream, event


class ChallengeEvent(Struct, frozen=True):
    """The event `challenge`. `bot` says whether the host is one. `cards` is the id of a shipped
    set, or null for any other; `by_hand` says whether some of its cards are carried out by hand."""

    id: str
    host: str
    bot: bool
    guest: bool
    clock: TimeControl | None
    rated: bool
    cards: str | None
    by_hand: bool
    backs: tuple[str, ...]
    agendas: bool
    first: str


class MatchEvent(Struct, frozen=True):
    """The events `start`, `turn`, `end` and `withdrawn`. `seat` is yours. A match that has been
    deleted is `closed`. It is `stopped` by a pause, or by the vacation of the seat to act."""

    id: str
    seat: HeldSeat
    seq: int
    status: Status
    names: BySeat[str]
    bot_seats: tuple[Seat, ...]
    league: str | None
    stopped: bool
    result: Result | None


class OfferEvent(Struct, frozen=True):
    """The event `offer`: what your rival asks for."""

    id: str
    seq: int
    kind: OfferKind


def _challenge(match: Match) -> ChallengeEvent:
    setup = match.play.state.setup
    return ChallengeEvent(
        id=match.id,
        host=unmarked(match.orange),
        bot=is_marked(match.orange),
        guest=not match.orange_player,
        clock=match.start.pace,
        rated=match.rated,
        cards=setup.cards.id if is_shipped(setup.cards) else None,
        by_hand=bool(setup.cards.by_hand),
        backs=setup.backs,
        agendas=setup.agendas,
        first=match.start.first,
    )


def _data(news: PlayerEvent) -> Struct:
    match, seat = news.at
    if news.kind == EventKind.CHALLENGE and isinstance(match, Match):
        return _challenge(match)
    if news.kind == EventKind.OFFER and match.offer:
        return OfferEvent(match.id, match.seq, match.offer.kind)
    return MatchEvent(
        id=match.id,
        seat=seat,
        seq=match.seq,
        status=Status.CLOSED if news.gone else match.status,
        names=unmarked_names(match.names),
        bot_seats=bot_seats(match.names),
        league=match.league,
        stopped=match.is_stopped,
        result=match.result,
    )


def _render(news: list[PlayerEvent]) -> bytes:
    return b"".join(event(msgspec.json.encode(_data(it)).decode(), it.kind) for it in news)


class _PlayerStream(QueryStream[list[PlayerEvent]]):
    def __init__(self, call: ApiCall) -> None:
        self._follower = Follower(call.runtime, call.caller)
        topic = owner_topic(tag(call.caller.owner.digest))
        super().__init__(call.request, topic, lambda _: self._follower.news(), _render)

    def _on_close(self) -> None:
        self._follower.close()


@operation(
    "GET", "/me/events", None, refusals=(429,), events=ChallengeEvent | MatchEvent | OfferEvent
)
async def own_events(call: ApiCall) -> Response:
    """Server-sent events for a named player. On connecting: every `challenge`, `turn` and `offer`
    that awaits them. Then each new one, and `start`, `end` and a challenge that is `withdrawn`."""
    return _PlayerStream(call)
