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
_COMPANIONS_SHOWN: Final = 20
_PUBLIC_SHOWN: Final = 12


class Lobby(NamedTuple):
    """The browser's matches with their seats, its companions, and others' newest public tables."""

    yours: list[tuple[Summary, str]]
    companions: list[Summary]
    public: list[Summary]


async def lobby_for(runtime: Runtime, browser: Caller) -> Lobby:
    def read(connection: Connection) -> Lobby:
        seats = partial(lobby.seats_of, connection, browser.digest, Proof.BROWSER)
        yours = seats(OPEN, _OPEN_SHOWN) + seats((Status.FINISHED, Status.CLOSED), _ENDED_SHOWN)
        own = {match.id for match, _ in yours}
        public = [it for each in OPEN for it in lobby.public(connection, each, _PUBLIC_SHOWN)]
        others = [match for match in public if match.id not in own]
        return Lobby(yours, _companions(connection, browser), others)

    return await runtime.db.read(read)


async def companions_of(runtime: Runtime, browser: Caller) -> list[Summary]:
    return await runtime.db.read(lambda connection: _companions(connection, browser))


def _companions(connection: Connection, browser: Caller) -> list[Summary]:
    marked = lobby.seats_of(connection, browser.digest, Proof.BOOKMARK, OPEN, _COMPANIONS_SHOWN)
    return [companion for companion, _ in marked]


async def require_known_token(runtime: Runtime, caller: Caller) -> None:
    """Refuse a token that holds no seat in any match."""
    is_known = partial(lobby.is_token, digest=caller.digest)
    if caller.kind == Proof.TOKEN and not await runtime.db.read(is_known):
        raise Refusal("unknown-token")
