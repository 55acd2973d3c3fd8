"""Vacations: the allowance, and what they stop."""

import time
from dataclasses import replace

import pytest

from hemloch.formats.shipped import default_cards
from hemloch.model.alerts import Subscription
from hemloch.model.clock import DAY, HOUR, TimeControl
from hemloch.model.refusal import Refusal
from hemloch.model.vacations import YEAR
from hemloch.runtime.context import open_runtime
from hemloch.runtime.ids import new_secret
from hemloch.services.admin import actions
from hemloch.services.hosting import maintenance
from hemloch.services.leagues import calls, organiser
from hemloch.services.matches import clocks, club_notices, endings, offers, pauses, seating
from hemloch.services.players import accounts, devices, follow_ups, vacations
from hemloch.storage import pruning, subscriptions
from tests.support import rated_play
from tests.support.matches import SeatedMatch, advance_uptime, new_browser
from tests.support.players import PASSWORD

pytestmark = pytest.mark.anyio
DAYS = TimeControl(days=3)


class Calendar:
    now = 1_800_000_000_000

    async def wait(self, runtime, milliseconds):
        self.now += milliseconds
        await advance_uptime(runtime, milliseconds / 1000)
        await clocks.end_overdue(runtime)
        await vacations.end_due(runtime)


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    made = Calendar()
    monkeypatch.setattr(time, "time_ns", lambda: made.now * 10**6)
    return made


async def named(runtime, name="Ada"):
    who = devices.NewDevice("client", browser := new_browser(), "Firefox", new_secret())
    _, session, _ = await accounts.register(runtime, name, PASSWORD, who, "")
    return await devices.recognise(runtime, browser, session)


async def table_of(runtime, host, pace=DAYS):
    """The host is to move."""
    request = seating.NewMatch("remote", "Host", default_cards(), first="orange", pace=pace)
    match, _ = await seating.create(runtime, request, "client", host)
    await seating.join(runtime, match.id, "Blue", match.invite_of(host), blue := new_browser())
    return SeatedMatch.of(runtime, match.id, host, blue)


async def left(table, seat="orange"):
    return (await table.now()).clock_at(await table.runtime.uptime.exact()).left(seat)


async def test_it_stops_day_clocks_old_and_new_and_ends_by_itself(runtime, other, calendar):
    ada = await named(runtime)
    old = await table_of(runtime, ada)
    await calendar.wait(runtime, DAY)
    await other.uptime.exact()
    until = (await vacations.take(other, ada, 10)).until
    new, live = await table_of(runtime, ada), await table_of(runtime, ada, TimeControl(300))
    assert (await new.now()).vacations.orange == until == calendar.now + 10 * DAY
    await calendar.wait(runtime, 10 * DAY - 1000)
    assert ((await old.now()).is_stopped, (await live.now()).is_open) == (True, False)
    await calendar.wait(other, 1000)
    await calendar.wait(runtime, HOUR)
    assert (await left(old), await left(new)) == (2 * DAY - HOUR, 3 * DAY - HOUR)
    await calendar.wait(runtime, 2 * DAY - HOUR)
    assert ((await old.now()).is_open, (await new.now()).is_open) == (False, True)


async def test_the_rivals_clock_runs_and_a_rematch_is_stopped_too(lite, calendar):
    table = await table_of(lite, ada := await named(lite))
    await vacations.take(lite, ada, 10)
    await table.move()
    await calendar.wait(lite, DAY)
    assert await left(table, "blue") == 2 * DAY
    assert (await endings.resign(lite, table.id, table.blue)).vacations.orange is None
    for caller in (ada, table.blue):
        over = await offers.rematch(lite, table.id, caller, "client")
    assert (await lite.matches.fetch(over.rematch)).vacations.orange


async def test_a_pause_and_a_vacation_each_keep_the_clock_stopped(lite, calendar):
    table = await table_of(lite, ada := await named(lite))
    await vacations.take(lite, ada, 1)
    for caller in (ada, table.blue):
        await pauses.pause(lite, table.id, caller)
    await calendar.wait(lite, 5 * DAY)
    await vacations.take(lite, ada, 5)
    await pauses.resume(lite, table.id, table.blue)
    await calendar.wait(lite, 4 * DAY)
    assert await left(table) == 3 * DAY


async def test_silence_does_not_count_meanwhile_and_nothing_is_pruned(lite, calendar):
    table = await table_of(lite, ada := await named(lite), pace=None)
    await calendar.wait(lite, 6 * DAY)
    await vacations.take(lite, ada, 20)
    for wait in (19 * DAY, DAY, DAY - 1000):
        await calendar.wait(lite, wait)
        with pytest.raises(Refusal, match="not-silent"):
            await endings.end_abandoned(lite, table.id, table.blue, win=True)
        assert not await lite.db.read(pruning.idle_since, "matches", calendar.now - DAY)
    await calendar.wait(lite, 1000)
    assert (await endings.end_abandoned(lite, table.id, table.blue, True)).result.winner == "blue"


