"""Making, finding, changing and deleting a set."""

import re
from itertools import count

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.engine import CardSet
from hemloch.formats.cards import LARGEST_CARD_SET
from hemloch.formats.editor.checking import CheckedSet, check_set_draft
from hemloch.formats.editor.editing import Edit, apply_edit, without_change_marks
from hemloch.formats.editor.parts import BOX, LONGEST_FIELD, SetDraft
from hemloch.formats.fields import LONGEST_NAME
from hemloch.model.credentials import Caller, derive_secret, digest
from hemloch.model.editor.sets import (
    MAX_SETS_PER_OWNER,
    SET_ID,
    UNEDITED_REV,
    EditId,
    ListedSet,
    UserSet,
)
from hemloch.model.editor.versions import SetVersion, version_id
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.fairness import in_thread
from hemloch.runtime.ids import new_secret
from hemloch.storage.editor import sets, versions


async def list_own(runtime: Runtime, caller: Caller) -> list[ListedSet]:
    owner = caller.owner.digest
    return await runtime.db.read(sets.of_owner, owner) if owner else []


async def find(runtime: Runtime, address: str, caller: Caller) -> UserSet:
    """Any user's set by its link, or the caller's own by its id."""
    found = await _at_address(runtime, address)
    if address != found.link and not found.is_owned_by(caller):
        raise Refusal("no-such-set/kept")
    return found


async def require_own(runtime: Runtime, set_id: str, caller: Caller) -> UserSet:
    """An owner who is signed out is told so even if the link is withdrawn, since a browser drops
    its unsent edits to a set that is gone."""
    found = await _at_address(runtime, set_id)
    if not found.is_owned_by(caller):
        raise Refusal("not-your-set")
    if found.id != set_id:
        raise Refusal("no-such-set/kept")
    return found


async def _at_address(runtime: Runtime, address: str) -> UserSet:
    if SET_ID.fullmatch(address) and (found := await runtime.db.read(sets.at_address, address)):
        return found
    raise Refusal("no-such-set/kept")


def address_in(link: str) -> str:
    """From the address alone, or the link to any of the set's pages."""
    if not (found := re.search(rf"(?:^|/sets/)({SET_ID.pattern})\b", link.strip()[:500])):
        raise Refusal("no-such-set/link")
    return found[1]


async def read(set_draft: SetDraft) -> CheckedSet:
    """In a thread: a set full of wrong words is slow to check, and moves must not wait for it."""
    return await in_thread(check_set_draft, set_draft)


async def require_cards(user_set: UserSet) -> CardSet:
    checked = await read(user_set.set_draft)
    if not checked.cards:
        raise Refusal("bad-cards/kept", name=checked.name)
    return checked.cards


async def create(
    runtime: Runtime,
    caller: Caller,
    set_draft: SetDraft,
    client: str,
    key: str = "",
    edited: bool = False,
    origin: str = "",
) -> UserSet:
    """The same `key` and contents give the same set. A name that is in use gains a number.

    `edited` means that it begins with somebody's work, of which it may become the only copy.
    `origin` is the id of the house set that it is started from, if any.
    """
    if not caller.owner.secret:
        raise Refusal("no-cookie/sets")
    owner, start = caller.owner, without_change_marks(set_draft)
    _require_small(start)
    set_id = digest(derive_secret(owner.secret, f"set {key or new_secret()} {start}"))[:16]
    checked = await read(start)

    def work(connection: Connection) -> UserSet:
        if earlier := sets.find(connection, set_id):
            return earlier
        others = sets.of_owner(connection, owner.digest)
        if len(others) >= MAX_SETS_PER_OWNER:
            raise Refusal("too-many/sets", most=MAX_SETS_PER_OWNER)
        name = _unique_name(checked.name, {it.name for it in others})
        named = start if name == checked.name else renamed(start, name)
        made = UserSet(set_id, owner.digest, named, (), UNEDITED_REV + edited, now(), set_id)
        sets.add(connection, made, name, len(checked.mistakes))
        sets.clear_withdrawn_links(connection, [set_id])  # a form sent again after a deletion
        first = SetVersion(version_id(named), 1, named, origin or checked.name, False, made.at)
        versions.add(connection, set_id, first)
        return made

    with runtime.limits.spending(limits.NEW_SETS, client):
        return await runtime.db.write(work)


def _require_small(set_draft: SetDraft) -> None:
    if len(msgspec.json.encode(set_draft)) > LARGEST_CARD_SET:
        raise Refusal("too-long/set", most=LARGEST_CARD_SET // 1024)


def renamed(set_draft: SetDraft, name: str) -> SetDraft:
    return {**set_draft, BOX.slug: {**set_draft[BOX.slug], "name": name, "id": ""}}


def _unique_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(2))
    return next(it for it in numbered if it not in taken) if name and name in taken else name


async def edit(
    runtime: Runtime, set_id: str, caller: Caller, sent: Edit, edit_id: EditId | None, client: str
) -> tuple[UserSet, CheckedSet]:
    """Store an edit, valid or not. If another lands first, this one is applied on top of it."""
    if any(len(value) > LONGEST_FIELD for value in sent.fields.values()):
        raise Refusal("too-long/field", most=LONGEST_FIELD)
    runtime.limits.spend(limits.EDITS, client)
    while True:
        before = await require_own(runtime, set_id, caller)
        if edit_id and before.has_applied(edit_id):
            return before, await read(before.set_draft)
        set_draft = apply_edit(before.set_draft, sent, now())
        _require_small(set_draft)
        after = replace(before, set_draft=set_draft, edit_ids=before.edit_ids_with(edit_id))
        after = replace(after, rev=before.rev + 1, at=now())
        checked = await read(set_draft)
        if set_draft == before.set_draft and not edit_id:
            return before, checked
        if await runtime.db.write(sets.save, after, checked.name, len(checked.mistakes)):
            return after, checked


async def delete(runtime: Runtime, set_id: str, caller: Caller) -> None:
    """A match has its own copy of its cards, so none is affected. Sending it twice does no harm."""
    try:
        await require_own(runtime, set_id, caller)
    except Refusal as refusal:
        if refusal.code == "no-such-set":
            return
        raise
    await runtime.db.write(sets.remove, set_id)
