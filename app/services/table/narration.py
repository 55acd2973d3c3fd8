"""What happened, in words."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from app.engine import SEATS, Playthrough, Setup
from app.engine.events import (
    Event,
    Seized,
    Skipped,
    StoodIn,
    Supported,
    SupremacyPassed,
    Taken,
    Triggered,
    WeekEnded,
)
from app.engine.seizure import worth
from app.engine.setup import NIGHTS_IN_A_WEEK
from app.engine.view import visible_step
from app.formats.words import counted, kind_name
from app.services.table.phrases import WHY_SUPPORT, a, lack, listed, source_name
from app.services.table.viewer import Viewer


class Line(Struct, frozen=True, gc=False):
    """A sentence or two about `play.steps[step]` or what came of it.

    `kind` is `night` or `seizure` (headings), `turn` (a Spoil or Special Action begins), `step`
    or `automatic`. `seat` is whom it concerns, or empty.
    """

    step: int
    kind: str
    seat: str
    text: str


def narrate(
    play: Playthrough, viewer: Viewer, start: int = 0, stop: int | None = None
) -> tuple[Line, ...]:
    """Tell `play.steps[start:stop]` and all that they set off, as the viewer may know it."""
    setup = play.state.setup
    later = [
        (at, event) for at, events in enumerate(play.events[start:], start) for event in events
    ]
    night = len(play.state.nights) - sum(_is_night(event) for _, event in later)
    lines = []
    told = later if stop is None else [pair for pair in later if pair[0] < stop]
    for _, grouped in groupby(told, _run):
        run = list(grouped)
        at, event = run[0]
        if not isinstance(event, Taken):
            lines += [Line(at, *said) for said in _consequence(setup, viewer, event, len(run))]
        elif _is_night(event):
            lines.append(Line(at, "night", "", _nightfall(setup, event.step, night)))
            night += 1
        else:
            steps = [each for _, each in run if isinstance(each, Taken)]
            lines.append(Line(at, *_taken(setup, viewer, steps)))
    return tuple(lines)


def _is_night(event: Event) -> bool:
    return isinstance(event, Taken) and event.step.startswith("night ")


def _run(pair: tuple[int, Event]) -> object:
    """Neighbouring events with an equal key are told in one sentence."""
    event = pair[1]
    if isinstance(event, Supported):
        return event
    if isinstance(event, Taken):
        verb, *words = event.step.split(" ")
        if verb in ("deal", "reveal"):
            return verb
        if verb == "mark" or (event.source and event.source.kind == "week"):
            return event.actor, event.source, words[0]
    return object()


def _nightfall(setup: Setup, step: str, nights_before: int) -> str:
    week, night = divmod(nights_before, NIGHTS_IN_A_WEEK)
    _, district, markers = step.split(" ")
    stake = f"{counted(int(markers), 'Marker')} at stake in {setup.district[district].name}"
    return f"Week {week + 1}, Night {night + 1}: {stake}."


def _taken(setup: Setup, viewer: Viewer, run: list[Taken]) -> tuple[str, str, str]:
    first = run[0]
    steps = [visible_step(taken.step, viewer.sees).split(" ") for taken in run]
    if first.actor not in SEATS:
        return "automatic", *_drawn(setup, viewer, steps)
    text = f"{viewer.subject(first.actor)} {_deed(setup, viewer, first.actor, steps)}"
    if first.forced and len(run) == 1 and steps[0][0] not in ("take", "recruit"):
        text += " (the only choice)"
    if first.source is None:
        return "turn", first.actor, f"{text}."
    if first.source.kind in ("scheme", "leader"):
        text = f"{first.source.kind.capitalize()}: {text}"
    return "automatic" if first.forced else "step", first.actor, f"{text}."


def _drawn(setup: Setup, viewer: Viewer, steps: list[list[str]]) -> tuple[str, str]:
    match steps[0]:
        case ["supremacy", seat]:
            return seat, f"Supremacy went to {viewer.mention(seat)}."
        case ["deal", seat, *shown]:
            cards = listed([a(s[2]) for s in steps]) if shown else counted(len(steps), "card")
            return seat, f"{viewer.subject(seat)} drew {cards}."
        case ["agenda", seat, *shown]:
            agenda = f"the Agenda {setup.agenda[shown[0]].name}" if shown else "a secret Agenda"
            return seat, f"{viewer.subject(seat)} drew {agenda}."
    return "", f"Revealed: {listed([setup.spoil[step[1]].name for step in steps])}."


def _deed(setup: Setup, viewer: Viewer, actor: str, steps: list[list[str]]) -> str:
    def place(district: str) -> str:
        return setup.district[district].name

    def owned(owner: str, kind: str) -> str:
        return a(kind) if owner == actor else f"{viewer.possessive(owner)} {kind_name(kind)}"

    match steps[0]:
        case ["spoil", spoil]:
            return f"used {setup.spoil[spoil].name}"
        case ["play", kind, district]:
            return f"played {a(kind)} in {place(district)}"
        case ["deploy", kind, district]:
            return f"deployed {a(kind)} to {place(district)}"
        case ["recruit", kind]:
            return f"recruited {a(kind)}"
        case ["withdraw", kind, district]:
            return f"withdrew {a(kind)} from {place(district)}"
        case ["move", owner, kind, origin, target]:
            return f"moved {owned(owner, kind)} from {place(origin)} to {place(target)}"
        case ["discard", owner, _, district]:
            return f"discarded {listed([owned(owner, s[2]) for s in steps])} from {place(district)}"
        case ["take", item]:
            return f"took {a(item)}"
        case ["use", item]:
            return f"used {a(item)}"
        case ["ready", item]:
            return f"turned {a(item)} face up"
        case ["mark", district, _]:
            markers = "a Marker" if len(steps) == 1 else "Markers"
            return f"placed {markers} on {listed([s[2] for s in steps])} in {place(district)}"
        case ["shift", district, origin, target]:
            return f"shifted the Marker on {origin} to {target} in {place(district)}"
    return "passed"


def _consequence(
    setup: Setup, viewer: Viewer, event: Event, times: int
) -> Iterator[tuple[str, str, str]]:
    match event:
        case StoodIn(seat, asked):
            yield "automatic", seat, f"No {kind_name(asked)} was left, so a Servitor stood in."
        case Triggered(seat, district):
            yield (
                "automatic",
                seat,
                f"That triggered the Scheme of {setup.district[district].name}.",
            )
        case Skipped(seat, effect, source) if source:
            yield "automatic", seat, f"{source_name(setup, source)}: {lack(effect)}."
        case Supported():
            yield "automatic", event.seat, _support(viewer, event, times)
        case SupremacyPassed(seat):
            yield "automatic", seat, f"Supremacy passed to {viewer.mention(seat)}."
        case Seized():
            yield from _seizure(setup, viewer, event)
        case WeekEnded(week, leaders, items):
            gone = [counted(len(leaders), "Leader")] if leaders else []
            gone += [counted(len(items), "used Item")] if items else []
            back = f" {listed(gone)} went back to the supply." if gone else ""
            yield "night", "", f"Week {week} ended.{back}"


def _support(viewer: Viewer, event: Supported, times: int) -> str:
    markers = "a Supporting Marker" if times == 1 else f"{times} Supporting Markers"
    why = f", as {WHY_SUPPORT[event.why]}" if event.why in WHY_SUPPORT else ""
    lead = "Leader: " if event.source and event.source.kind == "leader" else ""
    if event.gained:
        return f"{lead}{viewer.subject(event.seat)} gained {markers}{why}."
    return f"{lead}{viewer.subject(event.seat)} earned {markers}{why}, but none was left."


def _seizure(setup: Setup, viewer: Viewer, seized: Seized) -> Iterator[tuple[str, str, str]]:
    district, markers = setup.district[seized.district], counted(seized.markers, "Marker")
    first = seized.winners[0]
    high, low = sorted(seized.strengths, reverse=True)
    if len(seized.winners) == 1:
        seat, verdict = first, f"{viewer.subject(first)} won {markers}, {high} against {low}"
    else:
        seat, verdict = "", f"a tie at {high}, so {markers} each, {viewer.mention(first)} first"
    yield "seizure", seat, f"Seizure of {district.name}: {verdict}."
    sums = [
        f"{viewer.subject(owner)}: "
        + ", ".join(
            f"{kind_name(kind)}{f' ×{count}' * (count > 1)} ({count * worth(kind, district)})"
            for kind, count in Counter(side).items()
        )
        + "."
        for owner, side in zip(SEATS, seized.sides, strict=True)
        if side
    ]
    if seized.leader:
        sums.append(f"The Leader earned {viewer.mention(seized.leader)} one Marker.")
    if sums:
        yield "automatic", "", " ".join(sums)
