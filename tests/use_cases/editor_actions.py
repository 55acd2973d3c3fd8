"""Editing a card set, going back to a version of it, and withdrawing its link."""

from collections import Counter
from functools import cached_property

import pytest
from hypothesis.stateful import invariant

from hemloch.model.credentials import SPECTATOR
from hemloch.model.editor.versions import VERSIONS_KEPT, version_id
from hemloch.model.refusal import Refusal
from hemloch.services.editor import links, sets, versions
from hemloch.storage import schema
from tests.support.editor import HOUSE, edit
from tests.use_cases.world import World, action, awaited


class EditorActions(World):
    @cached_property
    def withdrawn_links(self):
        return set()

    async def own_set(self):
        caller = self.one_of(self.callers()[:2])
        if listed := await sets.list_own(self.runtime, caller):
            return await sets.require_own(self.runtime, listed[0].id, caller), caller
        return await self.send(sets.create, caller, HOUSE, "client", "key"), caller

    @action
    async def edit_a_set_and_go_back(self):
        own, caller = await self.own_set()
        edited = await edit(self.runtime, own, caller, "spoil-1", {"name": f"Orb {self.steps}"})
        wanted = self.one_of(await versions.of_set(self.runtime, own))
        await self.send(versions.go_back, own.id, caller, wanted.id, "client")
        after = await sets.require_own(self.runtime, own.id, caller)
        assert version_id(after.set_draft) == wanted.id
        assert edited.set_draft in [it.set_draft for it in await versions.of_set(self.runtime, own)]

    @action
    async def withdraw_a_link_or_make_another(self):
        own, caller = await self.own_set()
        if own.link:
            await self.send(links.withdraw, own.id, caller, own.link)
            self.withdrawn_links.add(own.link)
        else:
            await self.send(links.renew, own.id, caller, "client")

    @invariant()
    @awaited
    async def withdrawn_links_stay_so_and_versions_are_few(self):
        for link in self.withdrawn_links:
            with pytest.raises(Refusal):
                await sets.find(self.runtime, link, SPECTATOR)
        kept = Counter(it.set_id for it in await self.rows(schema.set_versions))
        assert kept.keys() == {it.id for it in await self.rows(schema.my_sets)}
        assert all(count <= 1 + 2 * VERSIONS_KEPT for count in kept.values())
