"""Applies a submitted form to one part of a set draft."""

import hashlib
from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from hemloch.formats.editor import parts
from hemloch.formats.editor.choices import TEXT, choices_for, control_for, default_choices
from hemloch.formats.editor.parts import CHANGED, Part, PartValues, SetDraft, in_group
from hemloch.formats.fields import keyword

_SHOWN: Final = "shown"
"""In an edit that release 1.1.0 left in a browser, the `do` that an effect's fields were for."""
_UNORDERED_FIELDS: Final = ("minions", "front.grid", "back.grid")


class Edit(NamedTuple):
    """`seen` has the fingerprints of what the form first showed. A group that still matches one is
    left alone, so a stale page does not undo another's work.

    `removed` and `moved_up` are indexes in the list of effects as it was sent. `writer` identifies
    the page. `touched_at` tells when each group was last touched there, if the page had a script.
    """

    part: Part
    fields: PartValues
    seen: Collection[str] = ()
    removed: Collection[int] = ()
    moved_up: Collection[int] = ()
    writer: str = ""
    touched_at: Mapping[str, int] = {}


def fingerprint(part: Part, values: PartValues, group: str) -> str:
    held = sorted(
        (name, sorted(value.split()) if name in _UNORDERED_FIELDS else value)
        for name, value in values.items()
        if in_group(name, group) and value
    )
    return hashlib.sha256(ascii((part.slug, group, held)).encode()).hexdigest()[:12]


def without_change_marks(set_draft: SetDraft) -> SetDraft:
    """A copy in which no part counts as changed."""
    return {
        slug: {name: value for name, value in values.items() if not in_group(name, CHANGED)}
        for slug, values in set_draft.items()
    }


def as_edited_at(set_draft: SetDraft, now: int) -> SetDraft:
    """A copy in which every group was last changed now, so it wins over any edit still waiting."""
    return {
        slug: {**set_draft[slug], **{f"{CHANGED}.{group}": f"{now} " for group in part.groups}}
        for slug, part in parts.PARTS.items()
    }


def apply_edit(set_draft: SetDraft, edit: Edit, now: int) -> SetDraft:
    part, late = edit.part, conflicting_groups(set_draft, edit)
    before = set_draft[part.slug]
    after = dict(before)
    for group, fields in _changes(before, edit).items():
        if group not in late:
            after = {name: it for name, it in after.items() if not in_group(name, group)} | fields
            after[f"{CHANGED}.{group}"] = f"{edit.touched_at.get(group, now)} {edit.writer}"
    if after == before:
        return set_draft
    if after.get("name") != before.get("name"):
        after["id"] = ""
    if "minions" in after:
        after["minions"] = _in_order(after["minions"].split(), before["minions"].split())
    return {**set_draft, part.slug: after | {CHANGED: "1"}}


def conflicting_groups(set_draft: SetDraft, edit: Edit) -> list[str]:
    """The groups that another page changed while this edit was waiting to be sent."""
    values = set_draft[edit.part.slug]
    last = {group: _last_change(values, group) for group in _changes(values, edit)}
    return [
        group
        for group, (at, writer) in last.items()
        if writer != edit.writer and at > edit.touched_at.get(group, at)
    ]


def _changes(values: PartValues, edit: Edit) -> dict[str, dict[str, str]]:
    """The groups that the edit changes.

    A page that was the last to change a group may also change it back to what it first showed.
    """

    def is_changed(group: str, fields: PartValues) -> bool:
        sent = fingerprint(edit.part, fields, group)
        is_own = edit.writer and edit.writer == _last_change(values, group)[1]
        touched = is_own or sent not in edit.seen
        return bool(touched) and sent != fingerprint(edit.part, values, group)

    return {group: it for group, it in _sent_groups(edit).items() if is_changed(group, it)}


def _last_change(values: PartValues, group: str) -> tuple[int, str]:
    at, _, writer = values.get(f"{CHANGED}.{group}", "0").partition(" ")
    return int(at), writer


def _in_order(ticked: list[str], earlier: list[str]) -> str:
    """Keep the earlier Minion first, because a Spoil is coloured by its first Minion."""
    return " ".join(sorted(ticked, key=lambda it: earlier.index(it) if it in earlier else 99))


def _sent_groups(edit: Edit) -> dict[str, dict[str, str]]:
    """The fields of each group that was sent."""
    part = edit.part
    fields = {
        name: value if name.endswith(("name", TEXT)) else keyword(value)
        for name, value in edit.fields.items()
    }
    groups = {name: {name: fields[name]} for name in part.fields if name in fields}
    if part.effects and (sent := parts.effects_in(fields, part.effects)):
        order = list(range(len(sent)))
        for index in edit.moved_up:
            if index in order and (at := order.index(index)):
                order[at - 1], order[at] = order[at], order[at - 1]
        kept = [sent[index] for index in order if index not in edit.removed and sent[index]["do"]]
        groups[part.effects] = parts.as_fields([_effect(part, it) for it in kept], part.effects)
    return groups


def _effect(part: Part, sent: dict[str, str]) -> dict[str, str]:
    """Keep only the controls that its `do` shows, and any text, in case the owner switches back."""
    do = sent["do"]
    words = default_choices(part, do)
    for key, choices in choices_for(part, do).items():
        word = sent.get(control_for(do, key), sent.get(key))
        if word is not None and (word in choices or sent.get(_SHOWN, do) == do):
            words[key] = word
    return {key: it for key, it in {"do": do, **words, TEXT: sent.get(TEXT, "")}.items() if it}
