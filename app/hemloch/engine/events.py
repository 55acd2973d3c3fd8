"""What happened while a step was applied, the automatic parts included."""

from typing import TypeAlias

from msgspec import Struct

from hemloch.engine.cards import Effect
from hemloch.engine.seats import Actor, BySeat, Seat
from hemloch.engine.state import Cards, Source
from hemloch.engine.steps import Step


class StepTaken(Struct, frozen=True, gc=False, tag=True, cache_hash=True):
    """A step. A `forced` one had no alternative, and is not in the record.

    `owner` is whose Marker the step picked up from a space, if it did.
    """

    actor: Actor
    step: Step
    forced: bool
    source: Source | None
    owner: Seat | None = None


class CohortDealt(Struct, frozen=True, gc=False, tag=True):
    """The cards that were not dealt to orange became this seat's Cohort."""

    seat: Seat
    cards: Cards


class ServitorGiven(Struct, frozen=True, gc=False, tag=True):
    """The step before asked for a Minion that has run out, and received a Servitor."""

    seat: Seat
    asked: str


class SchemeTriggered(Struct, frozen=True, gc=False, tag=True):
    """The step before triggered a Scheme, which resolves after the Spoil's ability."""

    seat: Seat
    district: str


class EffectSkipped(Struct, frozen=True, gc=False, tag=True):
    """An effect had no options. `effect.do` is `bribe` when a Spoil had no Minion to give."""

    seat: Seat
    effect: Effect
    source: Source | None


class SupportEarned(Struct, frozen=True, gc=False, tag=True):
    """A Supporting Marker was due. `why` is `effect`, `no-space` or `no-markers`."""

    seat: Seat
    why: str
    gained: bool
    source: Source | None


class DistrictSeized(Struct, frozen=True, gc=False, tag=True):
    """A Seizure's arithmetic. `winners` are in placing order."""

    district: str
    markers: int
    sides: BySeat[Cards]
    strengths: BySeat[int]
    winners: tuple[Seat, ...]
    leader: Seat | None


class SupremacyPassed(Struct, frozen=True, gc=False, tag=True):
    seat: Seat


class WeekEnded(Struct, frozen=True, gc=False, tag=True):
    """Leaders, as (seat, District), and used Items, as (seat, Item), went back to the supply."""

    week: int
    leaders: tuple[tuple[Seat, str], ...]
    items: tuple[tuple[Seat, str], ...]


Event: TypeAlias = (
    StepTaken
    | CohortDealt
    | ServitorGiven
    | SchemeTriggered
    | EffectSkipped
    | SupportEarned
    | DistrictSeized
    | SupremacyPassed
    | WeekEnded
)


def reveals_cohort(event: Event) -> bool:
    """Whether the event gives away something about the acting seat's secret Cohort."""
    if isinstance(event, EffectSkipped):
        return event.effect.do == "deploy" and bool(event.effect.minion)
    return isinstance(event, StepTaken) and event.step.from_cohort


def is_nightfall(event: Event) -> bool:
    """The last Night card is the only one left, so it is an event but not a recorded step."""
    return isinstance(event, StepTaken) and event.step.verb == "night"
