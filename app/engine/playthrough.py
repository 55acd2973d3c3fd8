"""A match from its start: the steps taken, who took them, what happened, and where it stands."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from app.engine.chance import draw
from app.engine.events import Event
from app.engine.game import apply, start
from app.engine.refusals import IllegalStep
from app.engine.seats import CHANCE
from app.engine.setup import Setup
from app.engine.state import State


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

    def after(self, steps: Iterable[str]) -> "Playthrough":
        """Raises IllegalStep, with the index of the first bad one of `steps`."""
        return self._after(steps, one_move=False)

    def after_own(self, steps: Iterable[str]) -> "Playthrough":
        """Like `after`, but every step must belong to the actor who is to act now."""
        return self._after(steps, one_move=True)

    def _after(self, steps: Iterable[str], one_move: bool) -> "Playthrough":
        state, steps = self.state, tuple(steps)
        actors, events = [], []
        for index, step in enumerate(steps):
            if one_move and state.decision.actor != self.to_act:
                raise IllegalStep(step, "The move was already complete before this step.", index)
            happened: list[Event] = []
            actors.append(state.decision.actor or "")
            try:
                state = apply(state, step, happened)
            except IllegalStep as refusal:
                raise IllegalStep(step, refusal.reason, index) from None
            events.append(tuple(happened))
        return Playthrough(
            state, self.steps + steps, self.actors + tuple(actors), self.events + tuple(events)
        )

    def after_chance(self, below: Callable[[int], int]) -> "Playthrough":
        """Draw until a seat is to act or the match is over."""
        play = self
        while play.to_act == CHANCE:
            play = play.after((draw(play.state.decision, below),))
        return play

    def until(self, count: int) -> "Playthrough":
        """The match as it stood after its first `count` steps."""
        return Playthrough.of(self.state.setup, self.steps[:count])
