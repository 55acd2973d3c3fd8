"""The latest balance run of each user set, finished or not."""

from collections import Counter, defaultdict

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from hemloch.bots.balance import Tally
from hemloch.engine import CardSet
from hemloch.model.editor.balance_runs import BalanceRun, RunStatus
from hemloch.storage.editor import runs
from hemloch.storage.schema import trials


class _StoredTally(Struct, array_like=True):
    happenings: list[tuple[tuple[str, ...], int, float]]
    scores: dict[int, int]
    leads: dict[int, int]
    parts: dict[str, int]
    method: int = 1


def find(connection: Connection, set_id: str) -> BalanceRun | None:
    if not (row := connection.execute(select(trials).where(trials.c.set_id == set_id)).first()):
        return None
    cards = msgspec.json.decode(row.cards, type=CardSet)
    stored = msgspec.json.decode(row.tally, type=_StoredTally)
    progress = RunStatus(row.status), row.spent, row.at, stored.method
    return BalanceRun(set_id, row.id, cards, *progress, _tally(stored))


def stalled(connection: Connection, since: int, most: int) -> list[BalanceRun]:
    ids = runs.stalled_sets(connection, trials, since, most)
    return [run for set_id in ids if (run := find(connection, set_id))]


def begin(connection: Connection, run: BalanceRun) -> None:
    runs.begin(connection, trials, run, _stored(run))


def save_progress(connection: Connection, run: BalanceRun, played_before: int) -> bool:
    return runs.save_progress(connection, trials, run, _stored(run), played_before)


def _stored(run: BalanceRun) -> _StoredTally:
    tally = run.tally
    happenings = [(it, times, tally.points.get(it, 0.0)) for it, times in tally.times.items()]
    return _StoredTally(happenings, tally.scores, tally.leads, tally.parts, run.method)


def _tally(stored: _StoredTally) -> Tally:
    times = Counter({it: count for it, count, _ in stored.happenings})
    points = defaultdict(float, {it: earned for it, _, earned in stored.happenings})
    scores, leads = Counter(stored.scores), Counter(stored.leads)
    return Tally(times, points, scores, leads, Counter(stored.parts))
