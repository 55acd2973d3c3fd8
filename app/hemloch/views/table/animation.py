"""What the viewer has yet to see, as steps that the page animates one after another."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import Playthrough, Result, Setup, Step, events
from hemloch.engine.cards import LEADER, SERVITOR, SUPPLY_KINDS, Spoil
from hemloch.engine.events import Event, StepTaken
from hemloch.engine.seats import SEATS, Actor, SeatOrBlank, as_seat, rival_of
from hemloch.engine.seizure import card_worth
from hemloch.engine.setup import NIGHTS_IN_A_WEEK
from hemloch.engine.steps import Spot
from hemloch.views.table.finale import FinaleStep, Seizure, finale_steps, seizures
from hemloch.views.table.story import is_news
from hemloch.wording.endings import verdict
from hemloch.wording.narration import Line, Passage
from hemloch.wording.prompts import Prompt, week_over_prompt
from hemloch.wording.viewer import Viewer


class FlightEnd(Struct, frozen=True, gc=False):
    """Where a flight starts or ends: an element's `data-at`, and the card's strength there."""

    at: str
    worth: int = 0


class Flight(Struct, frozen=True, gc=False):
    """A card of some `kind` travels, or else a Marker, whose kind is its seat."""

    kind: str
    start: FlightEnd
    end: FlightEnd

    def __str__(self) -> str:
        """As animation.js reads it."""
        return f"{self.kind},{self.start.at},{self.start.worth},{self.end.at},{self.end.worth}"


class AnimationStep(Struct, frozen=True, gc=False):
    """A line, with the District that it lights up and the Spoil or Item that it turns over.

    A `quiet` one is not played, but is read to a screen reader. `scene` is on the first step of a
    Seizure that is listed.
    """

    line: Line
    flights: tuple[Flight, ...] = ()
    district: str = ""
    spoil: Spoil | None = None
    item: str = ""
    quiet: bool = False
    finale: FinaleStep | None = None
    scene: Seizure | None = None


class Recap(Struct, frozen=True, gc=False):
    """The summary that ends a Week or the match. `key` tells one from another."""

    key: str
    heading: Prompt
    seizures: tuple[Seizure, ...]


def animation_steps(
    play: Playthrough, viewer: Viewer, passages: Sequence[Passage]
) -> tuple[AnimationStep, ...]:
    """`passages` must reach to the end of `play`."""
    following = [happened[0] for _line, happened in passages[1:]]
    pairs = zip_longest(passages, following)
    steps = [_animation_step(play, line, told, then) for (line, told), then in pairs]
    shown = None
    for at, finale in sorted(finale_steps(play, viewer, passages).items()):
        scene, shown = None if finale.seizure is shown else finale.seizure, finale.seizure
        steps[at] = replace(steps[at], finale=finale, scene=scene)
    return tuple(steps)


def recap(play: Playthrough, viewer: Viewer, since: int, result: Result | None) -> Recap | None:
    """There is one once the match is over, or if a Week has ended from step `since` on."""
    if result:
        seized = seizures(play, viewer) if play.state.over else ()
        return Recap("match", verdict(result, play.state, viewer), seized)
    if len(play.state.nights) >= NIGHTS_IN_A_WEEK:
        for happened in play.events[since:]:
            for event in happened:
                if type(event) is events.WeekEnded:
                    return Recap("week", week_over_prompt(event.week), seizures(play, viewer))
    return None


def _animation_step(
    play: Playthrough, line: Line, happened: tuple[Event, ...], then: Event | None
) -> AnimationStep:
    setup, first = play.state.setup, happened[0]
    # A Seizure's sums are left to its scene.
    if not is_news(first) or (isinstance(first, events.DistrictSeized) and line.kind != "seizure"):
        return AnimationStep(line, quiet=True)
    match first:
        case StepTaken(_, step) if step.verb == "spoil":
            return AnimationStep(line, spoil=setup.spoil[step.spoil])
        case StepTaken(_, step) if step.verb == "use":
            return AnimationStep(line, item=step.item)
        case StepTaken(actor, step) if step.verb != "scheme" and (actor in SEATS or step.by_hand):
            stood_in = isinstance(then, events.ServitorGiven)
            taken = [it for it in happened if isinstance(it, StepTaken)]
            flights = [it for each in taken for it in _flights(play, each, stood_in)]
            return AnimationStep(line, tuple(flights))
        case StepTaken(_, step):
            return AnimationStep(line, district=step.district)
        case events.DistrictSeized() | events.SchemeTriggered():
            return AnimationStep(line, district=first.district)
        case events.WeekEnded(_, leaders):
            sides = [_side(setup, seat, district, LEADER) for seat, district in leaders]
            flights = [Flight(LEADER, side, FlightEnd("supply")) for side in sides]
            return AnimationStep(line, tuple(flights))
    return AnimationStep(line)


def _flights(play: Playthrough, taken: StepTaken, stood_in: bool) -> Iterator[Flight]:
    step, setup = taken.step, play.state.setup
    seat, kind = step.seat or taken.actor, SERVITOR if stood_in else step.minion or step.item
    house, supply, owner = FlightEnd(seat), FlightEnd("supply"), taken.owner or seat
    match step.verb:
        case "play" | "deploy":
            start = supply if step.verb == "play" else house
            yield Flight(kind, start, _side(setup, seat, step.district, kind))
        case "move":
            start, end = (_side(setup, seat, it, kind) for it in (step.district, step.to_district))
            yield Flight(kind, start, end)
        case "withdraw" | "discard":
            end = house if step.verb == "withdraw" else supply
            yield Flight(kind, _side(setup, seat, step.district, kind), end)
        case "recruit" | "take":
            yield Flight(kind, supply, house)
        case "mark":
            yield Flight(seat, house, _space(step, step.space))
        case "shift":
            yield Flight(owner, _space(step, step.space), _space(step, step.to_space))
        case "unmark":
            yield Flight(owner, _space(step, step.space), FlightEnd(owner))
        case "steal":
            yield Flight(kind, FlightEnd(rival_of(as_seat(seat))), house)
        case "swap":
            ways = seat, rival_of(as_seat(seat))
            for card, ends in ((kind, ways), (step.to_minion, ways[::-1])):
                yield Flight(card, *(_side(setup, it, step.district, card) for it in ends))
        case "hand" if step.thing in (*SUPPLY_KINDS, LEADER, "marker"):
            kind = (taken.owner or step.origin.seat) if step.thing == "marker" else step.thing
            yield Flight(kind, *(_flight_end(setup, it, kind) for it in (step.origin, step.target)))


def _side(setup: Setup, seat: Actor | SeatOrBlank, district: str, kind: str) -> FlightEnd:
    return FlightEnd(f"{district} {seat}", card_worth(kind, setup.district[district]))


def _space(step: Step, space: str) -> FlightEnd:
    return FlightEnd(f"{step.district} {space}")


def _flight_end(setup: Setup, spot: Spot, kind: str) -> FlightEnd:
    if spot.space:
        return FlightEnd(f"{spot.district} {spot.space}")
    if spot.district:
        return _side(setup, spot.seat, spot.district, kind)
    return FlightEnd(spot.seat or "supply")
