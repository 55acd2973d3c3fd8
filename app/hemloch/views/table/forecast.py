"""What a step would bring about, found by trying it on a copy of the state."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import Final, TypeAlias

from msgspec.structs import replace

from hemloch.engine import State, Step, apply, events
from hemloch.engine.cards import LEADER, MASQUED, MINIONS, SERVITOR, Spoil
from hemloch.engine.events import EffectSkipped, Event, StepTaken
from hemloch.engine.influence import influence
from hemloch.engine.lookahead import apply_alone, limit_to_card
from hemloch.engine.mutable import put, without
from hemloch.engine.seizure import strengths
from hemloch.engine.setup import KEPT_AFTER_A_WEEK
from hemloch.engine.state import SUPPLY_INDEX, Cards
from hemloch.wording.effects import effects_text
from hemloch.wording.picks import Note, idle_note, note

Cost: TypeAlias = tuple[str, dict[str, object]]
"""The code and the details of a note."""

_GAINFUL: Final = ("mark", "shift", "take", "ready", "recruit", "withdraw", "deploy", "steal")
_COSTLY: Final = ("deploy", "withdraw", "move", "discard", "shift", "unmark", "swap")
_LOST_CARD: Final[Cost] = "loses", {"count": 1}


class Forecaster:
    """Looks ahead for the seat to act, to the end of the Spoil or Item in hand and no further.

    Unless `secrets`, nothing that it says depends on that seat's Cohort cards or Agenda.
    """

    def __init__(self, state: State, secrets: bool) -> None:
        self.state, self.secrets = limit_to_card(state), secrets
        self.seat_index = state.task.seat_index
        if not secrets and state.setup.cards.format > 1:
            # Assume a Cohort of every kind, or a skipped deploy would reveal what it lacks.
            every_kind = tuple(sorted(MINIONS)) if state.cohorts[self.seat_index] else ()
            cohorts = put(state.cohorts, self.seat_index, every_kind)
            self.state = replace(self.state, cohorts=cohorts)

    @cached_property
    def _scores(self) -> tuple[int, int]:
        return self._score(self.state, 0), self._score(self.state, 1)

    def gain(self, step: Step, seat_index: int) -> int:
        """What the step itself does to a seat's Influence."""
        return self._score(self._after_step_alone(step), seat_index) - self._scores[seat_index]

    def best_gain(self, step: Step) -> int:
        """Influence from using an Item and making the most of each effect in turn."""
        state = apply(self.state, step.text)
        while state.task.do in _GAINFUL and (self.secrets or state.task.do != "deploy"):
            after = [apply(state, option) for option in state.decision.options]
            state = max(after, key=lambda each: self._score(each, self.seat_index))
        return self._score(state, self.seat_index) - self._scores[self.seat_index]

    def district_notes(self, step: Step) -> tuple[Note, ...]:
        """How the step's District would stand, and whether a card there will have to go."""
        district = self.state.setup.district[step.to_district or step.district]
        after = self._after_step_alone(step)
        own, rival = strengths(after, self.seat_index, district)
        code = "lead" if own > rival else "trail" if own < rival else "tie"
        standing = note(code, own=own, rival=rival)
        was, now = (_counted(it.side(self.seat_index, district.row)) for it in (self.state, after))
        overfull = self.state.week == 1 and now > max(was, KEPT_AFTER_A_WEEK)
        return (standing, note("keep-two")) if overfull else (standing,)

    def notes(self, step: Step) -> tuple[Note, ...]:
        happened: list[Event] = []
        after = apply(self.state, step.text, happened)
        forced = [event for event in happened[1:] if isinstance(event, StepTaken)]
        deployed = next((event for event in forced if event.step.verb == "deploy"), None)
        if deployed and not self.secrets:
            # The later events would reveal which card the hidden Cohort holds.
            earlier = happened[: happened.index(deployed)]
            return *self._event_notes(earlier), _forced_note("deploy", _LOST_CARD)
        notes = *self._event_notes(happened), *self._cost_notes(step, forced, after)
        return tuple(dict.fromkeys(notes))

    def no_effect_notes(self, step: Step) -> tuple[Note, ...]:
        """The effects of a Spoil that would do nothing, wherever its Minion went."""
        happened: list[Event] = []
        state = apply(self.state, step.text, happened)
        certain = _no_effect_notes(happened)
        if state.task.do != "bribe":
            return tuple(certain)
        common: list[Note] | None = None
        for option in state.decision.options:
            happened = []
            apply(state, option, happened)
            idle = _no_effect_notes(happened)
            common = idle if common is None else [each for each in common if each in idle]
            if not common:
                break
        return tuple(dict.fromkeys(certain + (common or [])))

    def _after_step_alone(self, step: Step) -> State:
        """The state after the step, before even an Item's own effects."""
        if step.verb != "use":
            return apply_alone(self.state, step.text)
        spent = without(self.state.face_up[self.seat_index], step.item)
        return replace(self.state, face_up=put(self.state.face_up, self.seat_index, spent))

    def _event_notes(self, happened: list[Event]) -> Iterator[Note]:
        setup = self.state.setup
        for event in happened:
            match event:
                case events.ServitorGiven(_, asked):
                    yield note("stand-in", kinds=(asked,))
                case events.SchemeTriggered(_, district):
                    scheme = setup.district[district].face.scheme
                    yield note("scheme", effects_text(setup.cards, scheme))
                case EffectSkipped():
                    yield idle_note(event.effect)
                case events.SupportEarned(_, why, gained) if why != "effect" or not gained:
                    yield note("support-instead", why=why) if gained else note("no-support")

    def _cost_notes(self, step: Step, forced: list[StepTaken], after: State) -> Iterator[Note]:
        """Effects are mandatory: say so when one costs the player, whatever they choose."""
        aim = step.district if step.verb in ("play", "deploy") else step.to_district
        compelled = [taken.step.verb for taken in forced if taken.step.verb in _COSTLY]
        if compelled and (cost := self._cost(self._after_step_alone(step), after, aim)):
            yield _forced_note(compelled[0], cost)
        if after.task.do == "deploy":
            yield _forced_note("deploy", _LOST_CARD)
        elif after.task.do in _COSTLY:
            options = after.decision.options
            tried = (self._cost(after, apply_alone(after, it), aim) for it in options)
            costs = list(filter(None, takewhile(bool, tried)))
            if len(costs) == len(options):
                alike = costs.count(costs[0]) == len(costs)
                yield _forced_note(after.task.do, costs[0] if alike else ("any-cost", {}))

    def _cost(self, before: State, after: State, aim: str) -> Cost | None:
        """What the player loses between the two. `aim` is the District being picked, if any."""
        own, rival = (
            self._score(after, seat_index) - self._score(before, seat_index)
            for seat_index in (self.seat_index, 1 - self.seat_index)
        )
        if own < rival:
            return ("loses", {"count": -own}) if own < 0 else ("gives", {"count": rival})
        for district in before.setup.districts:
            was, now = (_lead(*strengths(it, self.seat_index, district)) for it in (before, after))
            if now < was:
                lost, where = "lead" if was else "tie", "here" if district.id == aim else "there"
                return f"{lost}-{where}", {"district": district.name}
        return None

    def _score(self, state: State, seat_index: int) -> int:
        with_agenda = self.secrets and seat_index == self.seat_index
        return influence(state, seat_index, with_agenda).total


