import asyncio

import pytest

from hemloch.model.credentials import SPECTATOR
from hemloch.model.editor.versions import VERSIONS_KEPT, version_id
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import open_runtime
from hemloch.services.editor import balance_runs, links, runs, sets, versions
from hemloch.services.hosting import maintenance
from hemloch.settings import Settings
from tests.support.editor import HOUSE, edit, guest
from tests.support.refusals import raises_with_text

pytestmark = pytest.mark.anyio


async def names_kept(runtime, own):
    kept = sorted(await versions.of_set(runtime, own), key=lambda it: it.number)
    return [it.set_draft["spoil-1"]["name"] for it in kept]


async def test_the_last_tested_versions_are_kept_and_going_back_loses_nothing(
    runtime, other, monkeypatch
):
    monkeypatch.setattr(runs, "_AT_ONCE", 0)
    own, ids = await sets.create(runtime, owner := guest(), HOUSE, ""), []
    for number in range(VERSIONS_KEPT + 1):
        own = await edit(runtime, own, owner, "spoil-1", {"name": f"Orb {number}"})
        await balance_runs.begin(runtime, own.id, owner, "")
        ids.append(version_id(own.set_draft))
    await edit(runtime, own, owner, "spoil-1", {"name": "Untested"})
    with raises_with_text(Refusal, "no longer kept"):
        await versions.go_back(runtime, own.id, owner, ids[0], "")
    with raises_with_text(Refusal, "Only its owner"):
        await versions.go_back(runtime, own.id, guest(), ids[1], "")

    await asyncio.gather(
        *(versions.go_back(it, own.id, owner, ids[1], "") for it in (runtime, other))
    )
    assert (await sets.find(runtime, own.id, owner)).set_draft["spoil-1"]["name"] == "Orb 1"
    tested = [f"Orb {number + 1}" for number in range(VERSIONS_KEPT)]
    assert await names_kept(runtime, own) == ["Gemmed Bauble", *tested, "Untested"]
    await sets.delete(runtime, own.id, owner)
    assert await names_kept(runtime, own) == []


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_backups_keep_versions_and_bring_no_withdrawn_link_back(
    runtime, new_database, tmp_path, order
):
    own = await sets.create(runtime, owner := guest(), HOUSE, "")
    await edit(runtime, own, owner, "spoil-1", {"name": "Orb"})
    await versions.go_back(runtime, own.id, owner, version_id(HOUSE), "")
    files, elsewhere = [tmp_path / "older.db", tmp_path / "newer.db"], Settings(new_database())
    for file in files:
        maintenance.backup(runtime.settings, file, False, lambda count: None)
        await links.withdraw(runtime, own.id, owner, own.id)
    async with open_runtime(elsewhere) as restored:
        for at in order:
            await asyncio.to_thread(maintenance.restore, elsewhere, files[at], lambda count: None)
        assert await names_kept(restored, own) == ["Gemmed Bauble", "Orb"]
        with raises_with_text(Refusal, "withdrawn"):
            await sets.find(restored, own.id, SPECTATOR)
