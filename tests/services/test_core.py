import asyncio

import pytest

from app.services import hub, lobby, moves, seating
from app.services.core import open_core
from app.services.refusal import Refusal
from app.storage import refusals
from tests.support.tables import SeatedMatch, new_browser

pytestmark = pytest.mark.anyio


async def sql(core, statement):
    await core.db.write(lambda connection: connection.exec_driver_sql(statement).rowcount)


async def test_a_stale_cache_never_decides(core):
    table = await SeatedMatch.create(core)
    async with open_core(core.settings, migrated=True) as other:
        await other.change(table.id, lambda draft: draft.revoke(lambda held: held.seat == "blue"))
    with pytest.raises(Refusal, match="do not hold a seat"):
        await moves.resign(core, table.id, table.blue)
    assert (await table.now()).status == "playing"


async def test_a_loser_in_a_shared_commit_spoils_nobody_elses_write(core):
    tables = [await SeatedMatch.create(core) for _ in range(10)]
    await sql(core, f"UPDATE matches SET rev = rev + 1 WHERE id = '{tables[4].id}'")
    await asyncio.gather(*(moves.resign(core, table.id, table.blue) for table in tables))
    for table in tables:
        match = await core.reload(table.id)
        assert [entry.kind for entry in match.entries] == ["start", "join", "resign"]


async def test_the_cache_is_bounded_and_an_evicted_match_replays_the_same(core, monkeypatch):
    monkeypatch.setattr(hub, "CACHED_MATCHES", 2)
    first = await SeatedMatch.create(core)
    for _ in range(10):
        played = await first.move()
    for _ in range(2):
        await SeatedMatch.create(core)
    assert core.hub.get(first.id) is None
    assert (await first.now()).play == played.play


@pytest.mark.parametrize(
    ("harm", "seq"),
    [
        ("""UPDATE entries SET payload = '{"steps": ["pass"]}' WHERE seq = 3""", 3),
        ("UPDATE entries SET payload = 'junk' WHERE seq = 1", 1),
        ("DELETE FROM entries WHERE seq = 3", 2),
    ],
)
async def test_a_damaged_match_still_lists_and_can_be_closed(core, harm, seq):
    table = await SeatedMatch.create(core)
    await table.move()
    await sql(core, harm)
    match = await core.reload(table.id)
    assert match.damage.seq == seq
    with pytest.raises(Refusal, match="damaged"):
        await moves.move(core, table.id, table.blue, match.seq, ["pass"])
    assert [listed.row.id for listed in (await lobby.lobby_for(core, table.blue)).yours] == [
        table.id
    ]
    closed = await core.change(table.id, lambda draft: moves.close(draft, "admin", "Broken."))
    assert (closed.status, closed.closed_because) == ("closed", "Broken.")


async def test_only_the_latest_refused_moves_are_kept(core, monkeypatch):
    monkeypatch.setattr(refusals, "KEPT", 3)
    table = await SeatedMatch.create(core)
    for _ in range(5):
        with pytest.raises(Refusal):
            await moves.move(core, table.id, table.orange, 2, ["spoil \x00"])
    kept = await core.db.read(lambda connection: refusals.of_match(connection, table.id))
    assert [(refused.seat, refused.code) for refused in kept] == [("orange", "illegal-step")] * 3


async def test_a_seat_link_seats_one_more_browser_once(core):
    table, phone = await SeatedMatch.create(core, join=False), new_browser()
    link = await seating.seat_link(core, table.id, table.orange)
    match = await seating.claim(core, table.id, link, phone)
    assert match.you(phone) == match.you(table.orange) == "orange"
    with pytest.raises(Refusal, match="used or replaced"):
        await seating.claim(core, table.id, link, new_browser())
    joined, _ = await seating.join(
        core, table.id, "Blue", seating.invite_of(match, phone), table.blue
    )
    assert joined.status == "playing"


async def test_the_lobby_puts_your_turn_first_and_lists_only_public_tables(core):
    mine = await SeatedMatch.create(core)
    wish = seating.NewMatch("remote", "Orange", (await mine.now()).play.state.setup.cards)
    waiting, _ = await seating.create(core, wish, "client", mine.orange)
    to_join = await SeatedMatch.create(core, join=False, public=True)
    to_watch = await SeatedMatch.create(core, public=True)
    await SeatedMatch.create(core, join=False)
    found = await lobby.lobby_for(core, mine.orange)
    ids = [
        [listed.row.id for listed in part] for part in (found.yours, found.to_join, found.to_watch)
    ]
    assert ids == [[mine.id, waiting.id], [to_join.id], [to_watch.id]]
