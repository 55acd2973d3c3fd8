"""What a request with an `Idempotency-Key` did, so that a repeat gets the same answer."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, delete, insert, select

from hemloch.storage.schema import idempotency


class Receipt(Struct, frozen=True):
    digest: str
    match_id: str
    request: str
    salt: str
    at: int


def find(connection: Connection, digest: str, since: int) -> Receipt | None:
    wanted = idempotency.c.digest == digest, idempotency.c.at >= since
    row = connection.execute(select(idempotency).where(*wanted)).first()
    return Receipt(*row) if row else None


def keep(connection: Connection, receipt: Receipt, since: int) -> None:
    """Replaces a receipt older than `since`; collides with a younger one."""
    expired = idempotency.c.digest == receipt.digest, idempotency.c.at < since
    connection.execute(delete(idempotency).where(*expired))
    connection.execute(insert(idempotency), asdict(receipt))
