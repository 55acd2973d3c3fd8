"""Pausing by agreement."""

import msgspec
import pytest

from hemloch.engine import rival_of
from hemloch.model.alerts import Alert, AlertKind, Subscription, alerts_for
from hemloch.model.change import Change
from hemloch.model.clock import DAY, RESUME_NOTICE, TimeControl
from hemloch.model.credentials import Caller, CredentialKind
from hemloch.model.refusal import Refusal
from hemloch.services.alerts.sending import _news
from hemloch.services.matches import clocks, endings, offers, pauses
from hemloch.storage import deadlines, pruning, subscriptions
from hemloch.views.api import view_json
from tests.support.admin import sql
from tests.support.matches import SeatedMatch, advance_uptime, new_browser

pytestmark = pytest.mark.anyio
LIVE = TimeControl(300, 10)


async def paused_after(runtime, seconds, pace=LIVE):
    table = await SeatedMatch.create(runtime, pace=pace)
    await table.start_clocks()
    await pauses.pause(runtime, table.id, table.orange)
    await advance_uptime(runtime, seconds)
    return table, await pauses.pause(runtime, table.id, table.blue)


def api_clock(match, uptime):
    return msgspec.json.decode(view_json(match, None, uptime))["clock"]


async def test_a_pause_keeps_the_time_and_a_live_clock_gives_notice(runtime, other):
    table, match = await paused_after(runtime, 100)
    seat = match.to_act
    assert await runtime.db.read(deadlines.next_due) is None
    uptime = await advance_uptime(other, 86400)
    await clocks.end_overdue(other)
    shown = api_clock(await table.now(), uptime)
    assert (shown[seat], shown["running"], shown["paused"]) == (200_000, None, True)

    for _ in range(2):
        match = await pauses.resume(other, table.id, getattr(table, rival_of(seat)))
    assert await runtime.db.read(deadlines.next_due) == uptime + RESUME_NOTICE + 200_000
    shown = api_clock(match, uptime + 2000)
    assert (shown[seat], shown["running"], shown["starts_in"]) == (200_000, seat, 3000)
    await advance_uptime(runtime, 204)
    await clocks.end_overdue(runtime)
    assert (await table.now()).is_open
    await advance_uptime(runtime, 1)
    await clocks.end_overdue(runtime)
    assert (await table.now()).result.winner == rival_of(seat)


async def test_a_day_clock_resumes_at_once(lite):
    table, _ = await paused_after(lite, 3600, TimeControl(days=1))
    uptime = await advance_uptime(lite, 500)
    assert (await pauses.resume(lite, table.id, table.blue)).deadline == uptime + DAY - 3_600_000


async def test_asking_stops_nothing_and_lapses_with_a_move(lite):
    table = await SeatedMatch.create(lite, pace=LIVE)
    before = await table.start_clocks()
    for _ in range(2):
        asked = await pauses.pause(lite, table.id, table.orange)
    assert (asked.paused, asked.deadline, asked.pause_asked_by) == (
        False,
        before.deadline,
        "orange",
    )
    await table.move()
    assert not (await pauses.pause(lite, table.id, table.blue)).paused
    assert (await pauses.resume(lite, table.id, table.orange)).pause_asked_by is None


async def test_a_move_ends_the_pause_and_costs_what_was_used_before_it(lite):
    table, match = await paused_after(lite, 100)
    uptime = await advance_uptime(lite, 5000)
    moved = await table.move()
    assert (moved.paused, moved.clock.left(match.to_act)) == (False, 210_000)
    assert list(moved.timings.values())[-1] == 100_000
    assert moved.deadline == uptime + RESUME_NOTICE + moved.clock.left(moved.to_act)
    await advance_uptime(lite, 2)
    assert (await table.move()).since == uptime + RESUME_NOTICE  # the notice is given only once


async def test_given_time_and_a_takeback_leave_it_paused_and_an_end_does_not(lite):
    table, match = await paused_after(lite, 100)
    seat, waiting = match.to_act, getattr(table, rival_of(match.to_act))
    uptime = await advance_uptime(lite, 5000)
    assert (await clocks.give_time(lite, table.id, waiting)).clock_at(uptime).left(seat) == 260_000
    await offers.ask_takeback(lite, table.id, waiting, match.seq)
    back = await offers.accept_takeback(lite, table.id, getattr(table, seat), match.seq)
    assert (back.paused, back.deadline, back.clock.left(seat)) == (True, None, 260_000)
    assert not (await endings.resign(lite, table.id, waiting)).paused


