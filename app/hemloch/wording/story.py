"""The sentences of the story strip and the finale, which have less room than the log's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import Final

from hemloch.engine import Playthrough, Seat, Setup, rival_of
from hemloch.engine.events import DistrictSeized, Event, ServitorGiven, StepTaken, SupportEarned
from hemloch.wording.cards import amount, minions_text, with_article
from hemloch.wording.language import N_, _, card_name, join_list, ngettext
from hemloch.wording.narration import whose_card, whose_marker
from hemloch.wording.steps import placeholders
from hemloch.wording.viewer import Viewer

_DEEDS: Final = {
    "spoil": N_("used {spoil}"),
    "play": N_("played {card} {where}"),
    "deploy": N_("deployed {card} {where}"),
    "recruit": N_("recruited {card}"),
    "withdraw": N_("withdrew {card} {where}"),
    "move": N_("moved {card} to {to_district}"),
    "discard": N_("discarded {card} {where}"),
    "take": N_("took {card}"),
    "steal": N_("took {card}"),
    "use": N_("used {card}"),
    "ready": N_("turned {card} face up"),
    "mark": N_("placed {card} {where}"),
    "shift": N_("shifted {card} {where}"),
    "unmark": N_("removed {card} {where}"),
    "swap": N_("swapped {card} for {rivals} {where}"),
    "pass": N_("passed"),
}
_SEIZED: Final = (
    N_("You seized {district}, {high} to {low}."),
    N_("{name} seized {district}, {high} to {low}."),
)


def turn_text(setup: Setup, viewer: Viewer, seat: Seat, happened: Sequence[Event]) -> str:
    """One sentence for what a seat other than "you" did. It is empty if that was nothing."""
    deeds = list(_deeds(setup, viewer, seat, happened))
    return _("{name} {deeds}.", name=viewer.name(seat), deeds=join_list(deeds)) if deeds else ""


def reply_text(play: Playthrough, viewer: Viewer, start: int) -> str:
    """One sentence for what the viewer's rival did in `play.steps[start:]`."""
    rival = rival_of(viewer.near)
    theirs = [
        it
        for happened in play.events[start:]
        for it in happened
        if (isinstance(it, StepTaken) and it.actor == rival)
        or (isinstance(it, SupportEarned | ServitorGiven) and it.seat == rival)
    ]
    return turn_text(play.state.setup, viewer, rival, theirs)


def seizure_text(setup: Setup, viewer: Viewer, seized: DistrictSeized) -> str:
    high, low = sorted(seized.strengths.values(), reverse=True)
    district = card_name(setup.district[seized.district].name)
    if high == low:
        return _("A tie at {high} in {district}.", high=high, district=district)
    return viewer.about(seized.winners[0], *_SEIZED, district=district, high=high, low=low)


def agendas_text(viewer: Viewer, gains: Mapping[Seat, int]) -> str:
    scored = [f"{viewer.label(seat)} +{gain}" for seat, gain in gains.items() if gain]
    return _("The Agendas are revealed: {gains}.", gains=", ".join(scored))


def _deeds(setup: Setup, viewer: Viewer, seat: Seat, happened: Sequence[Event]) -> Iterator[str]:
    runs = [list(run) for _key, run in groupby(happened, _deed_key)]
    last_district = ""
    for run, following in zip_longest(runs, [it[0] for it in runs[1:]]):
        taken = [it for it in run if isinstance(it, StepTaken)]
        if isinstance(run[0], SupportEarned) and run[0].gained:
            markers = ngettext("a Supporting Marker", "{count} Supporting Markers", len(run))
            yield _("gained {markers}", markers=markers)
        elif taken and taken[0].step.by_hand:
            if count := sum([it.step.verb != "done" for it in taken if it.actor == seat]):
                yield ngettext("made a change by hand", "made {count} changes by hand", count)
        elif len({it.step.district for it in taken}) > 1:
            if taken[0].step.verb == "mark":
                yield _("placed {markers}", markers=amount("marker", len(taken)))
            else:
                yield _("discarded {cards}", cards=amount("card", len(taken)))
        elif taken:
            step = taken[0].step
            names = placeholders(setup, step) | _things(viewer, seat, taken, following)
            if step.district:
                same = step.district == last_district
                names["where"] = _("there") if same else _("in {district}", **names)
                last_district = step.to_district or step.district
            yield _(_DEEDS[step.verb], **names)


def _deed_key(event: Event) -> object:
    """Neighbouring events with an equal key are one deed."""
    if isinstance(event, SupportEarned):
        return event.gained
    if isinstance(event, StepTaken):
        if event.step.by_hand:
            return "hand"
        if event.step.verb == "mark" or (event.source and event.source.kind == "week"):
            return event.step.verb
    return object()


def _things(
    viewer: Viewer, seat: Seat, taken: list[StepTaken], then: Event | None
) -> dict[str, str]:
    step, owner = taken[0].step, taken[0].owner
    if isinstance(then, ServitorGiven):
        return {"card": with_article("servitor")}
    if owner:
        return {"card": whose_marker(viewer, owner, seat)}
    if step.verb == "mark":
        return {"card": _("a Marker") if len(taken) == 1 else amount("marker", len(taken))}
    if step.verb == "swap":
        return {"rivals": whose_card(viewer, rival_of(seat), step.to_minion)}
    if step.verb == "steal" or step.seat == rival_of(seat):
        return {"card": whose_card(viewer, rival_of(seat), step.minion or step.item)}
    return {"card": minions_text(it.step.minion for it in taken)} if step.seat else {}
