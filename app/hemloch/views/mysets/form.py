"""The form for one part of a manuscript: each field with its value, choices and mistake."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hemloch.engine.cards import DEALT, MINIONS
from hemloch.formats.manuscripts.choices import TEXT, choices_for
from hemloch.formats.manuscripts.editing import fingerprint
from hemloch.formats.manuscripts.parts import (
    CHANGED,
    MOST_EFFECTS,
    PARTS,
    PLACES,
    Manuscript,
    Part,
    effects_in,
)
from hemloch.formats.manuscripts.reading import Fault, Reading
from hemloch.formats.vocabulary import GOAL_KEYS
from hemloch.wording import editor as words
from hemloch.wording.cards import kind_name
from hemloch.wording.language import printed


class Control(NamedTuple):
    """`choices` has each word's label, and is empty for what is typed."""

    name: str
    value: str
    choices: Mapping[str, str]
    mistake: str
    doubt: str

    @property
    def ticked(self) -> list[str]:
        return self.value.split()


class EffectRow(NamedTuple):
    """`keys` has a control for each choice, by its label. `text` is what a by-hand one says."""

    name: str
    do: Control
    keys: dict[str, Control]
    text: Control
    asks_text: bool


class PartForm(NamedTuple):
    """`seen` has a fingerprint for each group of fields. `adding` is the next effect's name."""

    part: Part
    title: str
    controls: dict[str, Control]
    effects: list[EffectRow]
    adding: str
    seen: dict[str, str]
    mistakes: int
    changed: bool
    number: int
    before: Part | None
    after: Part | None

    def asks(self, goal: int) -> tuple[str, ...]:
        return GOAL_KEYS.get(self.controls[f"goals.{goal}.need"].value, ())


def part_form(manuscript: Manuscript, reading: Reading, part: Part) -> PartForm:
    typed = manuscript[part.slug]
    mistakes, doubts = _told(part, reading.mistakes), _told(part, reading.doubts)
    places = {
        place: printed(it.name) for place, it in zip(PLACES, reading.drawn.districts, strict=True)
    }

    def control(name: str, choices: Mapping[str, str]) -> Control:
        value = typed.get(name, "")
        told = mistakes.get(name, ""), doubts.get(name, "")
        return Control(name, printed(value) if name == "name" else value, choices, *told)

    def row(name: str, do: str) -> EffectRow:
        asked = choices_for(part, do)
        keys = {
            words.key_label(key): control(
                f"{name}.{key}", {it: places.get(it) or words.word_label(key, it) for it in some}
            )
            for key, some in asked.items()
            if key != TEXT
        }
        chosen = control(f"{name}.do", {})
        chosen = chosen._replace(mistake=chosen.mistake or mistakes.get(name, ""))
        return EffectRow(name, chosen, keys, control(f"{name}.{TEXT}", {}), TEXT in asked)

    effects = effects_in(typed, part.effects) if part.effects else []
    order: list[Part | None] = [None, *PARTS.values(), None]
    number = order.index(part)
    return PartForm(
        part,
        words.part_title(part),
        {name: control(name, _choices(name, places)) for name in (*part.groups, "")},
        [row(f"{part.effects}.{at}", it["do"]) for at, it in enumerate(effects)],
        f"{part.effects}.{len(effects)}" if len(effects) < MOST_EFFECTS else "",
        {group: fingerprint(part, typed, group) for group in part.groups},
        len(mistakes),
        CHANGED in typed,
        number,
        order[number - 1],
        order[number + 1],
    )


def _told(part: Part, faults: Iterable[Fault]) -> dict[str, str]:
    return {it.field: words.fault_text(it.field, it.mistake) for it in faults if it.part == part}


def _choices(name: str, places: dict[str, str]) -> Mapping[str, str]:
    match name.rpartition(".")[2]:
        case "home" | "schemer":
            return {kind: kind_name(kind) for kind in DEALT}
        case "minions":
            return {kind: kind_name(kind) for kind in MINIONS}
        case "leader":
            return {"": words.word_label("leader", ""), **places}
        case "district":
            return places
        case "need":
            return words.need_choices()
        case "icon":
            return words.icon_choices()
    return {}
