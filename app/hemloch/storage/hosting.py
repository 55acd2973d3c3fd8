"""The last start of a server, the state of the daily backup, and facts about the database."""

from msgspec.structs import asdict
from sqlalchemy import Connection, func, select, update

from hemloch.model.ending import Status
from hemloch.model.hosting import LastBackup, ServerStart
from hemloch.model.match import Mode
from hemloch.storage.connection import save_rows, upsert
from hemloch.storage.schema import last_backup, last_start, matches


def save_start(connection: Connection, start: ServerStart) -> None:
    save_rows(connection, last_start, [{"id": 1, **asdict(start)}])


def find_start(connection: Connection) -> ServerStart:
    row = connection.execute(select(last_start)).first()
    return ServerStart(*row[1:]) if row else ServerStart()


def find_backup(connection: Connection) -> LastBackup:
    row = connection.execute(select(last_backup)).first()
    return LastBackup(*row[1:]) if row else LastBackup()


def claim_backup(connection: Connection, seen: LastBackup, until: int) -> bool:
    """Only if the state is still as `seen`, so that of several servers one succeeds."""
    first = upsert(connection, last_backup).values(id=1, **asdict(LastBackup()))
    connection.execute(first.on_conflict_do_nothing())
    unchanged = [last_backup.c[name] == value for name, value in asdict(seen).items()]
    claiming = update(last_backup).where(*unchanged).values(claimed_until=until)
    return bool(connection.execute(claiming).rowcount)


def update_backup(connection: Connection, /, **fields: object) -> None:
    connection.execute(update(last_backup).values(fields))


def count_running_matches(connection: Connection) -> int:
    running = matches.c.status == Status.PLAYING, matches.c.mode == Mode.REMOTE
    return connection.scalar(select(func.count()).where(*running)) or 0


def database_bytes(connection: Connection) -> int:
    """About what a backup takes. On Postgres it is more than that."""
    if connection.dialect.name == "sqlite":
        used = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
        query = f"{used}pragma_freelist_count, pragma_page_size"
    else:
        query = "SELECT pg_database_size(current_database())"
    return int(connection.exec_driver_sql(query).scalar_one())


def engine_version(connection: Connection) -> str:
    name = "SQLite" if connection.dialect.name == "sqlite" else "Postgres"
    return f"{name} {'.'.join(map(str, connection.dialect.server_version_info or ()))}"


def first_damage(connection: Connection) -> str:
    """Reads all of a SQLite file. Empty if it is sound, and on Postgres."""
    if connection.dialect.name != "sqlite":
        return ""
    verdict: str = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    return "" if verdict == "ok" else " ".join(verdict.split())
