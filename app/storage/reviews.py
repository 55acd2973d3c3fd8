"""Each finished match's review, as far as it has got."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, insert, select, update

from app.storage.matches import Conflict
from app.storage.tables import reviews


class StoredReview(Struct, frozen=True):
    """`status` is `running` or `done`; `body` is a JSON list of `done` verdicts."""

    match_id: str
    status: str
    done: int
    total: int
    body: str
    at: int


def find(connection: Connection, match_id: str) -> StoredReview | None:
    row = connection.execute(select(reviews).where(reviews.c.match_id == match_id)).first()
    return StoredReview(*row) if row else None


def extend(connection: Connection, review: StoredReview) -> None:
    """Store a review that is one verdict longer. Raises Conflict if another server was first."""
    if review.done == 1:
        connection.execute(insert(reviews), asdict(review))
        return
    before = reviews.c.match_id == review.match_id, reviews.c.done == review.done - 1
    if not connection.execute(update(reviews).where(*before), asdict(review)).rowcount:
        raise Conflict
