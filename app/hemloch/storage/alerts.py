"""The queue of alerts. Each is written by the commit that causes it."""

from collections.abc import Collection, Sequence
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy import Connection, bindparam, delete, func, select, update

from hemloch.model.alerts import ENDED_KEY_ID, Alert, PendingAlert
from hemloch.model.webhooks import STOPPED
from hemloch.storage.connection import upsert
from hemloch.storage.schema import alerts, devices, matches, subscriptions, webhooks

_OWNER: Final = bindparam("owner", type_=sa.Text)
_DEVICES: Final = sa.union(
    select(_OWNER), select(devices.c.digest).where(devices.c.player_id == _OWNER)
)
_MATCH: Final = bindparam("match_id", type_=sa.Text)
_NEWS: Final = (
    bindparam("kind", type_=sa.Text),
    bindparam("seat", type_=sa.Text),
    bindparam("seq", type_=sa.Integer),
    bindparam("due", type_=sa.BigInteger),
    sa.literal(0),
)
_NEW_ALERTS: Final = sa.union_all(
    select(_MATCH, subscriptions.c.id, *_NEWS).where(
        subscriptions.c.device.in_(_DEVICES), subscriptions.c.key_id != ENDED_KEY_ID
    ),
    select(_MATCH, webhooks.c.id, *_NEWS).where(
        webhooks.c.player_id == _OWNER, *(webhooks.c.state != it.value for it in STOPPED)
    ),
)
_KEY: Final = tuple(alerts.primary_key)
_adding: Final[dict[str, sa.Executable]] = {}


def add(connection: Connection, pending: Sequence[PendingAlert]) -> None:
    """A new alert replaces an unsent one of the same kind, match and subscription."""
    if not pending:
        return
    if (dialect := connection.dialect.name) not in _adding:
        new = upsert(connection, alerts).from_select(list(alerts.columns), _NEW_ALERTS)
        fresh = {name: new.excluded[name] for name in ("seat", "seq", "due", "tries")}
        _adding[dialect] = new.on_conflict_do_update(index_elements=_KEY, set_=fresh)
    connection.execute(_adding[dialect], [it._asdict() for it in pending])


def next_due(connection: Connection) -> int | None:
    due: int | None = connection.scalar(select(func.min(alerts.c.due)))
    return due


def claim(connection: Connection, uptime: int, until: int, most: int) -> list[Alert]:
    """Postpone the due alerts and return them, so another server sends them only if this dies."""
    due = alerts.c.due <= uptime
    first = select(*_KEY).where(due).order_by(alerts.c.due).limit(most)
    claiming = update(alerts).where(sa.tuple_(*_KEY).in_(first), due)
    claimed = claiming.values(due=until, tries=alerts.c.tries + 1).returning(*alerts.columns)
    return [Alert(*row) for row in connection.execute(claimed)]


def matches_before(connection: Connection, rematches: Collection[str]) -> dict[str, str]:
    """The id of the match that each rematch follows."""
    query = select(matches.c.rematch, matches.c.id).where(matches.c.rematch.in_(rematches))
    return dict(connection.execute(query).all()) if rematches else {}


def _as_claimed(alert: Alert) -> list[Any]:
    """Conditions on every column, so that a newer alert that replaced this one is untouched."""
    return [column == getattr(alert, column.name) for column in alerts.columns]


def remove(connection: Connection, alert: Alert) -> None:
    connection.execute(delete(alerts).where(*_as_claimed(alert)))


def postpone(connection: Connection, alert: Alert, due: int, tries: int) -> None:
    connection.execute(update(alerts).where(*_as_claimed(alert)).values(due=due, tries=tries))
