"""A decision's options as things to point at, at most two picks to a step.

A first pick is *held*. It is written as the step without its last word, such as "play ghoul".
Among the Special Actions "recruit" and "deploy" can be held too.
"""

from typing import Final

from msgspec import Struct

from app.engine import State
from app.engine.cards import LEADER, SERVITOR
from app.engine.seats import SEAT_INDEX, SEATS
from app.engine.state import STOCK
from app.formats.words import effects_text, kind_name
from app.services.table.forecast import Forecaster, Note, stand_in
from app.services.table.phrases import a, signed
from app.services.table.places import Place, route

_IN_TRAY: Final = ("supply", "cohort", "used")
_VERBS: Final = {
    "recruit": "Add a Minion from the supply to your Cohort.",
    "deploy": "Send a card from your Cohort to a District. No Scheme triggers.",
}


class Pick(Struct, frozen=True, gc=False):
    """A button. It sends `value` as the form's `field`: `steps`, `hold` or `show`."""

    field: str
    value: str
    label: str
    badge: str = ""
    notes: tuple[Note, ...] = ()

    @property
    def spoken(self) -> str:
        notes = [f"{note.text}: {note.detail}" if note.detail else note.text for note in self.notes]
        return ". ".join([self.label, *(note.rstrip(".") for note in notes)])


class Option(Struct, frozen=True, gc=False):
    """A pick drawn as a card of its own. `kind` is a Minion, an Item or a Special Action."""

    kind: str
    title: str
    pick: Pick
    held: bool
    notes: tuple[Note, ...] = ()


class Choices(Struct, frozen=True):
    """`lit` is what can be picked on the board; `holding` is where the `held` pick lies.

    `tray` repeats the picks among small cards, with room for their notes, and `menu` is the
    Special Actions. `narrowed` says that the player holds a pick, and could let go of it.
    `notes` have no place of their own, and go beside the prompt.
    """

    lit: dict[Place, Pick]
    held: str = ""
    holding: Place = ()
    tray: tuple[Option, ...] = ()
    menu: tuple[Option, ...] = ()
    narrowed: bool = False
    notes: tuple[Note, ...] = ()


_SHOW: Final = Pick("show", "1", "Show my Cohort")


def choices(state: State, held: str, secrets: bool) -> Choices:
    """Without `secrets` no `deploy` is offered, since those name the Cohort's cards."""
    seat, forecaster = SEATS[state.pending[0].seat], Forecaster(state, secrets)
    starts: dict[Place, list[str]] = {}
    for option in state.decision.options:
        if secrets or not option.startswith("deploy "):
            starts.setdefault(route(option, seat)[0], []).append(option)
    firsts = {
        place: _whole(forecaster, steps[0]) if len(steps) == 1 else _first(forecaster, steps[0])
        for place, steps in starts.items()
    }
    if not firsts:
        return Choices({}, tray=(Option("", _SHOW.label, _SHOW, False),))
    menu: tuple[Option, ...] = ()
    if state.pending[0].do == "special":
        menu = _menu(state, firsts, held)
        if not any(option.held for option in menu):
            return Choices(firsts, menu=menu)
        verb = held.split(" ")[0]
        firsts = {place: pick for place, pick in firsts.items() if pick.value.startswith(verb)}
    for place, pick in firsts.items():
        if pick.field == "hold" and (pick.value == held or len(firsts) == 1):
            lit = {route(step, seat)[1]: _whole(forecaster, step) for step in starts[place]}
            narrowed = bool(menu) or len(firsts) > 1
            notes = _homeless(lit)
            return Choices(
                lit, pick.value, place, _tray(firsts, place, notes), menu, narrowed, notes
            )
    notes = _homeless(firsts)
    return Choices(
        firsts, tray=_tray(firsts, (), notes), menu=menu, narrowed=bool(menu), notes=notes
    )


def _homeless(lit: dict[Place, Pick]) -> tuple[Note, ...]:
    """The warnings that every pick shares, and those of cards and spaces, which have no room."""
    kind, picks = next(iter(lit))[0], lit.values()
    if kind == "spoil":
        return ()
    notes = dict.fromkeys(n for pick in picks for n in pick.notes if n.tone in ("warning", "idle"))
    return tuple(
        note
        for note in notes
        if kind in ("card", "space") or all(note in pick.notes for pick in picks)
    )


def _tray(firsts: dict[Place, Pick], holding: Place, said: tuple[Note, ...]) -> tuple[Option, ...]:
    return tuple(
        Option(
            place[-1],
            pick.label.removeprefix("Play a ") if place[-1] == LEADER else kind_name(place[-1]),
            pick,
            place == holding,
            tuple(note for note in pick.notes if note not in said),
        )
        for place, pick in firsts.items()
        if place[0] in _IN_TRAY and not (holding and len(firsts) == 1)
    )