async def test_a_late_resend_undoes_nothing(lite):
    table, first = await paused_after(lite, 1)
    await pauses.resume(lite, table.id, table.orange, first.stops)
    with pytest.raises(Refusal, match="stale"):
        await pauses.pause(lite, table.id, table.blue, first.stops - 1)
    for caller in (table.orange, table.blue):
        await pauses.pause(lite, table.id, caller)
    with pytest.raises(Refusal, match="stale"):
        await pauses.resume(lite, table.id, table.orange, first.stops)


async def test_it_comes_too_late_once_the_time_is_up(lite):
    with pytest.raises(Refusal, match="not-in-play"):
        await paused_after(lite, 300)


async def test_the_computers_move_leaves_it_paused(lite):
    table = await SeatedMatch.create(lite, "bot", pace=LIVE)
    table.blue = Caller(CredentialKind.COMPUTER)
    await table.move()
    assert (await pauses.pause(lite, table.id, table.orange)).paused
    assert (await table.move()).paused


async def test_who_may_not_pause(lite):
    untimed, timed = await SeatedMatch.create(lite), await SeatedMatch.create(lite, pace=LIVE)
    with pytest.raises(Refusal, match="no-pause"):
        await pauses.pause(lite, untimed.id, untimed.orange)
    with pytest.raises(Refusal, match="not-seated"):
        await pauses.resume(lite, timed.id, new_browser())
    await sql(lite, "UPDATE matches SET league = 'x', rev = rev + 1")
    await timed.now()
    with pytest.raises(Refusal, match="no-pause/league"):
        await pauses.pause(lite, timed.id, timed.orange)


async def test_no_warning_comes_in_a_pause_and_its_end_calls_the_seat_to_act(lite):
    _, match = await paused_after(lite, 100)
    assert not Alert(match.id, "", AlertKind.SHORT, match.to_act, match.seq, 0, 0).is_still_true(
        match
    )
    change = Change(match, 0, 900_000)
    change.set_paused(False)
    assert {(it.kind, it.seat, it.due) for it in alerts_for(change)} == {
        (AlertKind.RESUMED, match.to_act, 0),
        (AlertKind.SHORT, match.to_act, 900_000 + RESUME_NOTICE + 140_000),
    }
    assert await lite.db.read(pruning.idle_since, pruning.Prunable.MATCHES, 2**60) == []


async def test_only_the_rivals_resuming_alerts_and_with_the_true_time(lite):
    table, match = await paused_after(lite, 100)
    mover = getattr(table, match.to_act)
    await lite.db.write(subscriptions.save, Subscription("s", mover.digest, "", "", "", "", "", 0))
    for seat, owed in ((match.to_act, []), (rival_of(match.to_act), ["resumed"])):
        for caller in (table.orange, table.blue):
            await pauses.pause(lite, table.id, caller)
        match = await pauses.resume(lite, table.id, getattr(table, seat))
        query = "SELECT news FROM alerts WHERE due = 0"
        assert (
            await lite.db.read(lambda it, q: it.exec_driver_sql(q).scalars().all(), query) == owed
        )
    alert = Alert(match.id, "s", "resumed", match.to_act, match.seq, 0, 0)
    news = _news(match, alert, await lite.uptime.now())
    assert alert.is_still_true(match)
    assert news.title == "The match has been resumed"
    assert news.body.endswith("with 3 min 20 s left.")


async def test_accepting_a_withdrawn_request_makes_no_new_one(lite):
    table = await SeatedMatch.create(lite, pace=LIVE)
    await pauses.pause(lite, table.id, table.orange)
    await offers.drop_offer(lite, table.id, table.orange)
    with pytest.raises(Refusal, match="no-pause/withdrawn"):
        await pauses.pause(lite, table.id, table.blue, may_ask=False)
    assert (await table.now()).offer is None
