"""Nobody loses on time to an outage."""

import time

import psutil

from tests.support.api import ApiMatch
from tests.support.programs import eventually

OUTAGE_SECONDS = 2.5


def left(match):
    clock = match.view()["clock"]
    return clock[clock["running"]]


def assert_given_back(match, outage):
    """The clock is charged for no more than the time in which the server was up."""
    began, before = time.monotonic(), left(match)
    down = outage()
    eventually(lambda: match.get().status_code == 200)
    now = left(match)
    eventually(lambda: left(match) < now)
    charged = before - left(match)
    assert charged < 1000 * (time.monotonic() - began - down) + 600


def test_a_killed_or_frozen_server_charges_nobody_and_then_time_runs_out(own_server, database_url):
    server = own_server(database_url)
    match = ApiMatch(server, clock={"seconds": 600})
    match.start_clocks()

    def killed():
        server.kill()
        time.sleep(OUTAGE_SECONDS)
        server.start()
        return OUTAGE_SECONDS

    def frozen():
        process = psutil.Process(server.process.pid)
        process.suspend()
        time.sleep(OUTAGE_SECONDS)
        process.resume()
        time.sleep(0.6)
        return OUTAGE_SECONDS

    assert_given_back(match, killed)
    assert_given_back(match, frozen)
    server.sql("UPDATE uptime SET counted = counted + 600000")
    eventually(lambda: server.sql("SELECT status FROM matches") == [("finished",)])
    assert match.view()["result"]["reason"] == "time"


def test_a_database_that_takes_no_write_charges_nobody(own_server):
    server = own_server()
    match = ApiMatch(server, clock={"seconds": 600})
    match.start_clocks()

    def failing():
        refuse = "BEFORE UPDATE ON uptime BEGIN SELECT abs(-9223372036854775808); END"
        server.sql(f"CREATE TRIGGER failing {refuse}")
        time.sleep(OUTAGE_SECONDS)
        server.sql("DROP TRIGGER failing")
        return OUTAGE_SECONDS

    assert_given_back(match, failing)
