"""The line that says whose turn it is and what to do."""

from itertools import takewhile
from typing import Final

from msgspec import Struct

from hemloch.engine import SeatOrBlank, State, parse
from hemloch.engine.by_hand import UNSEEN, steps_left
from hemloch.engine.cards import BY_HAND
from hemloch.engine.lookahead import remaining_tasks
from hemloch.engine.setup import NIGHTS_IN_A_WEEK
from hemloch.wording import by_hand
from hemloch.wording.effects import effects_text
from hemloch.wording.language import N_, _, card_name, ngettext
from hemloch.wording.steps import placeholders, source_name
from hemloch.wording.viewer import Viewer

_DOING: Final = {
    "spoil": N_("{name} is choosing a Spoil."),
    "special": N_("{name} is taking a Special Action."),
    "mark": N_("{name} is placing Markers."),
    "cull": N_("{name} is choosing what to keep."),
    BY_HAND: N_("{name} is carrying out a card by hand."),
}
# By a task's `do`, and its effect's `whose`.
_ASKS: Final = {
    "spoil": N_("Choose a Spoil."),
    "special": N_("Take a Special Action."),
    "bribe": N_("Choose what to play."),
    "play": N_("Choose a Minion to play."),
    "take": N_("Choose an Item to take."),
    "ready": N_("Choose a used Item to turn face up."),
    "recruit": N_("Choose a Minion to recruit."),
    "deploy": N_("Choose a card to deploy."),
    "withdraw": N_("Choose your Minion to withdraw."),
    "move own": N_("Choose your Minion to move."),
    "move rival": N_("Choose a rival Minion to move."),
    "discard own": N_("Choose your card to discard."),
    "discard rival": N_("Choose a rival card to discard."),
    "shift own": N_("Choose your Marker to shift."),
    "shift rival": N_("Choose a rival Marker to shift."),
    "move either": N_("Choose a Minion to move."),
    "discard either": N_("Choose a card to discard."),
    "shift either": N_("Choose a Marker to shift."),
    "unmark own": N_("Choose your Marker to remove."),
    "unmark rival": N_("Choose a rival Marker to remove."),
    "unmark either": N_("Choose a Marker to remove."),
    "swap": N_("Choose your Minion to swap."),
    "steal": N_("Choose a rival Item to take."),
    "mark": N_("Choose a space for your Marker."),
    "show": N_("Show your Cohort to deploy from it."),
}
_DETAILS: Final = {
    "special": N_("Recruit, deploy, use an Item or pass. One each ends the Night."),
    "cull": N_("Servitors stay too. Pick a pair, or discard card by card."),
    "mark": N_("A Marker is worth 1, or 2 beside another of yours."),
}
_FIRST_SPOIL_HELP: Final = N_(
    "It sends a Minion to a District. At the Week’s end the stronger side there wins the "
    "Markers at stake."
)
_KEEP_TWO_WARNING: Final = N_(
    "After tonight’s Seizures you keep only two Minions in each District."
)


class Prompt(Struct, frozen=True, gc=False):
    """`lead` is drawn bold; `source` is the card that asks, and `detail` its words."""

    seat: SeatOrBlank
    lead: str
    text: str
    source: str = ""
    detail: str = ""
    to_come: str = ""
    before_lead: str = ""


def choice_prompt(state: State, viewer: Viewer, do: str, held: str) -> Prompt:
    """For the seat to act, which is to `do` something or to say where its `held` pick goes."""
    if do == BY_HAND:
        text = by_hand.prompt(held, steps_left(state.task))
    elif held and do == "swap":
        text = _("Choose the rival Minion to swap it with.")
    elif held and parse(held).minion:
        text = _("Choose a District for the {kind}.", **placeholders(state.setup, parse(held)))
    elif held:
        text = _("Choose the Marker’s new space.")
    elif do == "cull":
        district = state.setup.districts[state.task.row]
        text = _("Keep two in {district}.", district=card_name(district.name))
    else:
        text = _(_ASKS[f"{do} {state.task.effect.whose}".strip()])
    source = source_name(state.setup, state.source) if state.source else ""
    # Once a Special Action is chosen, the list of them is no help.
    detail = "" if state.task.do == "special" != do else _detail(state)
    return Prompt(viewer.near, _turn(viewer), text, source, detail, _to_come(state))


def confirm_prompt(state: State, viewer: Viewer) -> Prompt:
    if state.task.do == UNSEEN:
        text, detail = _("Confirm to draw the card."), _("Then you go on by hand.")
        return Prompt(viewer.near, _turn(viewer), text, detail=detail)
    return Prompt(viewer.near, _turn(viewer), _("Confirm your move, or undo."))


def waiting_prompt(state: State, viewer: Viewer, has_just_moved: bool = False) -> Prompt:
    seat, doing = state.seat_to_act, _DOING.get(state.task.do, N_("{name} is to move."))
    before, _name, after = _(doing, name="{name}").partition("{name}")
    saved = _("Your move is saved.") if has_just_moved else ""
    return Prompt(seat, viewer.name(seat), after.strip(), detail=saved, before_lead=before)


def week_over_prompt(week: int) -> Prompt:
    return Prompt("", _("Week {week} is over.", week=week), _("One more decides the match."))


def _turn(viewer: Viewer) -> str:
    return viewer.about(viewer.near, N_("Your turn."), N_("{name}’s turn."))


def _detail(state: State) -> str:
    do = state.task.do
    if do in ("spoil", "special") and len(state.nights) == NIGHTS_IN_A_WEEK:
        return _(_KEEP_TWO_WARNING)
    if do in ("spoil", "bribe"):
        return _(_FIRST_SPOIL_HELP) if do == "spoil" and len(state.nights) == 1 else ""
    if do in _DETAILS:
        return _(_DETAILS[do])
    return effects_text(state.setup.cards, [state.task.effect])


def _to_come(state: State) -> str:
    if state.source is None or state.source.kind == "week":
        return ""
    cards, tasks = state.setup.cards, remaining_tasks(state)
    if state.in_seizure:
        here = takewhile(lambda task: task.do != "seize", tasks)
        if more := sum(task.seat_index == state.task.seat_index for task in here):
            return ngettext("{count} more Marker here.", "{count} more Markers here.", more)
        return ""
    parts = [effects_text(cards, [task.effect for task in tasks if task.do != "scheme"])]
    for it in [state.setup.districts[task.row] for task in tasks if task.do == "scheme"]:
        district, scheme = card_name(it.name), effects_text(cards, it.face.scheme)
        parts.append(_("Scheme of {district}: {scheme}", district=district, scheme=scheme))
    return " ".join(filter(None, parts))
