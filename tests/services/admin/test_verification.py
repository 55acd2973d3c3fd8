import json

import pytest

from app.companions.seekers import SEEKERS
from app.companions.seekers.avatars import AddAvatar
from app.services import companions, moves, offers
from app.services.admin import actions, search, sweep
from app.services.admin.inspection import inspect
from app.services.admin.search import Search
from app.services.match import SPECTATOR
from tests.support.admin import ADDRESS, Played, sql

pytestmark = pytest.mark.anyio

THIRD_MOVE = "match_id = 'ID' AND seq = 5"
ILLEGAL = '{"steps": ["pass"]}'
BREAKAGES = {
    f"UPDATE entries SET payload = '{ILLEGAL}' WHERE {THIRD_MOVE}": "pass: It is not the time",
    f"UPDATE entries SET payload = 'not JSON' WHERE {THIRD_MOVE}": "unreadable move entry",
    f"UPDATE entries SET kind = 'dance' WHERE {THIRD_MOVE}": "no such kind of entry",
    f"UPDATE entries SET actor = 'blue' WHERE {THIRD_MOVE}": "orange was to act",
    f"DELETE FROM entries WHERE {THIRD_MOVE}": "the entry is missing",
    "DELETE FROM entries WHERE match_id = 'ID' AND seq >= 5": "the entry is missing",
}


async def flagged(core):
    return {it.row.id: it.fault for it in (await search.find(core, Search(status="damaged"))).items}


async def test_every_way_for_a_match_to_stand_verifies(core):
    waiting, cancelled = [await Played.create(core, join=False) for _ in range(2)]
    resigned, closed, finished = [await Played.create(core) for _ in range(3)]
    undone = await (await Played.create(core, "hotseat")).move(2)
    await moves.cancel(core, cancelled.id, cancelled.callers["orange"])
    await moves.resign(core, resigned.id, resigned.callers["blue"])
    await actions.close(core, closed.id, "Abandoned", ADDRESS)
    await offers.ask_takeback(core, undone.id, undone.callers["blue"], undone.match.seq)
    await finished.finish()
    for played in (waiting, cancelled, resigned, closed, finished, undone):
        assert (await inspect(core, played.id, ADDRESS)).fault is None


async def test_damage_is_flagged_at_its_first_bad_step_and_the_match_opens_and_closes(core):
    for statement, reason in BREAKAGES.items():
        played = await (await Played.create(core)).move(2)
        good = len(played.match.play.steps)
        await played.move(2)
        await sql(core, statement.replace("ID", played.id))
        seen = await inspect(core, played.id, ADDRESS, "everything")
        assert seen.fault.text.startswith(f"Step {good + 1}, in log entry 5: "), statement
        assert reason in seen.fault.text
        assert (seen.position.at, seen.standing.headline[:5]) == (good, "Stuck")

        await actions.close(core, played.id, "Damaged", ADDRESS)
        seen = await inspect(core, played.id, ADDRESS)
        assert seen.standing.headline == "Closed, with no result: Damaged"
        assert (await flagged(core))[played.id].startswith(f"Step {good + 1},")


async def test_a_match_without_a_readable_start_still_opens(core):
    for statement in ("UPDATE entries SET payload = '[]'", "DELETE FROM entries"):
        played = await Played.create(core)
        await sql(core, statement)
        seen = await inspect(core, played.id, ADDRESS)
        assert (seen.position, seen.fault.damage.seq) == (None, 1)


async def test_a_wrong_stored_result_is_named_and_its_flag_goes_once_it_is_mended(core):
    played = await (await Played.create(core)).finish()
    right = played.match.row.result
    wrong = json.loads(right)
    total = wrong["influence"]["blue"]["total"]
    wrong["influence"]["blue"]["total"] = 999
    for stored, told in (
        (json.dumps(wrong), f"blue's total is stored as 999, but replays as {total}."),
        ("{", "The stored result is unreadable."),
    ):
        await sql(core, f"UPDATE matches SET result = '{stored}'")
        _, fault = await sweep.verify(core, played.id)
        assert fault.text.endswith(told)
        assert await flagged(core) == {played.id: fault.text}
    await sql(core, f"UPDATE matches SET result = '{right}'")
    assert (await sweep.verify(core, played.id))[1] is None
    assert await flagged(core) == {}


async def test_verifying_all_spans_batches_and_leaves_the_cache_alone(core):
    ids = [(await Played.create(core, join=False)).id for _ in range(sweep.BATCH + 2)]
    bad = {min(ids), max(ids)}
    await sql(core, f"UPDATE matches SET status = 'playing' WHERE id IN {tuple(bad)}")
    for match_id in ids:
        core.hub.forget(match_id)
    batches = [found async for found in sweep.verify_all(core)]
    assert sorted(match_id for found in batches for match_id in found) == sorted(ids)
    told = "After step 0, the last: the status is stored as playing, but replays as waiting."
    assert await flagged(core) == dict.fromkeys(bad, told)
    assert not any(map(core.hub.get, ids))


async def test_a_companions_log_is_told_and_verified(core):
    table = await companions.create(core, SEEKERS, {"spent": "removed"}, ADDRESS, SPECTATOR, None)
    for name in ("Ochre", "Navy"):
        await companions.act(core, table.id, 1, AddAvatar(name), {}, ADDRESS)
    await companions.undo(core, table.id, 3, ADDRESS)
    seen = await inspect(core, table.id, ADDRESS)
    assert (seen.fault, [it.standing for it in seen.log]) == (None, ["", "", "taken back", ""])
    assert "Ochre" in seen.log[1].lines[0].text
    await sql(core, "UPDATE entries SET payload = '{}' WHERE seq = 3")
    seen = await inspect(core, table.id, ADDRESS)
    assert seen.fault.text.startswith("Log entry 3: ")
    assert [it.standing for it in seen.log] == ["", "", "damaged", "not replayed"]
