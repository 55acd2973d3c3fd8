"""Each finished match's review, as far as it has got."""

from typing import Final, NamedTuple

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from hemloch.bots.review import Verdict
from hemloch.model.review import Review
from hemloch.storage.matches import Conflict
from hemloch.storage.schema import reviews

IS_CURRENT: Final = reviews.c.body.contains('"judgement":')
"""The condition that a row is in today's form. Any other is worked out again."""
_SPARE: Final = "spare"


class StoredReview(NamedTuple):
    """The verdicts so far. The last was stored `at` that time, perhaps `in_spare_time`."""

    verdicts: tuple[Verdict, ...] = ()
    at: int = 0
    in_spare_time: bool = False


def find(connection: Connection, match_id: str) -> StoredReview:
    """An earlier release's review has no leads and no replies, and counts as not begun."""
    query = select(reviews).where(reviews.c.match_id == match_id, IS_CURRENT)
    if not (row := connection.execute(query).first()):
        return StoredReview()
    verdicts = msgspec.json.decode(row.body, type=tuple[Verdict, ...])
    return StoredReview(verdicts, row.at, row.status == _SPARE)


def last_stored_at(connection: Connection, match_id: str) -> int:
    return connection.scalar(select(reviews.c.at).where(reviews.c.match_id == match_id)) or 0


def extend(
    connection: Connection, match_id: str, review: Review, at: int, in_spare_time: bool = False
) -> None:
    """Store a review that is one verdict longer. Raises Conflict if another server was first."""
    done, body = len(review.verdicts), msgspec.json.encode(review.verdicts).decode()
    status = "done" if review.complete else _SPARE if in_spare_time else "running"
    values = {"status": status, "done": done, "total": review.total, "body": body, "at": at}
    before = reviews.c.match_id == match_id, reviews.c.done == done - 1
    if done == 1:
        connection.execute(delete(reviews).where(reviews.c.match_id == match_id, ~IS_CURRENT))
        connection.execute(insert(reviews), values | {"match_id": match_id})
    elif not connection.execute(update(reviews).where(*before), values).rowcount:
        raise Conflict
