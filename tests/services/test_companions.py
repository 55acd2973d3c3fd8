import pytest
from msgspec.structs import replace

from app.companions.seekers import SEEKERS
from app.companions.seekers.avatars import AddAvatar, CarryPotions
from app.companions.seekers.bait import BuyBait
from app.services import companions
from app.services.log import Close
from app.services.match import SPECTATOR
from app.services.refusal import Refusal

pytestmark = pytest.mark.anyio


@pytest.fixture
async def table(core):
    match = await companions.create(core, SEEKERS, {"spent": "removed"}, "client", SPECTATOR, None)
    for name in ("orange", "blue"):
        await companions.act(core, match.id, 1, AddAvatar(name), {}, "client")
    return match.id


async def test_an_undo_holds_back_an_action_chosen_before_it(core, table):
    await companions.undo(core, table, 3, "client")
    with pytest.raises(companions.Clash) as clash:
        await companions.act(core, table, 3, BuyBait("orange", "hill"), {}, "client")
    assert [line.kind for line in clash.value.lines] == ["undo"]


async def test_a_closed_companion_is_read_but_not_changed(core, table):
    def close(draft):
        draft.append("close", "admin", Close("over"))
        draft.set(status="closed")

    await core.change(table, close)
    assert len((await companions.fetch(core, table)).ledger.state.avatars) == 2
    with pytest.raises(Refusal, match="closed: over"):
        await companions.act(core, table, 4, CarryPotions("blue", 1), {}, "client")
    with pytest.raises(Refusal, match="closed: over"):
        await companions.undo(core, table, 3, "client")


async def test_a_full_log_takes_no_more(core, table, monkeypatch):
    monkeypatch.setattr(companions, "LONGEST_LOG", 3)
    with pytest.raises(Refusal, match="log is full"):
        await companions.act(core, table, 3, CarryPotions("blue", 1), {}, "client")


async def test_replay_names_the_first_entry_that_is_missing_or_wrong(core, table):
    match = await core.reload(table)
    start, orange, blue = match.entries
    assert companions.replay(match)[1] is None
    for entries, seq in (
        ((), 1),
        ((start, blue), 2),
        ((start, orange), 3),
        ((start, replace(orange, payload="[]"), blue), 2),
        ((start, orange, replace(blue, payload=orange.payload)), 3),
    ):
        damaged = replace(match, entries=entries)
        assert companions.replay(damaged)[1].seq == seq
        with pytest.raises(Refusal, match="damaged"):
            companions.companion_of(damaged)