def spoil_notes(state: State, spoil: Spoil) -> tuple[Note, ...]:
    """What anyone can tell about a Spoil from the board."""
    notes = []
    if spoil.leader:
        row = state.setup.district[spoil.leader].row
        if LEADER in state.side(0, row) + state.side(1, row):
            notes.append(note("leader-blocked"))
    if spent := [it for it in dict.fromkeys(spoil.minions) if not state.supply[SUPPLY_INDEX[it]]]:
        code = "stand-in" if state.supply[SUPPLY_INDEX[SERVITOR]] else "run-out"
        notes.append(note(code, kinds=tuple(spent)))
    return tuple(notes)


def minion_notes(state: State, step: Step) -> tuple[Note, ...]:
    """Where the step's Minion is strong. One that has run out will arrive as a Servitor."""
    kind = step.minion
    if kind == LEADER:
        return (note("strength-leader"),)
    if kind == SERVITOR or (step.verb != "deploy" and not state.supply[SUPPLY_INDEX[kind]]):
        return ()
    if kind == MASQUED:
        return (note("strength-everywhere"),)
    home = next(district for district in state.setup.districts if district.home == kind)
    return (note("strength-home", district=home.name),)


def _counted(side: Cards) -> int:
    """The cards among which two are kept after Week 1 (R11)."""
    return len(side) - side.count(SERVITOR) - side.count(LEADER)


def _lead(own: int, rival: int) -> int:
    return (own > rival) - (own < rival)


def _no_effect_notes(happened: list[Event]) -> list[Note]:
    notes = []
    for event in happened:
        if isinstance(event, StepTaken) and event.step.verb == "deploy":
            break
        # The Spoil's own notes already say that its Minion has run out.
        if isinstance(event, EffectSkipped) and event.effect.do == "bribe":
            continue
        if isinstance(event, EffectSkipped) and event.source and event.source.kind == "spoil":
            notes.append(idle_note(event.effect))
    return notes


def _forced_note(verb: str, cost: Cost) -> Note:
    return note(cost[0], forced=verb, **cost[1])
