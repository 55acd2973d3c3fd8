"""How level 0 plays: by what each step scores at once, with no thought for the Seizures."""

from random import Random

from hemloch.engine import State, apply, parse
from hemloch.engine.influence import influence
from hemloch.engine.lookahead import apply_alone, limit_to_card
from hemloch.engine.seizure import strengths


def beginners_step(state: State, rng: Random) -> str:
    """Any Spoil, and otherwise one of the steps that score most. It passes only rather than lose.

    It weighs strength only in a discard, since throwing away its best card would look absurd.
    """
    if state.task.do == "spoil":
        return rng.choice(state.decision.options)
    seat_index = state.task.seat_index
    weighs = state.task.do in ("cull", "discard")

    def merit(step: str) -> tuple[int, bool, float]:
        uses_item = parse(step).verb == "use"
        after = _after_item(state, step) if uses_item else apply_alone(state, step)
        strength = _strength(after, seat_index) if weighs else 0
        return _lead(after, seat_index), step != "pass", strength + rng.random()

    return max(state.decision.options, key=merit)


def _after_item(state: State, step: str) -> State:
    """The state once each of the Item's effects has scored what it can."""
    seat_index = state.task.seat_index
    state = apply(limit_to_card(state), step)
    while not state.over:
        outcomes = [apply(state, option) for option in state.decision.options]
        state = max(outcomes, key=lambda after: _lead(after, seat_index))
    return state


def _lead(state: State, seat_index: int) -> int:
    own, rival = (influence(state, it, False).total for it in (seat_index, 1 - seat_index))
    return own - rival


def _strength(state: State, seat_index: int) -> int:
    """The seat's in the whole city, less its rival's."""
    sides = [strengths(state, seat_index, district) for district in state.setup.districts]
    return sum(own - rival for own, rival in sides)
