import asyncio
from collections import Counter

import pytest

from hemloch.model.calls import TableCall
from hemloch.model.refusal import Refusal
from hemloch.model.seeks import LEASE
from hemloch.services.matches import calls, seating, seeking
from hemloch.services.players import blocking
from hemloch.services.players import matches as own
from tests.support.admin import sql
from tests.support.club import named, on_postgres, wish
from tests.support.matches import new_browser
from tests.support.refusals import raises_saying

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It moves only when it is read, or is set on."""
    time = [10**12]

    def read():
        time[0] += 1
        return time[0]

    monkeypatch.setattr(seeking, "now", read)
    return time


async def begin(runtime, caller, clock="5+10", rated=True, typed=""):
    return await seeking.begin(runtime, caller, clock, rated, "client", typed)


async def matches_of(runtime, caller):
    return [it.match for it in (await own.of(runtime, caller.holder)).items]


@on_postgres
async def test_a_crowd_on_two_servers_is_paired_once_each_however_often_they_tap(runtime, other):
    crowd = await named(runtime, *"ABCDEF")
    servers = [(server, it) for it in crowd for server in (runtime, other)]
    await asyncio.gather(*(begin(*it) for it in servers))
    for _ in crowd:
        found = await asyncio.gather(*(seeking.ask(*it) for it in servers))
        if all(it.match_id for it in found):
            break
    await asyncio.gather(*(begin(*it) for it in servers))
    held = [await matches_of(runtime, it) for it in crowd]
    assert sorted(Counter(match.id for (match,) in held).values()) == [2, 2, 2]
    assert all(it.rated and it.to_act and len(set(it.named.values())) == 2 for (it,) in held)


async def test_nobody_is_paired_with_one_who_left_blocked_them_or_wants_another_match(lite, clock):
    ada, *others = await named(lite, "Ada", "Stopped", "Closed", "Blocker", "Slow", "Casual")
    stopped, closed, blocker, slow, casual = others
    await blocking.block(lite, blocker, "Ada")
    await begin(lite, stopped)
    assert await seeking.stop(lite, stopped) is None
    await begin(lite, closed)
    await begin(lite, ada)
    clock[0] += LEASE
    (
        await begin(lite, blocker),
        await begin(lite, slow, "1d"),
        await begin(lite, casual, rated=False),
    )
    for caller in (ada, blocker, slow, casual, ada):
        assert (await seeking.ask(lite, caller)).match_id is None
    assert await seeking.waiting(lite, ada) == {
        ("5+10", True): 1,
        ("1d", True): 1,
        ("5+10", False): 1,
    }


async def test_one_who_has_gone_holds_up_a_farther_rival_only_for_their_lease(lite, clock):
    gone, ada, ben = await named(lite, "Gone", "Ada", "Ben")
    for caller in (gone, ada, ben):
        await begin(lite, caller)
    await sql(lite, "UPDATE seeks SET rating = 1600 WHERE name = 'Ben'")
    assert (await seeking.ask(lite, ada)).match_id is None
    clock[0] += LEASE
    await seeking.ask(lite, ben)
    match = await seeking.match_for(lite, await seeking.ask(lite, ada))
    assert set(match.names.values()) == {"Ada", "Ben"}
    assert (await seeking.stop(lite, ben)).match_id == match.id


async def test_a_guest_plays_the_computer_meanwhile_and_is_called(lite):
    (ada,), guest = await named(lite, "Ada"), new_browser()
    with raises_saying(Refusal, "needs a named player"):
        await begin(lite, guest)
    with raises_saying(Refusal, '"clock" must be one of 5'):
        await begin(lite, ada, "4+4")
    practice, _ = await seating.create(lite, seating.NewMatch("bot", "G", wish().cards), "", guest)
    assert await calls.call_at(lite, practice, guest) is None
    await begin(lite, guest, rated=False, typed="ada")
    assert await calls.call_at(lite, practice, guest) == TableCall(waits=True)
    await begin(lite, ada, rated=False)
    called = await calls.call_at(lite, practice, guest)
    (match,) = await matches_of(lite, ada)
    assert (called, match.rated, match.blue) == (TableCall(match.id), False, "ada (guest)")
    assert (await lite.matches.fetch(match.id)).held_by(guest) == "blue"
