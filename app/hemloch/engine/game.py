"""The loop that drives a match: take a step, then run on to the next real decision."""

from typing import Final

from hemloch.engine import by_hand, night, seizure
from hemloch.engine.cards import BY_HAND, DEALT, SUPPLY_KINDS
from hemloch.engine.chance import DRAWS
from hemloch.engine.effects import EFFECTS
from hemloch.engine.events import Event, StepTaken
from hemloch.engine.faults import BadStep, fault_for
from hemloch.engine.mutable import MutableState
from hemloch.engine.seats import BLUE, CHANCE, NOBODY, ORANGE, SEATS, Seat
from hemloch.engine.setup import NOWHERE, Setup
from hemloch.engine.state import Decision, State, Task
from hemloch.engine.steps import Step, parse
from hemloch.engine.verbs import VERBS

_OPTIONS_BY_TASK: Final = EFFECTS | {BY_HAND: by_hand.options} | night.STAGES | seizure.STAGES
_OVER: Final = Decision(None, ())


def start(setup: Setup) -> State:
    """The state before any step: chance is to draw Supremacy."""
    undealt = tuple(sorted(DEALT * 2))
    agendas = [Task("agenda", seat_index) for seat_index in (ORANGE, BLUE) if setup.agendas]
    opening = MutableState(
        State(
            setup=setup,
            decision=_OVER,
            pending=(Task("supremacy", NOBODY), *[Task("deal", ORANGE)] * 4, *agendas, night.NIGHT),
            source=None,
            here=NOWHERE,
            triggered=None,
            supremacy=NOBODY,
            nights=(),
            revealed=(),
            spoils=(),
            supply=tuple(setup.cards.supply.of(k) - undealt.count(k) for k in SUPPLY_KINDS),
            undealt=undealt,
            sides=((),) * 8,
            markers=(0,) * 8,
            cohorts=((), ()),
            face_up=((), ()),
            face_down=((), ()),
            support=(0, 0),
            agendas=("", ""),
        )
    )
    run_to_decision(opening)
    return opening.freeze()


def apply(state: State, step: str, events: list[Event] | None = None) -> State:
    """The state after `step` and whatever it forces. What happened is added to `events`."""
    if step not in state.decision.options:
        raise BadStep(step, fault_for(state, step))
    after = MutableState(state, events)
    apply_in_place(after, step)
    return after.freeze()


def apply_in_place(state: MutableState, step: str) -> None:
    """`apply`, but in place and without checking the step."""
    _carry_out(state, step, forced=False)
    run_to_decision(state)


def run_to_decision(state: MutableState) -> None:
    """Run the pending tasks until one has two or more options; that one stays at the head."""
    while pending := state.pending:
        task = pending[0]
        if options_of := _OPTIONS_BY_TASK.get(task.do):
            state.pending = pending[1:]
            options = options_of(state, task)
            if not options:
                continue
            state.pending = pending
            state.decision = Decision(SEATS[task.seat_index], options)
        else:
            state.decision = DRAWS[task.do](state, task)
        # A forced draw would show the rival's card in a preview, before the move is made.
        if len(state.decision.options) > 1 or task.do == by_hand.UNSEEN:
            return
        _carry_out(state, state.decision.options[0], forced=True)
    state.decision = _OVER


def _carry_out(state: MutableState, text: str, forced: bool) -> None:
    task, state.pending, step = state.pending[0], state.pending[1:], parse(text)
    if state.events is not None:
        actor, owner = state.decision.actor or CHANCE, _marker_owner(state, step)
        state.events.append(StepTaken(actor, step, forced, state.source, owner))
    VERBS[step.verb](state, task, step)


def _marker_owner(state: MutableState, step: Step) -> Seat | None:
    lifted = step if step.verb in ("shift", "unmark") else step.origin
    if not lifted.space:
        return None
    return SEATS[state.owner_of(state.setup.district[lifted.district], lifted.space)]
