"""The home page's lists, and checking a token that belongs to no match in particular."""

from typing import Final

from msgspec import Struct
from sqlalchemy import Connection

from app.engine import Result
from app.services.core import Core
from app.services.match import BOTH, OPEN, Caller, result_of, unknown_token
from app.storage import lobby
from app.storage.rows import MatchRow

_OPEN_SHOWN: Final = 100
_ENDED_SHOWN: Final = 10
_PUBLIC_SHOWN: Final = 12


class Listed(Struct, frozen=True):
    """`seat` is the viewer's: `orange`, `blue`, `both` or None."""

    row: MatchRow
    seat: str | None

    @property
    def your_turn(self) -> bool:
        return self.row.to_act is not None and self.seat in (self.row.to_act, BOTH)

    @property
    def result(self) -> Result | None:
        return result_of(self.row)


class Lobby(Struct, frozen=True):
    yours: list[Listed]
    to_join: list[Listed]
    to_watch: list[Listed]


async def lobby_for(core: Core, browser: Caller) -> Lobby:
    """The browser's matches, its turn first, and the newest public tables of other people."""

    def read(connection: Connection) -> Lobby:
        seats = lobby.seats_of(connection, browser.digest, OPEN, _OPEN_SHOWN)
        seats += lobby.seats_of(connection, browser.digest, ("finished", "closed"), _ENDED_SHOWN)
        yours = sorted(
            (Listed(row, seat) for row, seat in seats),
            key=lambda m: (not m.your_turn, m.row.status not in OPEN, -m.row.updated_at),
        )
        own = {listed.row.id for listed in yours}
        to_join, to_watch = (
            [
                Listed(row, None)
                for row in lobby.public_tables(connection, status, _PUBLIC_SHOWN)
                if row.id not in own
            ]
            for status in OPEN
        )
        return Lobby(yours, to_join, to_watch)

    return await core.db.read(read)


async def check_token(core: Core, caller: Caller) -> None:
    """Refuse a token that holds no seat in any match."""
    if caller.kind == "token" and not await core.db.read(
        lambda connection: lobby.is_token(connection, caller.digest)
    ):
        raise unknown_token()
