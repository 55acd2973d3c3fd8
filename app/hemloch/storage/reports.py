"""Players' reports of matches."""

from msgspec.structs import asdict
from sqlalchemy import Connection, func, select, true, tuple_, update

from hemloch.model.moderation import Report
from hemloch.storage.connection import upsert
from hemloch.storage.schema import reports


def keep(connection: Connection, report: Report) -> None:
    """It takes the place of the seat's earlier one, unless that says the same."""
    keeping = upsert(connection, reports).values(asdict(report))
    connection.execute(
        keeping.on_conflict_do_update(
            index_elements=reports.primary_key,
            set_=asdict(report),
            where=reports.c.reason != report.reason,
        )
    )


def find(connection: Connection, match_id: str, seat: str) -> Report | None:
    query = select(reports).where(reports.c.match_id == match_id, reports.c.seat == seat)
    return Report(*row) if (row := connection.execute(query).first()) else None


def newest(
    connection: Connection, is_open: bool, before: tuple[int, str] | None, most: int
) -> list[Report]:
    """A key is the time, and then the match's id with the seat after it."""
    name = reports.c.match_id + reports.c.seat
    query = select(reports).where(reports.c.open == is_open)
    if before:
        query = query.where(reports.c.at <= before[0], tuple_(reports.c.at, name) < before)
    rows = connection.execute(query.order_by(reports.c.at.desc(), name.desc()).limit(most))
    return [Report(*row) for row in rows]


def count_open(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(reports.c.open == true())).scalar_one()


def close(connection: Connection, report: Report) -> bool:
    """False if it is closed already, or has been made anew."""
    same = [reports.c[it] == getattr(report, it) for it in ("match_id", "seat", "at")]
    closing = update(reports).where(*same, reports.c.open == true()).values(open=False)
    return bool(connection.execute(closing).rowcount)
