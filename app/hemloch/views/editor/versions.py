"""A set's kept versions as its owner sees them, and the choice of what to compare it with."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hemloch.formats.editor.editing import without_change_marks
from hemloch.formats.editor.parts import BOX, PARTS, Part, PartKind, SetDraft
from hemloch.formats.editor.to_file import file_data
from hemloch.formats.shipped import NEWEST_SET
from hemloch.model.editor.comparisons import Baseline
from hemloch.model.editor.sets import VERSION_PREFIX, UserSet
from hemloch.model.editor.versions import SetVersion, version_id
from hemloch.wording.editor import part_title, version_title
from hemloch.wording.language import card_name
from hemloch.wording.set_names import set_title
from hemloch.wording.times import utc_time


class ListedVersion(NamedTuple):
    """`differing` names the cards that are not as they are in the set now."""

    version: SetVersion
    title: str
    choice: str
    is_present: bool
    differing: list[str]


def listed_versions(present: SetDraft, kept: Sequence[SetVersion]) -> list[ListedVersion]:
    now, present_id = without_change_marks(present), version_id(present)

    def listed(version: SetVersion) -> ListedVersion:
        then = without_change_marks(version.set_draft)
        differing = [_name(it, then) for slug, it in PARTS.items() if then[slug] != now[slug]]
        title, choice = version_title(version.number, version.origin), VERSION_PREFIX + version.id
        return ListedVersion(version, title, choice, version.id == present_id, differing)

    return sorted(map(listed, kept), key=lambda it: -it.version.number)


def _name(part: Part, set_draft: SetDraft) -> str:
    name = set_draft[part.slug].get("name") if part.kind != PartKind.BOX else None
    return card_name(name) if name else part_title(part)


def default_choice(listed: Sequence[ListedVersion]) -> str:
    """The last tested version that differs, or else where the set came from, or the house set."""
    tested = [it for it in listed if it.version.tested and not it.is_present]
    if tested:
        return max(tested, key=lambda it: (it.version.at, it.version.number)).choice
    origins = (it for it in listed if it.version.origin is not None and not it.is_present)
    return next((it.choice for it in origins), NEWEST_SET)


def baseline_title(baseline: Baseline) -> str:
    if baseline.version is None:
        return set_title(baseline.cards)
    return version_title(baseline.version, baseline.origin)


def version_data(user_set: UserSet, version: SetVersion) -> dict[str, Any]:
    """For the download of a player's data. `of` is the set's name now."""
    return {
        "of": user_set.set_draft[BOX.slug]["name"],
        "number": version.number,
        "started_from": version.origin,
        "tested": version.tested,
        "at": utc_time(version.at),
        "cards": file_data(version.set_draft),
    }
