"""A set's kept versions, which only its owner sees, and going back to one."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.formats.editor.checking import CheckedSet
from hemloch.formats.editor.editing import as_edited_at
from hemloch.model.credentials import Caller
from hemloch.model.editor.sets import UserSet
from hemloch.model.editor.versions import SetVersion, version_id
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.editor import sets
from hemloch.storage.editor import sets as stored_sets
from hemloch.storage.editor import versions


async def of_set(runtime: Runtime, own: UserSet) -> list[SetVersion]:
    """The latest first."""
    return await runtime.db.read(versions.of_set, own.id)


async def playable(kept: Sequence[SetVersion]) -> set[str]:
    """The ids of those that the computer can play: with no mistake, and no by-hand card."""

    async def is_playable(version: SetVersion) -> bool:
        cards = (await sets.read(version.set_draft)).cards
        return bool(cards and not cards.by_hand)

    return {it.id for it in kept if it.tested or await is_playable(it)}


async def require(runtime: Runtime, own: UserSet, wanted: str) -> SetVersion:
    if found := next((it for it in await of_set(runtime, own) if it.id == wanted), None):
        return found
    raise Refusal("no-such-set/version")


async def go_back(runtime: Runtime, set_id: str, caller: Caller, wanted: str, client: str) -> None:
    """The cards that this replaces are kept as a version. Sending it twice does no harm."""
    runtime.limits.spend(limits.EDITS, client)
    while True:
        before = await sets.require_own(runtime, set_id, caller)
        if version_id(before.set_draft) == wanted:
            return
        set_draft = (await require(runtime, before, wanted)).set_draft
        checked = await sets.read(set_draft)
        after = replace(before, set_draft=as_edited_at(set_draft, now()), rev=before.rev + 1)
        if await runtime.db.write(_replace, before, replace(after, at=now()), checked):
            return


def _replace(connection: Connection, before: UserSet, after: UserSet, checked: CheckedSet) -> bool:
    if saved := stored_sets.save(connection, after, checked.name, len(checked.mistakes)):
        versions.keep(connection, before.id, before.set_draft, tested=False, at=after.at)
    return saved
