"""The card sets that a player or guest has made in the editor."""

import re
from typing import Final

from msgspec import Struct

from hemloch.formats.editor.parts import SetDraft
from hemloch.model.credentials import Caller

MAX_SETS_PER_OWNER: Final = 20
SET_ID: Final = re.compile(r"[0-9a-f]{16}")
"""The form of a set's id, and of its link."""
# No offered set's id has an underscore.
USER_SET_PREFIX: Final = "set_"
"""Marks a user set in a choice of cards, as opposed to a shipped or installed one."""
VERSION_PREFIX: Final = "version_"
UNEDITED_REV: Final = 1
"""The `rev` of a set that holds nobody's work, which `prune` may take."""
_MAX_WRITERS: Final = 60


class ListedSet(Struct, frozen=True):
    id: str
    name: str
    mistakes: int
    at: int


class EditId(Struct, frozen=True):
    """A page (`writer`) and the number of its edit, so that a late or repeated edit is ignored."""

    writer: str
    edits: int


class UserSet(Struct, frozen=True):
    """Its owner finds it by `id`, and anybody by `link`, which is the id until it is withdrawn.

    `edit_ids` has the last edit of each recent writer.
    """

    id: str
    owner: str
    set_draft: SetDraft
    edit_ids: tuple[EditId, ...]
    rev: int
    at: int
    link: str | None

    def is_owned_by(self, caller: Caller) -> bool:
        return self.owner == caller.owner.digest

    def address_for(self, caller: Caller) -> str | None:
        return self.id if self.is_owned_by(caller) else self.link

    def has_applied(self, edit_id: EditId) -> bool:
        own = (it for it in self.edit_ids if it.writer == edit_id.writer)
        return any(it.edits >= edit_id.edits for it in own)

    def edit_ids_with(self, edit_id: EditId | None) -> tuple[EditId, ...]:
        if not edit_id:
            return self.edit_ids
        others = (it for it in self.edit_ids if it.writer != edit_id.writer)
        return (*others, edit_id)[-_MAX_WRITERS:]
