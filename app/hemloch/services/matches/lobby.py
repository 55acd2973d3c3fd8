"""The home page's lists, and checking a token that belongs to no match in particular."""

from functools import partial
from typing import Final, NamedTuple

from sqlalchemy import Connection

from hemloch.model.credentials import Caller, Proof
from hemloch.model.ending import OPEN, Status
from hemloch.model.match import Summary
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.storage import lobby

_OPEN_SHOWN: Final = 100
_ENDED_SHOWN: Final = 10
_PUBLIC_SHOWN: Final = 12


class Lobby(NamedTuple):
    """The browser's matches, each with its seat, and the newest public tables of other people."""

    yours: list[tuple[Summary, str]]
    public: list[Summary]


async def lobby_for(runtime: Runtime, browser: Caller) -> Lobby:
    def read(connection: Connection) -> Lobby:
        seats = partial(lobby.seats_of, connection, browser.digest)
        yours = seats(OPEN, _OPEN_SHOWN) + seats((Status.FINISHED, Status.CLOSED), _ENDED_SHOWN)
        own = {match.id for match, _ in yours}
        public = [it for each in OPEN for it in lobby.public(connection, each, _PUBLIC_SHOWN)]
        return Lobby(yours, [match for match in public if match.id not in own])

    return await runtime.db.read(read)


async def require_known_token(runtime: Runtime, caller: Caller) -> None:
    """Refuse a token that holds no seat in any match."""
    is_known = partial(lobby.is_token, digest=caller.digest)
    if caller.kind == Proof.TOKEN and not await runtime.db.read(is_known):
        raise Refusal("unknown-token")
