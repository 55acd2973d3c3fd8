"""The latest comparison of each user set, finished or not."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from hemloch.bots.differences import Figure, PairedTally, Sums
from hemloch.engine import CardSet
from hemloch.model.editor.balance_runs import RunStatus
from hemloch.model.editor.comparisons import Baseline, Comparison
from hemloch.storage.editor import runs
from hemloch.storage.schema import comparisons


class _StoredTally(Struct):
    sums: list[tuple[Figure, Sums]]
    method: int


def find(connection: Connection, set_id: str) -> Comparison | None:
    query = select(comparisons).where(comparisons.c.set_id == set_id)
    if not (row := connection.execute(query).first()):
        return None
    cards = msgspec.json.decode(row.cards, type=CardSet)
    baseline = msgspec.json.decode(row.baseline, type=Baseline)
    stored = msgspec.json.decode(row.tally, type=_StoredTally)
    progress = RunStatus(row.status), row.spent, row.at, stored.method
    tally = PairedTally(row.played, dict(stored.sums))
    return Comparison(set_id, row.id, cards, *progress, tally, baseline)


def stalled(connection: Connection, since: int, most: int) -> list[Comparison]:
    ids = runs.stalled_sets(connection, comparisons, since, most)
    return [run for set_id in ids if (run := find(connection, set_id))]


def begin(connection: Connection, run: Comparison) -> None:
    runs.begin(connection, comparisons, run, _stored(run), baseline=run.baseline)


def save_progress(connection: Connection, run: Comparison, played_before: int) -> bool:
    return runs.save_progress(connection, comparisons, run, _stored(run), played_before)


def _stored(run: Comparison) -> _StoredTally:
    return _StoredTally(list(run.tally.sums.items()), run.method)
