"""Changing one part of a manuscript, as its form asks."""

import hashlib
from collections.abc import Collection
from typing import Final, NamedTuple

from hemloch.formats.fields import keyword
from hemloch.formats.manuscripts.choices import TEXT, choices_for, first_choices
from hemloch.formats.manuscripts.parts import (
    CHANGED,
    Manuscript,
    Part,
    Typed,
    as_fields,
    effects_in,
    within,
)

SHOWN: Final = "shown"
"""With an effect, the `do` for which its other fields were drawn."""
_OF_WORDS: Final = ("minions", "front.grid", "back.grid")


class Edit(NamedTuple):
    """`seen` has the fingerprints of what the form first showed. What still matches one is left
    alone, so a stale page does not undo another's work.

    `removed` and `raised` are places in the list of effects as it was sent.
    """

    part: Part
    fields: Typed
    seen: Collection[str] = ()
    removed: Collection[int] = ()
    raised: Collection[int] = ()


def fingerprint(part: Part, typed: Typed, group: str) -> str:
    held = sorted(
        (name, sorted(value.split()) if name in _OF_WORDS else value)
        for name, value in typed.items()
        if within(name, group) and value
    )
    return hashlib.sha256(ascii((part.slug, group, held)).encode()).hexdigest()[:12]


def afresh(manuscript: Manuscript) -> Manuscript:
    """A copy in which no part counts as changed."""
    return {
        slug: {name: value for name, value in typed.items() if name != CHANGED}
        for slug, typed in manuscript.items()
    }


def edited(manuscript: Manuscript, edit: Edit) -> Manuscript:
    part, sent = edit.part, _as_meant(edit)
    before = manuscript[part.slug]
    after = dict(before)
    for group, fields in sent.items():
        if fingerprint(part, fields, group) not in (*edit.seen, fingerprint(part, before, group)):
            after = {name: it for name, it in after.items() if not within(name, group)} | fields
    if after == before:
        return manuscript
    if after.get("name") != before.get("name"):
        after["id"] = ""
    if "minions" in after:
        after["minions"] = _in_order(after["minions"].split(), before["minions"].split())
    return {**manuscript, part.slug: after | {CHANGED: "1"}}


def _in_order(ticked: list[str], earlier: list[str]) -> str:
    """A Spoil takes the hue of its first Minion, which a second tick should not change."""
    return " ".join(sorted(ticked, key=lambda it: earlier.index(it) if it in earlier else 99))


def _as_meant(edit: Edit) -> dict[str, dict[str, str]]:
    """The fields of each group that was sent."""
    part = edit.part
    fields = {
        name: value if name.endswith(("name", TEXT)) else keyword(value)
        for name, value in edit.fields.items()
    }
    groups = {name: {name: fields[name]} for name in part.fields if name in fields}
    if part.effects and (sent := effects_in(fields, part.effects)):
        order = list(range(len(sent)))
        for index in edit.raised:
            if index in order and (at := order.index(index)):
                order[at - 1], order[at] = order[at], order[at - 1]
        kept = [sent[index] for index in order if index not in edit.removed and sent[index]["do"]]
        groups[part.effects] = as_fields([_effect(part, it) for it in kept], part.effects)
    return groups


def _effect(part: Part, sent: dict[str, str]) -> dict[str, str]:
    """Another `do` begins with its usual choices. A text stays, in case the owner comes back."""
    do = sent["do"]
    if sent.get(SHOWN, do) == do:
        words = {key: sent.get(key, "") for key in choices_for(part, do)}
    else:
        words = first_choices(part, do)
    return {key: it for key, it in {"do": do, **words, TEXT: sent.get(TEXT, "")}.items() if it}
