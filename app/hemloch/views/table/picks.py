"""A decision's options as things to point at, at most two picks to a step.

A first pick is *held*. It is written as the step without its last word, such as "play ghoul".
Among the Special Actions "recruit" and "deploy" can be held too.
"""

from typing import Final

from hemloch.engine import SEATS, Setup, State, Step, parse
from hemloch.engine.cards import BY_HAND, LEADER, SERVITOR
from hemloch.engine.grid import BIT
from hemloch.engine.state import SUPPLY_INDEX, Source
from hemloch.engine.steps import words_of
from hemloch.text import signed
from hemloch.views.table.buttons import Choices, Pick, PickCard
from hemloch.views.table.by_hand import choices_by_hand
from hemloch.views.table.forecast import Forecaster, minion_notes
from hemloch.views.table.places import Place, pick_places
from hemloch.wording.cards import kind_name
from hemloch.wording.effects import effects_text
from hemloch.wording.picks import Note, label, note, step_label
from hemloch.wording.steps import source_name

_IN_TRAY: Final = ("supply", "cohort", "used", "item")
_HELD_VERBS: Final = ("recruit", "deploy")


def choices(state: State, held: str, secrets: bool) -> Choices:
    """Without `secrets` no `deploy` is offered, since those name the Cohort's cards."""
    if state.task.do == BY_HAND:
        return choices_by_hand(state, held, secrets)
    seat, do, forecaster = SEATS[state.task.seat_index], state.task.do, Forecaster(state, secrets)
    steps = [it for it in map(parse, state.decision.options) if secrets or it.verb != "deploy"]
    if not steps:
        show = PickCard("", label("show"), Pick("show", "1", label("show")), False)
        return Choices("show", {}, tray=(show,))
    if special := do == "special":
        do = words_of(held)[0]
        if do not in _HELD_VERBS or not any(step.verb == do for step in steps):
            return Choices("special", {}, menu=_menu(forecaster, steps))
        steps = [step for step in steps if step.verb == do]
    starts: dict[Place, list[Step]] = {}
    for step in steps:
        starts.setdefault(pick_places(step, seat)[0], []).append(step)
    in_tray = next(iter(starts))[0] in _IN_TRAY
    for place, group in starts.items():
        if len(group) > 1 and (group[0].stem == held or len(starts) == 1):
            lit = {pick_places(step, seat)[1]: _step_pick(forecaster, step) for step in group}
            notes, others = _prompt_notes(lit), len(starts) > 1
            firsts = _first_picks(forecaster, starts) if in_tray and others else {}
            tray = _tray(state.setup, firsts, place, notes)
            return Choices(do, lit, group[0].stem, place, tray, (), special or others, notes)
    firsts = _first_picks(forecaster, starts)
    notes = _prompt_notes(firsts)
    if in_tray:
        return Choices(do, {}, "", (), _tray(state.setup, firsts, (), notes), (), special, notes)
    return Choices(do, firsts, notes=notes)


def _first_picks(forecaster: Forecaster, starts: dict[Place, list[Step]]) -> dict[Place, Pick]:
    return {
        place: (_step_pick if len(steps) == 1 else _hold_pick)(forecaster, steps[0])
        for place, steps in starts.items()
    }


def _prompt_notes(lit: dict[Place, Pick]) -> tuple[Note, ...]:
    """Warnings to show beside the prompt: those that all picks share, or that have no room."""
    kind, picks = next(iter(lit))[0], lit.values()
    if kind == "spoil":
        return ()
    notes = dict.fromkeys(n for pick in picks for n in pick.notes if n.tone in ("warning", "idle"))
    return tuple(n for n in notes if kind in ("card", "space") or all(n in p.notes for p in picks))


