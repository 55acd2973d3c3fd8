"""Rules of thumb as a player would follow them: docs/strategy.md has their figures.

A habit narrows a decision's options, and leaves them all where it has nothing to say.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from benchmarks.forecast_player import Habit
from hemloch.engine import State, Step, apply, parse
from hemloch.engine.cards import LEADER
from hemloch.engine.chance import nights_to_come
from hemloch.engine.lookahead import apply_alone, limit_to_card
from hemloch.engine.seizure import strengths
from hemloch.engine.setup import NIGHTS_IN_A_WEEK

HABITS: dict[str, Habit] = {}

_Fit: TypeAlias = Callable[[State, Step], float]
_CLOSE = 2
"""A District is close if neither side leads by more strength than this."""


def _habit(fit: _Fit) -> _Fit:
    """Registers the habit of looking only at the options that fit best."""

    def narrow(state: State) -> Sequence[str]:
        fits = {option: fit(state, parse(option)) for option in state.decision.options}
        best = max(fits.values())
        return [option for option, value in fits.items() if value == best]

    HABITS[fit.__name__] = narrow
    return fit


@_habit
def leaders(state: State, step: Step) -> float:
    """Take a Spoil that can bring a Leader to a District with Markers at stake, and play it."""
    if step.verb == "spoil":
        after = map(parse, apply(state, step.text).decision.options)
        return any(leaders(state, it) for it in after if it.verb == "play")
    return step.verb == "play" and step.minion == LEADER and _at_stake(state, step.district) > 0


@_habit
def toppling(state: State, step: Step) -> float:
    """With a Spoil or its Scheme, discard a rival Leader where Markers are at stake."""
    seat_index = state.task.seat_index
    if state.task.do in ("special", "cull") or not (before := _rival_leaders(state, seat_index)):
        return 0

    def fewest(after: State) -> int:
        if after.over or after.task.do not in ("bribe", "discard"):
            return _rival_leaders(after, seat_index)
        return min(fewest(apply(after, it)) for it in after.decision.options)

    return before - fewest(apply(limit_to_card(state), step.text))


@_habit
def close_districts(state: State, step: Step) -> float:
    """Send a Minion to a District that is close."""
    if not _places_minion(state, step):
        return 0
    return abs(_margin(state, state.task.seat_index, step.district)) <= _CLOSE


@_habit
def items(state: State, step: Step) -> float:
    """Take a Spoil that brings an Item."""
    ability = state.setup.spoil[step.spoil].ability if step.verb == "spoil" else ()
    return any(effect.do == "take" for effect in ability)


@_habit
def paying_schemes(state: State, step: Step) -> float:
    """Set off a Scheme that gives a Supporting Marker and costs no card."""
    if step.verb != "play":
        return 0
    face = state.setup.district[step.district].face
    return step.minion == face.schemer and [it.do for it in face.scheme] == ["support"]


@_habit
def nights_left(state: State, step: Step) -> float:
    """Send no Minion to a District with nothing at stake and no Night card to come."""
    if not _places_minion(state, step):
        return 0
    to_come = {night.district for night in nights_to_come(state.setup.nights, state.nights)}
    return _at_stake(state, step.district) > 0 or step.district in to_come


@_habit
def last_potions(state: State, step: Step) -> float:
    """In a Week's last Special Action, use a Potion if that swings 2 Markers or more."""
    if len(state.nights) % NIGHTS_IN_A_WEEK:
        return 0
    seat_index = state.task.seat_index
    if step.text == "use potion":
        using = apply(limit_to_card(state), step.text)
        ends = [using] if using.over else [apply(using, it) for it in using.decision.options]
        return max(_due(it, seat_index) for it in ends) - _due(state, seat_index) >= 2
    if step.verb == "discard" and state.source and state.source.kind == "item":
        return _due(apply_alone(state, step.text), seat_index)
    return 0


def _places_minion(state: State, step: Step) -> bool:
    return step.verb in ("play", "deploy") and state.task.do != "special"


def _margin(state: State, seat_index: int, district: str) -> int:
    own, rival = strengths(state, seat_index, state.setup.district[district])
    return own - rival


def _at_stake(state: State, district: str) -> int:
    return sum(night.markers for night in state.weeks_nights if night.district == district)


def _has_leader(state: State, seat_index: int, district: str) -> bool:
    return LEADER in state.side(seat_index, state.setup.district[district].row)


def _rival_leaders(state: State, seat_index: int) -> int:
    districts = {night.district for night in state.weeks_nights}
    return sum(_has_leader(state, 1 - seat_index, it) for it in districts)


def _due(state: State, seat_index: int) -> int:
    """The Markers that the seat would place if the Week ended now, less its rival's."""
    due = 0
    for night in state.weeks_nights:
        margin = _margin(state, seat_index, night.district)
        own, rival = (_has_leader(state, it, night.district) for it in (seat_index, 1 - seat_index))
        due += night.markers * ((margin > 0) - (margin < 0)) + own - rival
    return due
