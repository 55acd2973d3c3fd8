"""A decision's options as things to point at, at most two picks to a step.

A first pick is *held*. It is written as the step without its last word, such as "play ghoul".
"""

from msgspec import Struct

from app.engine import State
from app.engine.cards import LEADER, SERVITOR
from app.engine.seats import SEAT_INDEX, SEATS
from app.engine.state import STOCK
from app.formats.words import effects_text, kind_name
from app.services.table.forecast import Forecaster, Note, stand_in
from app.services.table.phrases import a, signed
from app.services.table.places import Place, route


class Pick(Struct, frozen=True, gc=False):
    """A button. It sends `value` as the form's `field`: `steps`, or `hold` for a first pick."""

    field: str
    value: str
    label: str
    badge: str = ""
    notes: tuple[Note, ...] = ()

    @property
    def spoken(self) -> str:
        notes = [f"{note.text}: {note.detail}" if note.detail else note.text for note in self.notes]
        return ". ".join([self.label, *notes])


class Choices(Struct, frozen=True):
    """`lit` is what can be picked now; `holding` is where the `held` pick lies.

    `others` are the first picks that could be held in its place.
    """

    lit: dict[Place, Pick]
    held: str = ""
    holding: Place = ()
    others: dict[Place, Pick] = {}


def choices(state: State, held: str, secrets: bool) -> Choices:
    """Without `secrets` no `deploy` is offered, since those name the Cohort's cards."""
    seat = SEATS[state.pending[0].seat]
    starts: dict[Place, list[str]] = {}
    for option in state.decision.options:
        if secrets or not option.startswith("deploy "):
            starts.setdefault(route(option, seat)[0], []).append(option)
    forecaster = Forecaster(state, secrets)
    firsts = {
        place: _whole(forecaster, steps[0]) if len(steps) == 1 else _first(forecaster, steps[0])
        for place, steps in starts.items()
    }
    for place, pick in firsts.items():
        if pick.field == "hold" and (pick.value == held or len(firsts) == 1):
            lit = {route(step, seat)[1]: _whole(forecaster, step) for step in starts[place]}
            return Choices(lit, pick.value, place, firsts if len(firsts) > 1 else {})
    return Choices(firsts)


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

    def fighting(label: str, owner: int, district: str) -> Pick:
        notes = (forecaster.strength_note(step, owner, district), *forecaster.notes(step))
        return Pick("steps", step, label, "", notes)

    match step.split(" "):
        case ["spoil", spoil]:
            return Pick(
                "steps", step, f"Use {setup.spoil[spoil].name}", "", forecaster.idle_notes(step)
            )
        case ["play", kind, district]:
            return fighting(f"Play {a(kind)} in {place(district)}", seat, district)
        case ["deploy", kind, district]:
            strength = forecaster.strength_note(step, seat, district)
            return scoring(f"Deploy {a(kind)} to {place(district)}", strength)
        case ["move", owner, kind, origin, target]:
            label = f"Move {_card(forecaster, owner, kind, origin)} to {place(target)}"
            return fighting(label, SEAT_INDEX[owner], target)
        case ["discard", owner, kind, district]:
            label = f"Discard {_card(forecaster, owner, kind, district)}"
            return fighting(label, SEAT_INDEX[owner], district)
        case ["withdraw", kind, district]:
            strength = forecaster.strength_note(step, seat, district)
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
    return Pick("steps", step, "Pass: 0 Influence", "0")


def _use(forecaster: Forecaster, step: str, item: str) -> Pick:
    cost, best = forecaster.gain(step, forecaster.seat), forecaster.best_gain(step)
    notes = [_item_text(forecaster, item)]
    if best > cost:
        notes.append(Note("good", f"{signed(cost)} to use it, then up to {signed(best - cost)}"))
    if gift := forecaster.gain(step, 1 - forecaster.seat):
        notes.append(Note("warning", f"Rival gets most Items: {signed(gift)}"))
    label = f"Use {a(item)}: {signed(best)} Influence"
    return Pick("steps", step, label, signed(best), (*notes, *forecaster.notes(step)))


def _item_text(forecaster: Forecaster, item: str) -> Note:
    return Note("plain", effects_text(forecaster.state.setup.cards.items.of(item)).rstrip("."))


def _card(forecaster: Forecaster, owner: str, kind: str, district: str) -> str:
    whose = "your" if SEAT_INDEX[owner] == forecaster.seat else "the rival"
    return f"{whose} {kind_name(kind)} from {forecaster.state.setup.district[district].name}"
