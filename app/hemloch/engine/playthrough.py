"""A match from its start: the steps taken, who took them, what happened, and where it stands."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from hemloch.engine.chance import draw
from hemloch.engine.events import Event
from hemloch.engine.game import apply, start
from hemloch.engine.refusals import BadStep, StepFault
from hemloch.engine.seats import CHANCE
from hemloch.engine.setup import Setup
from hemloch.engine.state import State
from hemloch.engine.steps import parse


class Playthrough(Struct, frozen=True):
    """`actors[i]` took `steps[i]`, and `events[i]` is all that came of it, itself first."""

    state: State
    steps: tuple[str, ...] = ()
    actors: tuple[str, ...] = ()
    events: tuple[tuple[Event, ...], ...] = ()

    @classmethod
    def of(cls, setup: Setup, steps: Iterable[str] = ()) -> "Playthrough":
        return cls(start(setup)).after(steps)

    @property
    def to_act(self) -> str | None:
        return self.state.decision.actor

    @property
    def first_holder(self) -> str:
        """The seat that held Supremacy first."""
        return parse(self.steps[0]).seat

    def after(self, steps: Iterable[str]) -> "Playthrough":
        """Raises BadStep, with the index of the first bad one of `steps`."""
        return self._after(steps, one_move=False)

    def after_own(self, steps: Iterable[str]) -> "Playthrough":
        """Like `after`, but every step must belong to the actor who is to act now."""
        return self._after(steps, one_move=True)

    def _after(self, steps: Iterable[str], one_move: bool) -> "Playthrough":
        state, steps = self.state, tuple(steps)
        actors, events = [], []
        for index, step in enumerate(steps):
            if one_move and state.decision.actor != self.to_act:
                raise BadStep(step, StepFault("move-complete"), index)
            happened: list[Event] = []
            actors.append(state.decision.actor or "")
            try:
                state = apply(state, step, happened)
            except BadStep as bad:
                raise BadStep(step, bad.fault, index) from None
            events.append(tuple(happened))
        # All matches share one copy of each step's text.
        steps = tuple([parse(step).text for step in steps])
        return Playthrough(
            state, self.steps + steps, self.actors + tuple(actors), self.events + tuple(events)
        )

    def after_chance(self, below: Callable[[int], int]) -> "Playthrough":
        """Draw until a seat is to act or the match is over."""
        if self.to_act != CHANCE:
            return self
        drawn = Playthrough(self.state)
        while drawn.to_act == CHANCE:
            drawn = drawn.after((draw(drawn.state.decision, below),))
        steps, actors = self.steps + drawn.steps, self.actors + drawn.actors
        return Playthrough(drawn.state, steps, actors, self.events + drawn.events)

    def until(self, count: int) -> "Playthrough":
        """The match as it stood after its first `count` steps."""
        return Playthrough.of(self.state.setup, self.steps[:count])
