"""What a step would bring about, found by trying it on a copy of the position."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from app.engine import State, apply
from app.engine.cards import LEADER, SERVITOR, Spoil
from app.engine.events import Event, Skipped, StoodIn, Supported, Taken, Triggered
from app.engine.influence import influence
from app.engine.seizure import strength
from app.engine.state import STOCK
from app.engine.table import put, without
from app.formats.words import effects_text, kind_name
from app.services.table.phrases import WHY_SUPPORT, lack

_GAINFUL: Final = ("mark", "shift", "take", "ready", "recruit", "withdraw", "deploy")
_COMPELLED: Final = ("deploy", "withdraw", "move", "discard", "shift")
_LOST_CARD: Final = "costs you 1 Influence"


class Note(Struct, frozen=True, gc=False):
    """`tone` is `plain`, `good`, `scheme`, `idle` (a card falls short), `warning` or `done`."""

    tone: str
    text: str
    detail: str = ""


class Forecaster:
    """Looks ahead for the seat to act, to the end of the Spoil or Item in hand and no further.

    Unless `secrets`, nothing that it says depends on that seat's Cohort cards or Agenda.
    """

    def __init__(self, state: State, secrets: bool) -> None:
        head = state.pending[0]
        in_hand = state.source is not None and state.source.kind in ("spoil", "scheme", "item")
        owed = list(takewhile(lambda task: task.do != "rest", state.pending)) if in_hand else []
        self.state = replace(state, pending=state.pending[: len(owed) + 1])
        self.seat = head.seat
        self.secrets = secrets

    def gain(self, step: str, seat: int) -> int:
        """What the step itself does to a seat's Influence."""
        return self._score(self._bare(step), seat) - self._score(self.state, seat)

    def best_gain(self, step: str) -> int:
        """Influence from using an Item and making the most of each effect in turn."""
        state = apply(self.state, step)
        while not state.over and state.pending[0].do in _GAINFUL:
            if not self.secrets and state.pending[0].do == "deploy":
                break
            after = [apply(state, option) for option in state.decision.options]
            state = max(after, key=lambda each: self._score(each, self.seat))
        return self._score(state, self.seat) - self._score(self.state, self.seat)

    def strength_note(self, step: str, district: str) -> Note:
        place = self.state.setup.district[district]
        after = _alone(self.state, step)
        own = strength(after.side(self.seat, place.row), place)
        rival = strength(after.side(1 - self.seat, place.row), place)
        if own == rival:
            return Note("plain", f"You would tie at {own}")
        tone, verb = ("good", "lead") if own > rival else ("plain", "trail")
        return Note(tone, f"You would {verb} {own} to {rival}")

    def notes(self, step: str) -> tuple[Note, ...]:
        events: list[Event] = []
        after = apply(self.state, step, events)
        forced = [event for event in events[1:] if isinstance(event, Taken)]
        deployed = next((event for event in forced if event.step.startswith("deploy ")), None)
        if deployed and not self.secrets:
            # What follows would tell which card the hidden Cohort holds.
            told = self._told(events[: events.index(deployed)])
            return (*told, _compelled("deploy", _LOST_CARD))
        return tuple(dict.fromkeys((*self._told(events), *self._harm(step, forced, after))))

    def idle_notes(self, step: str) -> tuple[Note, ...]:
        """The effects of a Spoil that would do nothing, wherever its Minion went."""
        events: list[Event] = []
        state = apply(self.state, step, events)
        certain = _idle(events)
        if state.over or state.pending[0].do != "bribe":
            return tuple(certain)
        common: list[Note] | None = None
        for option in state.decision.options:
            events = []
            apply(state, option, events)
            idle = _idle(events)
            common = idle if common is None else [note for note in common if note in idle]
            if not common:
                break
        return tuple(dict.fromkeys(certain + (common or [])))

    def _bare(self, step: str) -> State:
        """The position after the step, before even an Item's own effects."""
        if not step.startswith("use "):
            return _alone(self.state, step)
        spent = without(self.state.face_up[self.seat], step.removeprefix("use "))
        return replace(self.state, face_up=put(self.state.face_up, self.seat, spent))

    def _told(self, events: list[Event]) -> Iterator[Note]:
        for event in events:
            match event:
                case StoodIn(_, asked):
                    yield stand_in(asked)
                case Triggered(_, district):
                    scheme = self.state.setup.district[district].face.scheme
                    yield Note("scheme", "Triggers the Scheme", effects_text(scheme))
                case Skipped():
                    yield _skipped(event)
                case Supported(_, why, gained) if why in WHY_SUPPORT or not gained:
                    instead = f"A Supporting Marker instead: {WHY_SUPPORT.get(why)}"
                    yield Note("idle", instead if gained else "No Supporting Marker is left")

    def _harm(self, step: str, forced: list[Taken], after: State) -> Iterator[Note]:
        """Effects are mandatory: say so when one costs the player, whatever they choose."""
        aim = step.split(" ")[-1] if step.startswith(("play ", "deploy ", "move ")) else ""
        compelled = [taken.step for taken in forced if taken.step.split(" ")[0] in _COMPELLED]
        if compelled and (cost := self._cost(self._bare(step), after, aim)):
            yield _compelled(compelled[0], cost)
        if after.over or after.pending[0].do not in _COMPELLED:
            return
        if after.pending[0].do == "deploy":
            yield _compelled("deploy", _LOST_CARD)
            return
        options = after.decision.options
        costs = list(takewhile(bool, (self._cost(after, _alone(after, o), aim) for o in options)))
        if len(costs) == len(options):
            yield _compelled(
                options[0], costs[0] if len(set(costs)) == 1 else "costs you, whatever you choose"
            )

    def _cost(self, before: State, after: State, aim: str) -> str:
        """What the player loses between the two. `aim` is the District being picked, if any."""
        own, rival = (
            self._score(after, seat) - self._score(before, seat)
            for seat in (self.seat, 1 - self.seat)
        )
        if own < rival:
            return (
                f"costs you {-own} Influence" if own < 0 else f"gives the rival {rival} Influence"
            )
        leads = zip(before.setup.districts, self._leads(before), self._leads(after), strict=True)
        for district, was, now in leads:
            if now < was:
                where = "here" if district.id == aim else f"in {district.name}"
                return f"costs you the {'lead' if was > 0 else 'tie'} {where}"
        return ""

    def _score(self, state: State, seat: int) -> int:
        return influence(state, seat, with_agenda=self.secrets and seat == self.seat).total

    def _leads(self, state: State) -> list[int]:
        """For each District: 1 if the seat to act is stronger, 0 on a tie, or -1."""
        leads = []
        for district in state.setup.districts:
            own = strength(state.side(self.seat, district.row), district)
            rival = strength(state.side(1 - self.seat, district.row), district)
            leads.append((own > rival) - (own < rival))
        return leads


