"""The lists on the home page, and who holds a seat anywhere."""

from sqlalchemy import Connection, select, true

from app.storage.rows import MatchRow
from app.storage.tables import credentials, matches


def seats_of(
    connection: Connection, digest: str, statuses: tuple[str, ...], limit: int
) -> list[tuple[MatchRow, str]]:
    """The newest matches in which the credential holds a seat, with that seat."""
    # Concatenating keeps the planner off the status index, which grows with every match.
    query = (
        select(matches, credentials.c.seat)
        .join_from(credentials, matches)
        .where(credentials.c.digest == digest, (matches.c.status + "").in_(statuses))
        .order_by(credentials.c.at.desc())
        .limit(limit)
    )
    return [(MatchRow(*row[:-1]), row.seat) for row in connection.execute(query)]


def public_tables(connection: Connection, status: str, limit: int) -> list[MatchRow]:
    query = (
        select(matches)
        .where(matches.c.public == true(), matches.c.status == status)
        .order_by(matches.c.created_at.desc())
        .limit(limit)
    )
    return [MatchRow(*row) for row in connection.execute(query)]


def is_token(connection: Connection, digest: str) -> bool:
    held = credentials.c.digest == digest, credentials.c.kind == "token"
    return connection.scalar(select(credentials.c.seat).where(*held).limit(1)) is not None
