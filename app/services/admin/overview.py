"""The server at a glance."""

from typing import Final

from msgspec import Struct
from sqlalchemy import Connection

from app.services import keys
from app.services.admin.search import STATUSES
from app.services.core import Core
from app.services.refusal import Refusal
from app.storage import faults, figures
from app.storage.refusals import RefusedMove

_MINUTE: Final = 60_000
# Counting reads each entry, so this bounds what the page can cost a busy server.
ENTRIES_COUNTED: Final = 500_000
_LATEST_REFUSALS: Final = 8


class Period(Struct, frozen=True):
    name: str
    slots: int
    slot_ms: int


PERIODS: Final = {
    "hour": Period("the last hour", 30, 2 * _MINUTE),
    "day": Period("the last 24 hours", 24, 60 * _MINUTE),
    "week": Period("the last 7 days", 28, 6 * 60 * _MINUTE),
    "month": Period("the last 30 days", 30, 24 * 60 * _MINUTE),
}


class Overview(Struct, frozen=True):
    """`moves` pairs each slot's start with its count. Those before `cut_at` were not counted."""

    period: Period
    statuses: dict[str, int]
    damaged: int
    streams: int
    moves: list[tuple[int, int]]
    cut_at: int | None
    refusals: dict[str, int]
    latest_refusals: list[RefusedMove]


async def overview(core: Core, period_name: str) -> Overview:
    if not (period := PERIODS.get(period_name)):
        raise Refusal(422, "bad-option", f'"period" must be one of {", ".join(PERIODS)}.')
    last = keys.now() // period.slot_ms
    slots = range(last - period.slots + 1, last + 1)
    since = slots[0] * period.slot_ms
    streams = core.hub.streams + core.presence.streams_elsewhere()

    def read(connection: Connection) -> Overview:
        cut_at = figures.time_of_entry(connection, since, ENTRIES_COUNTED)
        moves = figures.moves_by_slot(connection, cut_at + 1 if cut_at else since, period.slot_ms)
        return Overview(
            period=period,
            statuses=dict.fromkeys(STATUSES, 0) | figures.matches_by_status(connection),
            damaged=faults.count(connection),
            streams=streams,
            moves=[(slot * period.slot_ms, moves.get(slot, 0)) for slot in slots],
            cut_at=cut_at,
            refusals=figures.refusals_by_code(connection, since),
            latest_refusals=figures.latest_refusals(connection, since, _LATEST_REFUSALS),
        )

    return await core.db.read(read)
