"""Private notes."""

import asyncio

import pytest

from hemloch.model.notes import NOTES_LENGTH, Notes
from hemloch.model.refusal import Refusal
from hemloch.services.admin import actions
from hemloch.services.hosting import maintenance
from hemloch.services.matches import notes
from hemloch.services.players import deletion
from hemloch.storage.notes import texts_in
from tests.support.matches import SeatedMatch, new_browser

pytestmark = pytest.mark.anyio


async def write(table, text, version=0, seat="orange", through=None):
    caller = getattr(table, seat)
    return await notes.write(through or table.runtime, table.id, caller, text, version, "client")


async def test_each_seat_has_its_own_and_the_match_does_not_change(lite):
    table = await SeatedMatch.create(lite)
    rev = (await table.now()).rev
    for _ in range(2):
        assert await write(table, "One\r\n\r\nTwo\0 ") == Notes("One\n\nTwo", 1)
    assert await notes.read(lite, table.id, table.blue) == Notes()
    assert (await table.now()).rev == rev
    with pytest.raises(Refusal, match="not-seated"):
        await notes.read(lite, table.id, new_browser())
    with pytest.raises(Refusal, match="too-long"):
        await write(table, "x" * (NOTES_LENGTH + 1), 1)
    with pytest.raises(Refusal, match="no-notes"):
        await write(await SeatedMatch.create(lite, "hotseat"), "Shared")


async def test_of_two_browsers_one_is_saved_and_the_other_told(runtime, other):
    table = await SeatedMatch.create(runtime)
    both = write(table, "Phone"), write(table, "Laptop", through=other)
    answers = await asyncio.gather(*both, return_exceptions=True)
    answers.remove(await notes.read(runtime, table.id, table.orange))
    assert [it.why for it in answers] == ["stale/notes"]


async def test_they_are_exported_and_erased_and_no_restore_brings_them_back(runtime, tmp_path):
    table = await SeatedMatch.create(runtime)
    await write(table, "Mine")
    await write(table, "Theirs", seat="blue")
    exported = [
        it.notes async for some in deletion.export_matches(runtime, table.blue) for it in some
    ]
    assert exported == ["Theirs"]
    maintenance.backup(runtime.settings, path := tmp_path / "backup.db", True, int)

    async def restored():
        await actions.delete(runtime, table.id, "admin")
        maintenance.restore(runtime.settings, path, int)
        return await runtime.db.read(texts_in, [table.id])

    await deletion.delete(runtime, table.orange, "")
    only_blue = {(table.id, "blue"): "Theirs"}
    assert await runtime.db.read(texts_in, [table.id]) == await restored() == only_blue
    with pytest.raises(Refusal, match="not-seated"):
        await write(table, "Late")
    await write(table, "", 1, "blue")
    assert await restored() == {(table.id, "blue"): ""}


async def test_indentation_is_kept(lite):
    text = "  Plan\n\tWeek 1:   Spires\n    then wait"
    assert (await write(await SeatedMatch.create(lite), f"\n{text} \n")).text == text
