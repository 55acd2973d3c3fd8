"""Row locks on Postgres. A server's one writer must never wait long for one."""

from typing import Any, Final

from sqlalchemy import Connection, Engine, event, text
from sqlalchemy.exc import DBAPIError

_WAIT_MS: Final = 50
_FROZEN_SECONDS: Final = 3
_NAME: Final = "hemloch server"
_LOCK_NOT_AVAILABLE: Final = "55P03"
# Postgres's own idle timeout misses a client that stops between a statement and its Sync.
_END_FROZEN: Final = text(
    "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity "
    f"WHERE application_name = '{_NAME}' AND usename = current_user "
    "AND datname = current_database() AND backend_xid IS NOT NULL AND wait_event = 'ClientRead' "
    f"AND state_change < now() - interval '{_FROZEN_SECONDS} s'"
)


class Locked(Exception):
    """Another transaction holds a row that this one needs. Nothing was written."""


def never_wait_long(engine: Engine) -> None:
    def prepare(connection: Any, _record: object) -> None:
        connection.execute(f"SET lock_timeout = {_WAIT_MS}; SET application_name = '{_NAME}'")
        connection.commit()

    if engine.dialect.name == "postgresql":
        event.listen(engine, "connect", prepare)


def timed_out(error: DBAPIError) -> bool:
    return getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE


def end_frozen(connection: Connection) -> int:
    """Roll back the writes of any server that has stopped in the middle. Returns how many."""
    count: int = connection.execute(_END_FROZEN).scalar_one()
    return count
