"""The admin's signed-in browsers."""

from sqlalchemy import Connection, delete, insert, select

from hemloch.storage.schema import admin_sessions as sessions


def begin(connection: Connection, digest: str, now: int, expires_at: int) -> None:
    connection.execute(delete(sessions).where(sessions.c.expires_at <= now))
    connection.execute(insert(sessions), {"digest": digest, "expires_at": expires_at})


def any_is_live(connection: Connection, digests: list[str], now: int) -> bool:
    query = select(sessions).where(sessions.c.digest.in_(digests), sessions.c.expires_at > now)
    return connection.execute(query).first() is not None


def end(connection: Connection, digest: str) -> bool:
    return bool(connection.execute(delete(sessions).where(sessions.c.digest == digest)).rowcount)