def _tray(
    setup: Setup, firsts: dict[Place, Pick], held_place: Place, at_prompt: tuple[Note, ...]
) -> tuple[PickCard, ...]:
    tray = []
    for place, pick in firsts.items():
        kind, notes = place[-1], tuple([each for each in pick.notes if each not in at_prompt])
        leads = Source("leader", parse(pick.value).district)
        title = source_name(setup, leads) if kind == LEADER else kind_name(kind)
        tray.append(PickCard(kind, title, pick, place == held_place, notes))
    return tuple(tray)


def _menu(forecaster: Forecaster, steps: list[Step]) -> tuple[PickCard, ...]:
    state, menu = forecaster.state, []
    for verb in _HELD_VERBS:
        title, notes = label(verb), (note(verb),)
        if step := next((it for it in steps if it.verb == verb), None):
            badge = signed(forecaster.gain(step, forecaster.seat_index))
            pick = Pick("hold", verb, label("scoring", pick=title, badge=badge), badge, notes)
            menu.append(PickCard(verb, title, pick, False))
        elif any(parse(option).verb == verb for option in state.decision.options):
            pick = Pick("show", "1", label("show-to-deploy"), signed(-1), notes)
            menu.append(PickCard(verb, title, pick, False))
    for step in (it for verb in ("use", "pass") for it in steps if it.verb == verb):
        title = step_label(state.setup, step, state.seat_to_act)
        menu.append(PickCard(step.item or step.verb, title, _step_pick(forecaster, step), False))
    return tuple(menu)


def _hold_pick(forecaster: Forecaster, step: Step) -> Pick:
    """The first pick of several steps, of which `step` is one."""
    state = forecaster.state
    text = step_label(state.setup, step, SEATS[forecaster.seat_index], whole=False)
    if step.verb == "deploy":
        badge = signed(forecaster.gain(step, forecaster.seat_index))
        text = label("scoring", pick=text, badge=badge)
        return Pick("hold", step.stem, text, badge, minion_notes(state, step))
    asked = step.verb == "play" and step.minion not in (LEADER, SERVITOR)
    spent = asked and not state.supply[SUPPLY_INDEX[step.minion]]
    notes = (note("stand-in", kinds=(step.minion,)),) if spent else ()
    strong = minion_notes(state, step) if step.verb == "play" else ()
    return Pick("hold", step.stem, text, notes=notes + strong)


def _step_pick(forecaster: Forecaster, step: Step) -> Pick:
    state, seat_index, verb = forecaster.state, forecaster.seat_index, step.verb
    text = step_label(state.setup, step, SEATS[seat_index])
    if verb == "spoil":
        return Pick("steps", step.text, text, "", forecaster.no_effect_notes(step))
    notes = [note("pass")] if verb == "pass" else []
    if step.minion and step.district:
        notes += forecaster.district_notes(step)
    elif verb == "recruit":
        notes += minion_notes(state, step)
    elif step.item:
        cards = state.setup.cards
        notes.append(Note("plain", effects_text(cards, cards.items.of(step.item))))
    if verb in ("play", "move", "discard", "swap"):
        return Pick("steps", step.text, text, "", (*notes, *forecaster.notes(step)))
    of_rival = verb in ("shift", "unmark") and is_rivals_marker(state, step)
    gain = forecaster.gain(step, 1 - seat_index if of_rival else seat_index)
    if verb == "use":
        cost, gain = gain, forecaster.best_gain(step)
        if gain > cost:
            notes.append(note("item-pays", cost=cost, gain=gain - cost))
        if rival_gain := forecaster.gain(step, 1 - seat_index):
            notes.append(note("most-items", gain=rival_gain))
    text = label("scoring-rival" if of_rival else "scoring", pick=text, badge=signed(gain))
    return Pick("steps", step.text, text, signed(gain), (*notes, *forecaster.notes(step)))


def is_rivals_marker(state: State, step: Step) -> bool:
    """Whether the Marker that the step picks up is the rival's."""
    row = state.setup.district[step.district].row
    return bool(state.markers[2 * row + 1 - state.task.seat_index] & BIT[step.space])
