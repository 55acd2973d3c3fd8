"""Each finished match's review, as far as it has got."""

from typing import Final

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from hemloch.bots.review import Verdict
from hemloch.model.review import Review
from hemloch.storage.matches import Conflict
from hemloch.storage.schema import reviews

IS_CURRENT: Final = reviews.c.body.contains('"judgement":')
"""The condition that a row is in today's form. Any other is worked out again."""


def find(connection: Connection, match_id: str) -> tuple[tuple[Verdict, ...], int]:
    """The verdicts so far, and when the last was stored.

    A review that an earlier release stored has no leads and no replies, and counts as not begun.
    """
    query = select(reviews).where(reviews.c.match_id == match_id, IS_CURRENT)
    row = connection.execute(query).first()
    return (msgspec.json.decode(row.body, type=tuple[Verdict, ...]), row.at) if row else ((), 0)


def extend(connection: Connection, match_id: str, review: Review, at: int) -> None:
    """Store a review that is one verdict longer. Raises Conflict if another server was first."""
    done, body = len(review.verdicts), msgspec.json.encode(review.verdicts).decode()
    status = "done" if review.complete else "running"
    values = {"status": status, "done": done, "total": review.total, "body": body, "at": at}
    before = reviews.c.match_id == match_id, reviews.c.done == done - 1
    if done == 1:
        connection.execute(delete(reviews).where(reviews.c.match_id == match_id, ~IS_CURRENT))
        connection.execute(insert(reviews), values | {"match_id": match_id})
    elif not connection.execute(update(reviews).where(*before), values).rowcount:
        raise Conflict