def stand_in(*kinds: str) -> Note:
    return Note("idle", f"A Servitor stands in for {' or '.join(map(kind_name, kinds))}")


def spoil_notes(state: State, spoil: Spoil) -> tuple[Note, ...]:
    """What anyone can tell about a Spoil from the table."""
    notes = []
    if spoil.leader:
        row = state.setup.district[spoil.leader].row
        if LEADER in state.side(0, row) + state.side(1, row):
            notes.append(Note("idle", "Leader blocked"))
    if spent := [kind for kind in dict.fromkeys(spoil.minions) if not state.supply[STOCK[kind]]]:
        lacking = Note("idle", f"No {' or '.join(map(kind_name, spent))} left")
        notes.append(stand_in(*spent) if state.supply[STOCK[SERVITOR]] else lacking)
    return tuple(notes)


def _alone(state: State, step: str) -> State:
    """The position after the step, with no effect or Scheme following it."""
    return apply(replace(state, pending=state.pending[:1], triggered=None), step)


def _idle(events: list[Event]) -> list[Note]:
    notes = []
    for event in events:
        if isinstance(event, Taken) and event.step.startswith("deploy "):
            break
        if isinstance(event, Skipped) and event.source and event.source.kind == "spoil":
            notes.append(_skipped(event))
    return notes


def _skipped(event: Skipped) -> Note:
    text = lack(event.effect)
    return Note("idle", text[0].upper() + text[1:])


def _compelled(step: str, cost: str) -> Note:
    return Note("warning", f"A forced {step.split(' ')[0]} {cost}")