def _menu(state: State, firsts: dict[Place, Pick], held: str) -> tuple[Option, ...]:
    menu = []
    for verb, text in _VERBS.items():
        title, notes = verb.capitalize(), (Note("plain", text),)
        if some := next((pick for pick in firsts.values() if pick.value.startswith(verb)), None):
            pick = Pick("hold", verb, f"{title}: {some.badge} Influence", some.badge, notes)
            menu.append(Option(verb, title, pick, held.split(" ")[0] == verb))
        elif any(option.startswith(verb) for option in state.decision.options):
            pick = Pick("show", "1", "Deploy: show your Cohort", signed(-1), notes)
            menu.append(Option(verb, title, pick, False))
    menu += [
        Option(place[-1], f"Use {kind_name(place[-1])}", pick, False)
        for place, pick in firsts.items()
        if place[0] == "item"
    ]
    return (*menu, Option("pass", "Pass", firsts["pass",], False))


def _first(forecaster: Forecaster, step: str) -> Pick:
    """The first pick of several steps, of which `step` is one."""
    state, held = forecaster.state, step.rpartition(" ")[0]
    match held.split(" "):
        case ["play", kind]:
            spent = kind not in (LEADER, SERVITOR) and not state.supply[STOCK[kind]]
            return Pick("hold", held, f"Play {a(kind)}", "", (stand_in(kind),) if spent else ())
        case ["deploy", kind]:
            gain = signed(forecaster.gain(step, forecaster.seat))
            return Pick("hold", held, f"Deploy {a(kind)}: {gain} Influence", gain)
        case ["move", owner, kind, origin]:
            return Pick("hold", held, f"Move {_card(forecaster, owner, kind, origin)}")
    _, district, space = held.split(" ")
    place = state.setup.district[district].name
    return Pick("hold", held, f"Shift the Marker on {space} in {place}")


def _whole(forecaster: Forecaster, step: str) -> Pick:
    setup, seat = forecaster.state.setup, forecaster.seat

    def place(district: str) -> str:
        return setup.district[district].name

    def scoring(label: str, *notes: Note) -> Pick:
        gain = signed(forecaster.gain(step, seat))
        told = (*notes, *forecaster.notes(step))
        return Pick("steps", step, f"{label}: {gain} Influence", gain, told)

    def fighting(label: str, district: str) -> Pick:
        notes = (forecaster.strength_note(step, district), *forecaster.notes(step))
        return Pick("steps", step, label, "", notes)

    match step.split(" "):
        case ["spoil", spoil]:
            return Pick(
                "steps", step, f"Use {setup.spoil[spoil].name}", "", forecaster.idle_notes(step)
            )
        case ["play", kind, district]:
            return fighting(f"Play {a(kind)} in {place(district)}", district)
        case ["deploy", kind, district]:
            strength = forecaster.strength_note(step, district)
            return scoring(f"Deploy {a(kind)} to {place(district)}", strength)
        case ["move", owner, kind, origin, target]:
            label = f"Move {_card(forecaster, owner, kind, origin)} to {place(target)}"
            return fighting(label, target)
        case ["discard", owner, kind, district]:
            label = f"Discard {_card(forecaster, owner, kind, district)}"
            return fighting(label, district)
        case ["withdraw", kind, district]:
            strength = forecaster.strength_note(step, district)
            return scoring(f"Withdraw {_card(forecaster, SEATS[seat], kind, district)}", strength)
        case ["recruit", kind]:
            return scoring(f"Recruit {a(kind)}")
        case ["take" | "ready" as verb, item]:
            label = f"Take {a(item)}" if verb == "take" else f"Turn {a(item)} face up"
            return scoring(label, _item_text(forecaster, item))
        case ["use", item]:
            return _use(forecaster, step, item)
        case ["mark", district, space]:
            return scoring(f"Mark {space} in {place(district)}")
        case ["shift", district, origin, target]:
            label = f"Shift {origin} to {target} in {place(district)}"
            if forecaster.state.pending[0].effect.whose == "own":
                return scoring(label)
            gain = signed(forecaster.gain(step, 1 - seat))
            return Pick(
                "steps", step, f"{label}: rival {gain} Influence", gain, forecaster.notes(step)
            )
    return Pick("steps", step, "Pass: 0 Influence", "0", (Note("plain", "Do nothing."),))


def _use(forecaster: Forecaster, step: str, item: str) -> Pick:
    cost, best = forecaster.gain(step, forecaster.seat), forecaster.best_gain(step)
    notes = [_item_text(forecaster, item)]
    if best > cost:
        notes.append(Note("good", f"{signed(cost)} to use it, then up to {signed(best - cost)}"))
    if gift := forecaster.gain(step, 1 - forecaster.seat):
        notes.append(Note("warning", f"Rival gets most Items: {signed(gift)}"))
    label = f"Use {kind_name(item)}: {signed(best)} Influence"
    return Pick("steps", step, label, signed(best), (*notes, *forecaster.notes(step)))


def _item_text(forecaster: Forecaster, item: str) -> Note:
    return Note("plain", effects_text(forecaster.state.setup.cards.items.of(item)))


def _card(forecaster: Forecaster, owner: str, kind: str, district: str) -> str:
    whose = "your" if SEAT_INDEX[owner] == forecaster.seat else "the rival"
    return f"{whose} {kind_name(kind)} from {forecaster.state.setup.district[district].name}"
