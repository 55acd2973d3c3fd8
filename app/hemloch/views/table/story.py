"""The story strip: the few lines that a player most needs of all that they have yet to see."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from hemloch.engine import Seat, Setup, events
from hemloch.engine.events import Event, StepTaken
from hemloch.engine.seats import SEATS, SeatOrBlank, as_seat
from hemloch.wording.narration import Line, Passage
from hemloch.wording.story import seizure_text, turn_text
from hemloch.wording.viewer import Viewer

LETTERS: Final = 150
"""What fills three lines on a phone, with room for their ragged ends."""


class StoryLine(Struct, frozen=True, gc=False):
    seat: SeatOrBlank
    text: str
    is_takeback: bool = False


def story(
    setup: Setup, viewer: Viewer, unseen: Sequence[Passage], takeback: Line | None = None
) -> tuple[StoryLine, ...]:
    """A takeback, the rival's newest turn and the viewer's own deal are always told, in that order.

    The other news follows, newest first, for as long as it fits in LETTERS.
    """
    turns, dealt, others = _sorted_news(setup, viewer, unseen)
    told = [StoryLine(takeback.seat, takeback.text, is_takeback=True)] if takeback else []
    told += [*turns[-1:], *dealt]
    room = LETTERS - sum([len(it.text) for it in told])
    for line in [*reversed(turns[:-1]), *others]:
        room -= len(line.text)
        if told and room < 0:
            break
        told.append(line)
    return tuple(told)


def is_news(event: Event) -> bool:
    """False for the Spoils being revealed, which are in view, and for what did not happen."""
    if isinstance(event, StepTaken):
        return event.step.verb != "reveal"
    if isinstance(event, events.SupportEarned):
        return event.gained
    return not isinstance(event, events.EffectSkipped)


def _sorted_news(
    setup: Setup, viewer: Viewer, unseen: Sequence[Passage]
) -> tuple[list[StoryLine], list[StoryLine], list[StoryLine]]:
    """The rival's turns, oldest first; what the viewer was dealt; and all else, best first."""
    dealt, seizures, own, night, supremacy = [], [], [], [], []
    for line, (event, *_more) in unseen:
        told = StoryLine(line.seat, line.text)
        verb = event.step.verb if isinstance(event, StepTaken) else ""
        if verb in ("deal", "agenda") or isinstance(event, events.CohortDealt):
            dealt += [told] if line.seat == viewer.seat and line.seat in viewer.sees else []
        elif verb == "night":
            night = [told]
        elif verb == "supremacy" or isinstance(event, events.SupremacyPassed):
            supremacy = [told]
        elif isinstance(event, events.DistrictSeized):
            if line.kind == "seizure":
                seizures.append(StoryLine(line.seat, seizure_text(setup, viewer, event)))
        elif line.seat == viewer.seat and is_news(event):
            own.append(told)
    turns = [
        StoryLine(seat, text)
        for seat, happened in _turns(unseen, viewer)
        if (text := _turn_text(setup, viewer, seat, happened))
    ]
    return turns, dealt, [*reversed(seizures), *own, *night, *supremacy]


def _turn_text(setup: Setup, viewer: Viewer, seat: Seat, happened: list[Event]) -> str:
    """A long turn does without the name of its Spoil, which lies in view as used."""
    text, first = turn_text(setup, viewer, seat, happened), happened[0]
    if len(text) > LETTERS and isinstance(first, StepTaken) and first.step.verb == "spoil":
        return turn_text(setup, viewer, seat, happened[1:])
    return text


def _turns(unseen: Sequence[Passage], viewer: Viewer) -> list[tuple[Seat, list[Event]]]:
    """A turn is a Spoil or Special Action with all that it set off, or a run of a Week's end."""
    turns: list[tuple[Seat, list[Event]]] = []
    in_week_end = False
    for line, happened in unseen:
        first = happened[0]
        if line.seat not in SEATS or line.seat == viewer.seat or not _is_deed(first):
            continue
        source = getattr(first, "source", None)
        was_in_week_end = in_week_end
        in_week_end = bool(source and source.kind in ("seizure", "leader", "week"))
        changed = not turns or turns[-1][0] != line.seat or in_week_end != was_in_week_end
        if changed or line.kind == "turn":
            turns.append((as_seat(line.seat), []))
        turns[-1][1].extend(happened)
    return turns


def _is_deed(event: Event) -> bool:
    if isinstance(event, StepTaken):
        return event.actor in SEATS
    return isinstance(event, events.SupportEarned | events.ServitorGiven)
