"""What the study page asks for, and its names for chance's cards."""

from typing import Final

from msgspec.structs import replace

from hemloch.engine import CHANCE, Result, State, parse
from hemloch.engine.seats import as_seat
from hemloch.model.study import AFRESH, REAL
from hemloch.wording.cards import amount, kind_name
from hemloch.wording.endings import verdict
from hemloch.wording.language import N_, _, card_name
from hemloch.wording.prompts import Prompt, choice_prompt, waiting_prompt
from hemloch.wording.steps import placeholders
from hemloch.wording.viewer import Viewer

_WAYS: Final = {REAL: N_("The real cards"), AFRESH: N_("Draw afresh"), CHANCE: N_("Choose cards")}


def prompt(
    state: State, viewer: Viewer, result: Result | None, running: bool, do: str, held: str
) -> Prompt:
    """`do` is what can be picked, and empty if nothing can."""
    if result:
        return verdict(result, state, viewer)
    if state.over:
        return Prompt("", _("The match would end here."), "")
    if state.decision.actor == CHANCE:
        stops = _("A line ends here while the match runs.") if running and viewer.sees else ""
        return Prompt("", _("New cards come next."), stops)
    if not do:
        return waiting_prompt(state, viewer)
    asked = choice_prompt(state, replace(viewer, seat=state.seat_to_act, shared=True), do, held)
    # Nobody must take a pick here for a move in their match.
    trying = _("Only trying, for {name}.", name=viewer.name(state.seat_to_act))
    return replace(asked, lead=trying) if running else asked


def way_label(way: str) -> str:
    return _(_WAYS[way])


def card_label(state: State, viewer: Viewer, option: str) -> str:
    step, names = parse(option), placeholders(state.setup, parse(option))
    if step.verb == "night":
        return f"{names['district']}: {amount('marker', step.markers)}"
    if step.verb == "supremacy":
        return _("Supremacy to {name}", name=viewer.name(as_seat(step.seat)))
    if step.agenda:
        return card_name(state.setup.agenda[step.agenda].name)
    return names["spoil"] if step.spoil else kind_name(step.minion or option.split()[1])
