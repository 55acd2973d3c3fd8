"""What a player's stream reads at each wake."""

from contextlib import contextmanager

from sqlalchemy import insert

from hemloch.model.credentials import Caller
from hemloch.storage import seats
from hemloch.storage.connection import open_engine, parse_url, writing
from hemloch.storage.migrations import migrate
from hemloch.storage.schema import credentials, matches

SINCE = 1_000_000
CURRENT = {
    "old and open": {"status": "playing", "updated_at": 2},
    "old and offered again": {"offer": "rematch orange"},
    "just over": {"updated_at": SINCE},
    "a new challenge": {"status": "waiting", "blue_player": None, "created_at": SINCE},
}


def add(connection, rows):
    base = {
        "game": "hemloch", "mode": "remote", "status": "finished", "seq": 3, "rev": 3,
        "public": False, "orange": "Ann", "blue": "Raven", "search": "", "offer": None,
        "blue_player": "raven", "created_at": 1, "updated_at": 1,
    }  # fmt: skip
    whole = [base | row | {"id": id_} for id_, row in rows.items()]
    connection.execute(insert(matches), whole)
    seat = {"digest": "raven", "seat": "blue", "kind": "player"}
    held = [seat | {"match_id": it["id"], "at": it["created_at"]} for it in whole]
    connection.execute(insert(credentials), held)


@contextmanager
def counting(connection):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    yield steps
    connection.connection.set_progress_handler(None, 1)


def test_a_wake_finds_what_connecting_does_at_no_cost_for_past_matches(new_database):
    migrate(url := parse_url(new_database()))
    costs = []
    with open_engine(url) as engine, writing(engine) as connection:
        add(connection, CURRENT)
        for more in (10, 2000):
            past = [{}, {"status": "closed"}, {"offer": "rematch orange declined"}]
            add(connection, {f"{more} {it}": past[it % 3] for it in range(more)})
            with counting(connection) as steps:
                found = seats.current_again(connection, "raven", SINCE, known=["just over"])
            costs.append(len(steps))
            whole = seats.current(connection, Caller.for_player("raven", "Raven").owner, SINCE)
            assert sorted(it.match.id for it in found) == sorted(CURRENT)
            assert [it.match.id for it in found] == [it.match.id for it in whole]
    assert costs[1] <= 1.1 * costs[0]
