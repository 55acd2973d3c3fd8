"""Each player's puzzle streak."""

from collections.abc import Callable

from msgspec.structs import asdict
from sqlalchemy import Connection, select

from hemloch.model.streaks import Streak
from hemloch.storage import eligibility
from hemloch.storage.connection import save_rows
from hemloch.storage.schema import puzzle_streaks


def of_player(connection: Connection, player_id: str) -> Streak:
    theirs = select(puzzle_streaks).where(puzzle_streaks.c.player_id == player_id)
    row = connection.execute(theirs).first()
    return Streak(row.until, row.days, row.zone) if row else Streak()


def change(connection: Connection, player_id: str, changed: Callable[[Streak], Streak]) -> None:
    """Nothing is stored for a player who has just been deleted or suspended."""
    eligibility.lock_player(connection, player_id)
    before = of_player(connection, player_id)
    after = changed(before)
    if after != before and not eligibility.ineligible(connection, [player_id]):
        save_rows(connection, puzzle_streaks, [asdict(after) | {"player_id": player_id}])
