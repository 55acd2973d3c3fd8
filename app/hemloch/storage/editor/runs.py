"""The queries that the tables of balance runs and of comparisons share."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Table, delete, insert, select, update

from hemloch.model.editor.balance_runs import Run, RunStatus


def stalled_sets(connection: Connection, table: Table, since: int, most: int) -> Sequence[str]:
    """The sets whose run is unfinished, and has made no progress since then."""
    idle = select(table.c.set_id).where(table.c.status == RunStatus.RUNNING, table.c.at < since)
    return connection.scalars(idle.order_by(table.c.at).limit(most)).all()


def begin(connection: Connection, table: Table, run: Run, tally: Struct, **copies: Struct) -> None:
    """It replaces any earlier run. If the set is deleted, this violates a foreign key."""
    connection.execute(delete(table).where(table.c.set_id == run.set_id))
    texts = {name: _text(it) for name, it in {"cards": run.cards, **copies}.items()}
    fixed = {"set_id": run.set_id, "id": run.id, **texts}
    connection.execute(insert(table), {**fixed, **_progress(run, tally)})


def save_progress(
    connection: Connection, table: Table, run: Run, tally: Struct, played_before: int
) -> bool:
    """False if it was replaced or deleted, or another server was first."""
    same = table.c.set_id == run.set_id, table.c.id == run.id, table.c.played == played_before
    saving = update(table).where(*same).values(**_progress(run, tally))
    return bool(connection.execute(saving).rowcount)


def _progress(run: Run, tally: Struct) -> Mapping[str, Any]:
    counts = {"played": run.played, "spent": run.spent, "at": run.at}
    return {"tally": _text(tally), "status": run.status.value, **counts}


def _text(value: Struct) -> str:
    return msgspec.json.encode(value).decode()
