"""The labels of what can be picked, and the notes that forecast what a pick would do."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from hemloch.engine import Seat, Setup, Step
from hemloch.engine.cards import Effect
from hemloch.text import signed
from hemloch.wording.cards import amount, kind_name, minions_text
from hemloch.wording.language import (
    N_,
    Formatters,
    _,
    cached_in_language,
    card_name,
    join_list,
    translate,
)
from hemloch.wording.steps import SUPPORT_REASONS, no_target_text, placeholders

# By verb: a whole step, and the first of its two picks.
_STEP_LABELS: Final = {
    "spoil": N_("Use {spoil}"),
    "play": N_("Play {card} in {district}"),
    "deploy": N_("Deploy {card} to {district}"),
    "move": N_("Move {owned} from {district} to {to_district}"),
    "discard": N_("Discard {owned} from {district}"),
    "withdraw": N_("Withdraw {owned} from {district}"),
    "recruit": N_("Recruit {card}"),
    "take": N_("Take {card}"),
    "ready": N_("Turn {card} face up"),
    "use": N_("Use {kind}"),
    "mark": N_("Mark {space} in {district}"),
    "shift": N_("Shift {space} to {to_space} in {district}"),
    "pass": N_("Pass"),
    "unmark": N_("Remove the Marker on {space} in {district}"),
    "swap": N_("Swap {owned} with the rival {other} in {district}"),
    "steal": N_("Take {card} from your rival"),
}
_FIRST_PICK_LABELS: Final = {
    "play": N_("Play {card}"),
    "deploy": N_("Deploy {card}"),
    "move": N_("Move {owned} from {district}"),
    "swap": N_("Swap {owned} in {district}"),
    "shift": N_("Shift the Marker on {space} in {district}"),
}
_LABELS: Final = {
    "scoring": N_("{pick}: {badge} Influence"),
    "scoring-rival": N_("{pick}: rival {badge} Influence"),
    "recruit": N_("Recruit"),
    "deploy": N_("Deploy"),
    "show": N_("Show my Cohort"),
    "show-to-deploy": N_("Deploy: show your Cohort"),
    "group-markers": N_("Group my Markers"),
    "group-markers-detail": N_("{markers} in all, {gain} Influence"),
    "keep": N_("Keep {pair}"),
    "keep-detail": N_("Strength {strength}"),
    "keep-strongest": N_("Keep the strongest"),
    "keep-strongest-detail": N_("in every District"),
}
# A tone, and a message.
_NOTES: Final = {
    "lead": ("good", N_("You would lead {own} to {rival}")),
    "tie": ("plain", N_("You would tie at {own}")),
    "trail": ("plain", N_("You would trail {own} to {rival}")),
    "keep-two": ("idle", N_("Only two stay for Week 2")),
    "strength-home": ("plain", N_("Strength 2 in {district}")),
    "strength-everywhere": ("plain", N_("Strength 2 everywhere")),
    "strength-leader": ("plain", N_("Strength 3")),
    "scheme": ("scheme", N_("Triggers the Scheme")),
    "stand-in": ("idle", N_("A Servitor stands in for {kinds}")),
    "run-out": ("idle", N_("No {kinds} left")),
    "leader-blocked": ("idle", N_("Leader blocked")),
    "support-instead": ("idle", N_("A Supporting Marker instead: {why}")),
    "no-support": ("idle", N_("No Supporting Marker is left")),
    "loses": ("warning", N_("{forced} costs you {count} Influence")),
    "gives": ("warning", N_("{forced} gives the rival {count} Influence")),
    "lead-here": ("warning", N_("{forced} costs you the lead here")),
    "tie-here": ("warning", N_("{forced} costs you the tie here")),
    "lead-there": ("warning", N_("{forced} costs you the lead in {district}")),
    "tie-there": ("warning", N_("{forced} costs you the tie in {district}")),
    "any-cost": ("warning", N_("{forced} costs you, whatever you choose")),
    "item-pays": ("good", N_("{cost} to use it, then up to {gain}")),
    "most-items": ("warning", N_("Rival gets most Items: {gain}")),
    "recruit": ("plain", N_("Add a Minion from the supply to your Cohort.")),
    "deploy": ("plain", N_("Send a card from your Cohort to a District. No Scheme triggers.")),
    "pass": ("plain", N_("Do nothing.")),
}
_FORCED: Final = {
    "deploy": N_("A forced deploy"),
    "withdraw": N_("A forced withdraw"),
    "move": N_("A forced move"),
    "discard": N_("A forced discard"),
    "shift": N_("A forced shift"),
    "unmark": N_("A forced removal"),
    "swap": N_("A forced swap"),
}
_FORMATTERS: Final[Formatters] = {
    "district": card_name,
    "gain": signed,
    "cost": signed,
    "markers": lambda count: amount("marker", count),
    "kinds": lambda kinds: join_list(map(kind_name, kinds), "or"),
    "pair": lambda kinds: (
        minions_text(kinds) if len(set(kinds)) == 1 else " + ".join(map(kind_name, kinds))
    ),
    "why": lambda why: _(SUPPORT_REASONS[why]),
    "forced": lambda verb: _(_FORCED[verb]),
}


class Note(Struct, frozen=True, gc=False):
    """`tone` is `plain`, `good`, `scheme`, `idle` (a card falls short) or `warning`."""

    tone: str
    text: str
    detail: str = ""


@cached_in_language
def note(code: str, detail: str = "", /, **details: object) -> Note:
    tone, message = _NOTES[code]
    return Note(tone, translate(message, details, _FORMATTERS), detail)


@cached_in_language
def idle_note(effect: Effect) -> Note:
    text = no_target_text(effect)
    return Note("idle", text[0].upper() + text[1:])


@cached_in_language
def label(code: str, /, **details: object) -> str:
    return translate(_LABELS[code], details, _FORMATTERS)


@cached_in_language
def step_label(setup: Setup, step: Step, seat: Seat, whole: bool = True) -> str:
    """What the pick does, for the seat that would make it."""
    names = placeholders(setup, step)
    if step.minion:
        own = step.seat in ("", seat)
        names["owned"] = _("your {kind}", **names) if own else _("the rival {kind}", **names)
    return _((_STEP_LABELS if whole else _FIRST_PICK_LABELS)[step.verb], **names)


def aria_label(text: str, notes: Iterable[Note]) -> str:
    """A pick's label with its notes, for a screen reader."""
    parts = [f"{each.text}: {each.detail}" if each.detail else each.text for each in notes]
    return ". ".join([text, *(each.rstrip(".") for each in parts)])
