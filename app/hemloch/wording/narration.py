"""What happened, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import Playthrough, Result, Setup, Step, events
from hemloch.engine.events import Event, StepTaken
from hemloch.engine.seats import SEATS, Seat, SeatOrBlank, as_seat, rival_of
from hemloch.engine.seizure import card_worth
from hemloch.engine.setup import NIGHTS_IN_A_WEEK, District
from hemloch.model.log import SideAction
from hemloch.wording import by_hand
from hemloch.wording.cards import amount, kind_name, minions_text
from hemloch.wording.endings import verdict
from hemloch.wording.language import N_, _, cached_in_language, card_name, join_list, ngettext
from hemloch.wording.steps import SUPPORT_REASONS, no_target_text, placeholders, source_name
from hemloch.wording.times import duration
from hemloch.wording.viewer import Viewer

# Two forms each: for "you", and for a player by name.
_LINES: Final = {
    "supremacy": (N_("Supremacy went to you."), N_("Supremacy went to {name}.")),
    "deal": (N_("You drew {cards}."), N_("{name} drew {cards}.")),
    "agenda": (N_("You drew the Agenda {agenda}."), N_("{name} drew the Agenda {agenda}.")),
    "secret": (N_("You drew a secret Agenda."), N_("{name} drew a secret Agenda.")),
    "spoil": (N_("You used {spoil}"), N_("{name} used {spoil}")),
    "play": (N_("You played {card} in {district}"), N_("{name} played {card} in {district}")),
    "deploy": (N_("You deployed {card} to {district}"), N_("{name} deployed {card} to {district}")),
    "recruit": (N_("You recruited {card}"), N_("{name} recruited {card}")),
    "withdraw": (
        N_("You withdrew {card} from {district}"),
        N_("{name} withdrew {card} from {district}"),
    ),
    "move": (
        N_("You moved {card} from {district} to {to_district}"),
        N_("{name} moved {card} from {district} to {to_district}"),
    ),
    "discard": (
        N_("You discarded {card} from {district}"),
        N_("{name} discarded {card} from {district}"),
    ),
    "take": (N_("You took {card}"), N_("{name} took {card}")),
    "use": (N_("You used {card}"), N_("{name} used {card}")),
    "ready": (N_("You turned {card} face up"), N_("{name} turned {card} face up")),
    "mark": (
        N_("You placed {card} on {space} in {district}"),
        N_("{name} placed {card} on {space} in {district}"),
    ),
    "shift": (
        N_("You shifted {card} on {space} to {to_space} in {district}"),
        N_("{name} shifted {card} on {space} to {to_space} in {district}"),
    ),
    "unmark": (
        N_("You removed {card} on {space} in {district}"),
        N_("{name} removed {card} on {space} in {district}"),
    ),
    "swap": (
        N_("You swapped {card} for {rivals} in {district}"),
        N_("{name} swapped {card} for {rivals} in {district}"),
    ),
    "steal": (N_("You took {card}"), N_("{name} took {card}")),
    "pass": (N_("You passed"), N_("{name} passed")),
    "owned": (N_("your {kind}"), N_("{name}’s {kind}")),
    "marker": (N_("your Marker"), N_("{name}’s Marker")),
    "passed": (N_("Supremacy passed to you."), N_("Supremacy passed to {name}.")),
    "gained": (N_("You gained {markers}"), N_("{name} gained {markers}")),
    "earned": (N_("You earned {markers}"), N_("{name} earned {markers}")),
    "won": (
        N_("Seizure of {district}, for {markers}: you won, {high} against {low}."),
        N_("Seizure of {district}, for {markers}: {name} won, {high} against {low}."),
    ),
    "tied": (
        N_("Seizure of {district}, for {markers} each: a tie at {high}, you first."),
        N_("Seizure of {district}, for {markers} each: a tie at {high}, {name} first."),
    ),
    "takeback": (N_("You took back a move."), N_("{name} took back a move.")),
    "led": (N_("The Leader earned you one Marker."), N_("The Leader earned {name} one Marker.")),
}
_CAUSES: Final = {"scheme": N_("Scheme: {sentence}"), "leader": N_("Leader: {sentence}")}


class Line(Struct, frozen=True, gc=False, cache_hash=True):
    """A sentence or two about `play.steps[step]` or what came of it.

    `kind` is `night` or `seizure` (headings), `turn` (a Spoil or Special Action begins), `step`,
    `hand`, `automatic`, or `aside` for what came just before the step. `seat` is whom it concerns,
    if any. `took` is on the first line of a timed move.
    """

    step: int
    kind: str
    seat: SeatOrBlank
    text: str
    took: str = ""


Passage: TypeAlias = tuple[Line, tuple[Event, ...]]
"""A line, and the events that it tells. Unlike the line, they may be secret."""


def narrate(play: Playthrough, viewer: Viewer, start: int = 0) -> tuple[Line, ...]:
    """Tell `play.steps[start:]` and all that they set off, as the viewer may know it."""
    return tuple([line for line, _events in passages(play, viewer, start)])


def passages(play: Playthrough, viewer: Viewer, start: int = 0) -> list[Passage]:
    setup = play.state.setup
    later = [(at, it) for at, happened in enumerate(play.events[start:], start) for it in happened]
    night = len(play.state.nights) - sum([events.is_nightfall(event) for _at, event in later])
    found = []
    for _key, grouped in groupby(later, _group_key):
        steps, run = zip(*grouped, strict=True)
        if events.is_nightfall(run[0]):
            heading = _night_heading(setup, run[0].step, night)
            found.append((Line(steps[0], "night", "", heading), run))
            night += 1
        else:
            found += [(Line(steps[0], *it), run) for it in _lines_for(setup, viewer, run)]
    return found


@cached_in_language
def _lines_for(
    setup: Setup, viewer: Viewer, run: tuple[Event, ...]
) -> tuple[tuple[str, SeatOrBlank, str], ...]:
    if not isinstance(run[0], StepTaken):
        return tuple(_event_lines(setup, viewer, run[0], len(run)))
    steps = [it.step for it in run if isinstance(it, StepTaken)]
    return (_step_line(setup, viewer, run[0], steps),)


def with_asides(
    lines: tuple[Line, ...],
    play: Playthrough,
    viewer: Viewer,
    takebacks: Iterable[SideAction],
    result: Result | None,
) -> tuple[Line, ...]:
    """Adds the takebacks that fall among the lines, and the forfeit that ended the match."""
    first, end = lines[0].step if lines else 0, len(play.steps)
    asides = [
        Line(it.step, "aside", it.seat, viewer.about(it.seat, *_LINES[it.kind]))
        for it in takebacks
        if first <= it.step <= end
    ]
    if result and not play.state.over:
        loser: Seat = "blue" if result.winner == "orange" else "orange"
        asides.append(Line(end, "aside", loser, verdict(result, play.state, viewer).text))
    return tuple(sorted((*asides, *lines), key=lambda line: line.step)) if asides else lines


def with_timings(lines: tuple[Line, ...], timings: Mapping[int, int]) -> tuple[Line, ...]:
    """A move that took less than a second gets no stamp."""
    remaining = {step: took for step, took in timings.items() if took >= 1000}
    return tuple(
        replace(it, took=duration(remaining.pop(it.step)))
        if it.step in remaining and it.kind != "aside"
        else it
        for it in lines
    )


def seizure_outcome(seized: events.DistrictSeized, viewer: Viewer) -> str:
    high, low = sorted(seized.strengths.values(), reverse=True)
    if high == low:
        return _("Tied at {high}", high=high)
    return _("{name}, {high} to {low}", name=viewer.label(seized.winners[0]), high=high, low=low)


def _group_key(pair: tuple[int, Event]) -> object:
    """Neighbouring events with an equal key become one sentence."""
    event = pair[1]
    if isinstance(event, events.SupportEarned):
        return event
    if isinstance(event, StepTaken):
        if event.step.verb in ("deal", "reveal"):
            return event.step.verb
        if event.step.verb == "mark" or (event.source and event.source.kind == "week"):
            return event.actor, event.source, event.step.district
    return object()


def _night_heading(setup: Setup, step: Step, nights_before: int) -> str:
    week, night = divmod(nights_before, NIGHTS_IN_A_WEEK)
    parts = {"week": week + 1, "night": night + 1, "markers": amount("marker", step.markers)}
    message = N_("Week {week}, Night {night}: {markers} at stake in {district}.")
    return _(message, **parts, **placeholders(setup, step))


def _step_line(
    setup: Setup, viewer: Viewer, first: StepTaken, steps: list[Step]
) -> tuple[str, SeatOrBlank, str]:
    step, actor = first.step, first.actor
    if actor not in SEATS:
        return "automatic", step.seat, _chance_text(setup, viewer, steps)
    if step.by_hand:
        return "hand", actor, by_hand.log_line(setup, viewer, actor, step)
    names = placeholders(setup, step)
    if step.verb == "mark":
        names["card"] = _("a Marker") if len(steps) == 1 else _("Markers")
        names["space"] = join_list(each.space for each in steps)
    elif first.owner:
        names["card"] = whose_marker(viewer, first.owner, actor)
    elif step.verb == "steal":
        names["card"] = whose_card(viewer, rival_of(actor), step.item)
    elif step.verb == "swap":
        names["rivals"] = whose_card(viewer, rival_of(actor), step.to_minion)
    elif step.seat == actor:
        names["card"] = minions_text(each.minion for each in steps)
    elif step.seat:
        names["card"] = whose_card(viewer, step.seat, step.minion)
    deed = viewer.about(actor, *_LINES[step.verb], **names)
    only = first.forced and len(steps) == 1 and step.verb not in ("take", "recruit", "steal")
    text = _("{deed} (the only choice).", deed=deed) if only else f"{deed}."
    if first.source is None:
        return "turn", actor, text
    if first.source.kind in _CAUSES:
        text = _(_CAUSES[first.source.kind], sentence=text)
    return "automatic" if first.forced else "step", actor, text


def whose_card(viewer: Viewer, owner: Seat, kind: str) -> str:
    return viewer.about(owner, *_LINES["owned"], kind=kind_name(kind))


def whose_marker(viewer: Viewer, owner: Seat, actor: Seat) -> str:
    if owner == actor and not viewer.is_you(owner):
        return _("their own Marker")
    return viewer.about(owner, *_LINES["marker"])


def _deal_text(viewer: Viewer, seat: Seat, dealt: Sequence[str]) -> str:
    cards = minions_text(dealt) if seat in viewer.sees else amount("card", len(dealt))
    return viewer.about(seat, *_LINES["deal"], cards=cards)


def _chance_text(setup: Setup, viewer: Viewer, steps: list[Step]) -> str:
    step, shown = steps[0], steps[0].seat in viewer.sees
    match step.verb:
        case "reveal":
            spoils = join_list(card_name(setup.spoil[it.spoil].name) for it in steps)
            return _("Revealed: {spoils}.", spoils=spoils)
        case "hand":
            return by_hand.drawn_text(step)
        case "deal":
            return _deal_text(viewer, as_seat(step.seat), [it.minion for it in steps])
        case "agenda" if shown:
            agenda = card_name(setup.agenda[step.agenda].name)
            return viewer.about(as_seat(step.seat), *_LINES["agenda"], agenda=agenda)
    return viewer.about(as_seat(step.seat), *_LINES["secret" if step.agenda else "supremacy"])


def _event_lines(
    setup: Setup, viewer: Viewer, event: Event, times: int
) -> Iterator[tuple[str, SeatOrBlank, str]]:
    match event:
        case events.CohortDealt(seat, cards):
            yield "automatic", seat, _deal_text(viewer, seat, cards)
        case events.ServitorGiven(seat, asked):
            text = _("No {kind} was left, so a Servitor stood in.", kind=kind_name(asked))
            yield "automatic", seat, text
        case events.SchemeTriggered(seat, district):
            name = card_name(setup.district[district].name)
            yield "automatic", seat, _("That triggered the Scheme of {district}.", district=name)
        case events.EffectSkipped(seat, effect, source) if source:
            name, lack = source_name(setup, source), no_target_text(effect)
            yield "automatic", seat, _("{source}: {lack}.", source=name, lack=lack)
        case events.SupportEarned():
            yield "automatic", event.seat, _support(viewer, event, times)
        case events.SupremacyPassed(seat):
            yield "automatic", seat, viewer.about(seat, *_LINES["passed"])
        case events.DistrictSeized():
            yield from _seizure(setup, viewer, event)
        case events.WeekEnded(week, leaders, items):
            gone = [amount(it, len(n)) for it, n in (("leader", leaders), ("used", items)) if n]
            back = _("{cards} went back to the supply.", cards=join_list(gone)) if gone else ""
            yield "night", "", " ".join(filter(None, (_("Week {week} ended.", week=week), back)))


def _support(viewer: Viewer, event: events.SupportEarned, times: int) -> str:
    markers = ngettext("a Supporting Marker", "{count} Supporting Markers", times)
    messages = _LINES["gained" if event.gained else "earned"]
    deed = viewer.about(event.seat, *messages, markers=markers)
    if event.why in SUPPORT_REASONS:
        deed = _("{deed}, as {why}", deed=deed, why=_(SUPPORT_REASONS[event.why]))
    text = f"{deed}." if event.gained else _("{deed}, but none was left.", deed=deed)
    cause = event.source.kind if event.source else ""
    return _(_CAUSES[cause], sentence=text) if cause == "leader" else text


def _seizure(
    setup: Setup, viewer: Viewer, seized: events.DistrictSeized
) -> Iterator[tuple[str, SeatOrBlank, str]]:
    district, first = setup.district[seized.district], seized.winners[0]
    high, low = sorted(seized.strengths.values(), reverse=True)
    parts = {"district": card_name(district.name), "markers": amount("marker", seized.markers)}
    messages = _LINES["won" if high > low else "tied"]
    text = viewer.about(first, *messages, high=high, low=low, **parts)
    yield "seizure", first if high > low else "", text
    sums = [
        f"{viewer.label(owner)}: {_strength_terms(side, district)}."
        for owner, side in seized.sides.items()
        if side
    ]
    if seized.leader:
        sums.append(viewer.about(seized.leader, *_LINES["led"]))
    if sums:
        yield "automatic", "", " ".join(sums)


def _strength_terms(side: tuple[str, ...], district: District) -> str:
    return ", ".join(
        f"{kind_name(kind)}{f' ×{count}' * (count > 1)} ({count * card_worth(kind, district)})"
        for kind, count in Counter(side).items()
    )
