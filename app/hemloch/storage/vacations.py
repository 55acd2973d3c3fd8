"""Players' vacations, and the copy of each that their open matches hold."""

from collections.abc import Collection, Iterable
from typing import Final

from msgspec.structs import asdict
from sqlalchemy import Connection, Text, bindparam, select, union

from hemloch.model.change import Change
from hemloch.model.follow_ups import FollowUp, FollowUpTask
from hemloch.model.vacations import Allowance, Vacation
from hemloch.storage import eligibility, follow_ups
from hemloch.storage.connection import save_rows
from hemloch.storage.schema import matches, vacations

_OF_THEM: Final = vacations.c.player_id.in_(bindparam("ids", type_=Text, expanding=True))
_RUNNING: Final = select(vacations.c.player_id, vacations.c.until).where(
    _OF_THEM, vacations.c.until > bindparam("now")
)


def allowance(connection: Connection, player_id: str, now: int) -> Allowance:
    theirs = select(vacations.c.at, vacations.c.until).where(vacations.c.player_id == player_id)
    rows = connection.execute(theirs.order_by(vacations.c.at))
    return Allowance(tuple(Vacation(*row) for row in rows), now)


def save(connection: Connection, player_id: str, vacation: Vacation) -> None:
    save_rows(connection, vacations, [{"player_id": player_id, **asdict(vacation)}])


def running(connection: Connection, player_ids: Collection[str], now: int) -> dict[str, int]:
    """Until when each of those who are on vacation is."""
    return dict(connection.execute(_RUNNING, {"ids": list(player_ids), "now": now}).all())


def apply_to_new_seats(connection: Connection, changes: Iterable[Change]) -> None:
    """Add to each change the vacations of those whom it puts in a running match. Their rows are
    locked first, so a vacation is either found here, or its follow-up finds the match.
    """
    arrivals = [
        (change, seat, player_id)
        for change in changes
        if change.after.credentials is not change.before.credentials
        and change.after.heeds_vacations
        for seat, player_id in change.after.seated_players.items()
        if not change.before.heeds_vacations or change.before.seated_players.get(seat) != player_id
    ]
    if ids := {player_id for _, _, player_id in arrivals}:
        eligibility.ineligible(connection, ids)
        found = running(connection, ids, min(change.at for change, _, _ in arrivals))
        for change, seat, player_id in arrivals:
            change.set_vacation(seat, found.get(player_id))


def follow_up(connection: Connection, player_ids: Collection[str]) -> None:
    """For players whose matches were just restored, and may hold an outdated copy."""
    any_taken = select(vacations.c.player_id).where(_OF_THEM).distinct()
    for player_id in connection.scalars(any_taken, {"ids": list(player_ids)}).all():
        follow_ups.add(connection, FollowUp.new(player_id, FollowUpTask.VACATION))


def matches_due(connection: Connection, now: int, most: int) -> list[str]:
    """The matches that hold a vacation which is over."""
    columns = matches.c.orange_vacation, matches.c.blue_vacation
    due = union(*(select(matches.c.id).where(it <= now) for it in columns))
    return list(connection.scalars(due.limit(most)))