async def test_it_does_not_save_a_clock_that_has_run_out(lite):
    table = await table_of(lite, ada := await named(lite))
    await advance_uptime(lite, 3 * 86400)
    await vacations.take(lite, ada, 5)
    await clocks.end_overdue(lite)
    assert not (await table.now()).is_open


async def test_the_allowance(lite, calendar):
    ada, began = await named(lite), calendar.now

    async def take(days):
        allowance = await vacations.take(lite, ada, days)
        return allowance.until and (allowance.until - began) / DAY, allowance.days_left

    assert await take(0) == (None, 30)
    assert await take(14) == (14, 16)
    calendar.now += HOUR
    assert await take(14) == (14, 16)
    calendar.now += 2 * DAY
    assert await take(28) == (30, 0)
    with pytest.raises(Refusal, match="no-vacation"):
        await take(29)
    assert await take(0) == await take(0) == (None, 27)
    assert (await take(27))[1] == 0
    calendar.now = began + YEAR
    assert await take(0) == (None, 3)
    for days in (-1, 31, None):
        with pytest.raises(Refusal, match="bad-option"):
            await take(days)
    with pytest.raises(Refusal, match="signed-out"):
        await vacations.take(lite, new_browser(), 1)


async def test_another_server_finishes_what_a_crash_cut_short(lite, monkeypatch):
    async def crash(*_):
        raise SystemError

    table = await table_of(lite, ada := await named(lite))
    monkeypatch.setattr(vacations, "finish", crash)
    with pytest.raises(SystemError):
        await vacations.take(lite, ada, 5)
    await follow_ups.finish_pending(lite)
    assert (await table.now()).is_stopped


async def test_a_restore_keeps_it_and_learns_of_an_early_end(
    runtime, calendar, migrated_database, tmp_path
):
    table = await table_of(runtime, ada := await named(runtime))
    await calendar.wait(runtime, DAY)
    await vacations.take(runtime, ada, 10)
    maintenance.backup(runtime.settings, path := tmp_path / "backup.db", True, int)

    settings = replace(runtime.settings, database_url=migrated_database())
    maintenance.restore(settings, path, int)
    async with open_runtime(settings, migrated=True) as moved:
        there = SeatedMatch.of(moved, table.id, ada, table.blue)
        assert (await vacations.allowance_of(moved, ada.player)).days_left == 20
        assert (await there.now()).is_stopped
        await vacations.take(moved, ada, 0)
        assert ((await there.now()).is_stopped, await left(there)) == (False, 2 * DAY)

    await actions.delete(runtime, table.id, "admin")
    await calendar.wait(runtime, DAY)
    await vacations.take(runtime, ada, 0)
    maintenance.restore(runtime.settings, path, int)
    await follow_ups.finish_pending(runtime)
    assert ((await table.now()).is_stopped, await left(table)) == (False, 2 * DAY)


async def test_only_one_that_ends_by_itself_alerts(lite, calendar):
    await table_of(lite, ada := await named(lite))
    await lite.db.write(subscriptions.save, Subscription("s", ada.player.id, "", "", "", "", "", 0))

    def turns(connection):
        return connection.exec_driver_sql("SELECT 1 FROM alerts WHERE news = 'turn'").all()

    for days in (5, 0, 1):
        await vacations.take(lite, ada, days)
    assert not await lite.db.read(turns)
    await calendar.wait(lite, DAY)
    assert await lite.db.read(turns)


@pytest.fixture
async def club(lite, monkeypatch):
    monkeypatch.setattr(rated_play, "TIME_CONTROL", DAYS)
    return await rated_play.SeatedLeague.gather(lite, start=False)


@pytest.mark.parametrize("days", [14, 2])
async def test_it_counts_as_turning_up_in_a_league_even_once_over(lite, club, calendar, days):
    for player in club.players:
        await vacations.take(lite, player, days)
    pairing = (await organiser.start(lite, club.id, club.organiser)).undecided[0]
    first = (await lite.matches.fetch(pairing.match_id)).to_act
    await vacations.take(lite, club.by_id[getattr(pairing, first)], 0)
    for wait in (2 * DAY, DAY):
        await calendar.wait(lite, wait)
    assert (await club.now()).pairings[0].winner == {"orange": "blue", "blue": "orange"}[first]


async def test_a_days_league_calls_only_dismissibly_and_not_meanwhile(lite, club):
    await organiser.start(lite, club.id, club.organiser)
    for player in club.players:
        assert (await calls.call_for(lite, player)).match_id
        elsewhere = await (await table_of(lite, player)).now()
        assert not await club_notices.notice_for(lite, elsewhere, player)
        await vacations.take(lite, player, 5)
        assert not (await calls.call_for(lite, player)).match_id
