import asyncio

import pytest

from app.services import moves, offers
from app.services.limits import Limits
from app.services.refusal import Refusal
from tests.support.tables import SeatedMatch, new_browser

pytestmark = pytest.mark.anyio


async def test_a_takeback_needs_the_rival_and_only_adds_to_the_log(core):
    table = await SeatedMatch.create(core)
    before = await table.now()
    await table.move()
    replied = await table.move()
    asked = await offers.ask_takeback(core, table.id, table.orange, replied.seq)
    assert (asked.seq, offers.offer_of(asked)) == (replied.seq, offers.Offer("takeback", "orange"))
    with pytest.raises(Refusal, match="no longer asking"):
        await offers.accept_takeback(core, table.id, table.orange, replied.seq)
    taken = await offers.accept_takeback(core, table.id, table.blue, replied.seq)
    assert (taken.play, taken.row.to_act, taken.row.offer) == (before.play, "orange", None)
    assert taken.entries[:-1] == replied.entries
    after = await table.move()
    core.hub.forget(table.id)
    assert (await table.now()).play == after.play


async def test_a_takeback_never_crosses_a_chance_step(core):
    table = await SeatedMatch.create(core, "hotseat")
    while len((match := await table.move()).play.state.nights) == 1:
        assert offers.takeback_point(match, table.orange) is not None
    with pytest.raises(Refusal, match="no move to take back"):
        await offers.ask_takeback(core, table.id, table.orange, match.seq)


async def test_a_request_lapses_with_the_next_move(core):
    table = await SeatedMatch.create(core)
    await offers.ask_takeback(core, table.id, table.orange, (await table.move()).seq)
    assert offers.offer_of(await table.move()) is None


async def test_both_asking_for_a_rematch_at_once_makes_one_with_the_start_swapped(core):
    table = await SeatedMatch.create(core, agendas=True, backs=("spires",))
    await moves.resign(core, table.id, table.blue)
    clicks = [table.orange, table.blue] * 2
    await asyncio.gather(*(offers.rematch(core, table.id, who, "client") for who in clicks))
    old = await table.now()
    new = await core.fetch(old.row.rematch)
    assert new.play.steps[0] == "supremacy blue"
    assert (new.play.state.setup, new.names) == (old.play.state.setup, old.names)
    assert (new.you(table.orange), new.you(table.blue)) == ("orange", "blue")
    count = await core.db.read(lambda c: c.exec_driver_sql("SELECT count(*) FROM matches").scalar())
    assert count == 2


async def test_chat_is_for_the_players_and_leaves_seq_alone(core):
    table = await SeatedMatch.create(core)
    seq = (await table.now()).seq
    await asyncio.gather(*(offers.say(core, table.id, table.blue, f"<i>{n}") for n in range(5)))
    match = await core.reload(table.id)
    assert sorted(line.text for line in match.chat) == [f"<i>{n}" for n in range(5)]
    assert match.seq == seq
    with pytest.raises(Refusal, match="do not hold a seat"):
        await offers.say(core, table.id, new_browser(), "hello")
    with pytest.raises(Refusal, match="at most 500"):
        await offers.say(core, table.id, table.blue, "x" * 501)


async def test_a_flood_of_chat_is_slowed_for_its_sender_alone(core):
    table = await SeatedMatch.create(core)
    core.limits = Limits(enabled=True)
    with pytest.raises(Refusal, match="Too many messages"):
        for _ in range(100):
            await offers.say(core, table.id, table.blue, "hello")
    assert (await offers.say(core, table.id, table.orange, "enough")).chat[-1].text == "enough"
