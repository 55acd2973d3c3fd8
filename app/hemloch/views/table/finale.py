"""A Week's finale: each Seizure as a count of two sides, and the scores as its Markers land."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import SEATS, BySeat, Playthrough, Seat, Setup, State
from hemloch.engine.events import DistrictSeized, Event, StepTaken, SupportEarned, WeekEnded
from hemloch.engine.grid import BIT
from hemloch.engine.influence import influence
from hemloch.engine.mutable import put
from hemloch.engine.seats import SEAT_INDEX, SeatOrBlank, as_seat
from hemloch.engine.seizure import card_worth
from hemloch.engine.setup import NIGHTS_IN_A_WEEK, District
from hemloch.wording.narration import Passage
from hemloch.wording.story import agendas_text, seizure_text
from hemloch.wording.viewer import Viewer


class CountedPile(Struct, frozen=True, gc=False):
    """`worth` is the strength of all `count` cards."""

    kind: str
    count: int
    worth: int


class CountedSide(Struct, frozen=True, gc=False):
    """`markers` is all that the seat earned, its Leader's one included."""

    seat: Seat
    name: str
    piles: tuple[CountedPile, ...]
    strength: int
    markers: int
    has_leader: bool


class Seizure(Struct, frozen=True, gc=False):
    """The Week's Seizure of that `number`, from 1. A tie has no `winner`."""

    number: int
    district: District
    sides: tuple[CountedSide, ...]
    winner: SeatOrBlank
    text: str


class FinaleStep(Struct, frozen=True, gc=False):
    """A line's part in the finale: the Seizure under way, and both scores around the line.

    `caption` is shown in the line's place, if there is one.
    """

    seizure: Seizure
    before: BySeat[int]
    after: BySeat[int]
    caption: str = ""


def seizures(play: Playthrough, viewer: Viewer) -> tuple[Seizure, ...]:
    """Those so far of the latest Week that has had one."""
    seized = [it for happened in play.events for it in happened if type(it) is DistrictSeized]
    latest = seized[NIGHTS_IN_A_WEEK:] or seized
    return tuple([_seizure(play.state.setup, viewer, it, n) for n, it in enumerate(latest, 1)])


def finale_steps(
    play: Playthrough, viewer: Viewer, latest: Sequence[Passage]
) -> dict[int, FinaleStep]:
    """By their index in `latest`, which must reach to the end of `play`.

    The scores are worked out backwards, as forced steps leave no state of their own.
    """
    indexes = [at for at, (_line, happened) in enumerate(latest) if is_finale(happened[0])]
    if not indexes or not (counted := list(seizures(play, viewer))):
        return {}
    state = play.state
    if any(line.kind == "turn" for line, _happened in latest[indexes[-1] :]):
        # The next Week is under way, and has changed the scores again.
        state = play.until(latest[indexes[-1]][0].step + 1).state
    # An Agenda that the match's end reveals is counted last.
    known = [it for it in viewer.sees if viewer.is_you(it) or not state.over]
    found, after = {}, _scores(state, viewer.sees)
    for at in reversed(indexes):
        line, happened = latest[at]
        for event in happened:
            state = _undone(state, event)
        before, caption = _scores(state, known), ""
        if isinstance(happened[0], WeekEnded) and before != after:
            caption = agendas_text(viewer, {it: after[it] - before[it] for it in SEATS})
        found[at], after = FinaleStep(counted[-1], before, after, caption), before
        if line.kind == "seizure":
            counted.pop()
    return found


def is_finale(event: Event) -> bool:
    if isinstance(event, StepTaken) and event.step.verb != "mark":
        return False
    if isinstance(event, StepTaken | SupportEarned):
        return event.source is not None and event.source.kind in ("seizure", "leader")
    return isinstance(event, DistrictSeized | WeekEnded)


def _seizure(setup: Setup, viewer: Viewer, seized: DistrictSeized, number: int) -> Seizure:
    district = setup.district[seized.district]
    sides = [
        CountedSide(
            seat,
            viewer.label(seat),
            tuple([CountedPile(it, n, n * card_worth(it, district)) for it, n in counts.items()]),
            seized.strengths[seat],
            seized.markers * (seat in seized.winners) + (seat == seized.leader),
            seat == seized.leader,
        )
        for seat, counts in zip(SEATS, map(Counter, seized.sides.values()), strict=True)
    ]
    winner: SeatOrBlank = seized.winners[0] if len(seized.winners) == 1 else ""
    return Seizure(number, district, tuple(sides), winner, seizure_text(setup, viewer, seized))


def _undone(state: State, event: Event) -> State:
    """The state without the Marker that the event brought, if it brought one."""
    if isinstance(event, StepTaken):
        row = state.setup.district[event.step.district].row
        at = 2 * row + SEAT_INDEX[as_seat(event.actor)]
        lifted = state.markers[at] ^ BIT[event.step.space]
        return replace(state, markers=put(state.markers, at, lifted))
    if isinstance(event, SupportEarned) and event.gained:
        at = SEAT_INDEX[event.seat]
        return replace(state, support=put(state.support, at, state.support[at] - 1))
    return state


def _scores(state: State, agendas: Collection[Seat]) -> BySeat[int]:
    return BySeat(*[influence(state, SEAT_INDEX[it], it in agendas).total for it in SEATS])
