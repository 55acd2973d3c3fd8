"""The sums behind each Seizure and behind the score."""

from collections import Counter

from msgspec import Struct

from app.engine import SEATS, Playthrough, State
from app.engine.events import Seized, WeekEnded
from app.engine.grid import marker_influence
from app.engine.influence import influence, progress
from app.engine.seizure import worth
from app.engine.setup import District
from app.formats.words import counted, goal_text, kind_name
from app.services.table import Viewer


class Sum(Struct, frozen=True):
    """`value` is None if the viewer may not see it."""

    value: int | None
    working: tuple[str, ...] = ()


class Seizure(Struct, frozen=True):
    """`step` set it off; `strengths` are orange's, then blue's."""

    step: int
    week: int
    district: str
    strengths: tuple[Sum, ...]
    outcome: str


def seizures(play: Playthrough, viewer: Viewer) -> list[Seizure]:
    found, week = [], 1
    for step, events in enumerate(play.events, 1):
        for event in events:
            if isinstance(event, WeekEnded):
                week += 1
            elif isinstance(event, Seized):
                district = play.state.setup.district[event.district]
                sums = tuple(
                    Sum(strength, _terms(side, district))
                    for side, strength in zip(event.sides, event.strengths, strict=True)
                )
                found.append(Seizure(step, week, district.name, sums, _outcome(event, viewer)))
    return found


def _terms(side: tuple[str, ...], district: District) -> tuple[str, ...]:
    return tuple(
        f"{kind_name(kind)}{' at home' * (kind == district.home)} "
        f"{f'{count}×' * (count > 1)}{worth(kind, district)}"
        for kind, count in Counter(side).items()
    )


def _outcome(seized: Seized, viewer: Viewer) -> str:
    first, markers = viewer.name(seized.winners[0]), counted(seized.markers, "Marker")
    tie = len(seized.winners) > 1
    won = f"A tie: {markers} each, {first} first." if tie else f"{first} won {markers}."
    return f"{won} The Leader earned {viewer.name(seized.leader)} one." if seized.leader else won


def score(state: State, viewer: Viewer) -> dict[str, tuple[Sum, Sum]]:
    """Each part of the Influence if the match ended here: orange's, then blue's."""
    orange, blue = (_score(state, seat, SEATS[seat] in viewer.sees) for seat in range(2))
    return {part: (orange[part], blue[part]) for part in orange}


def _score(state: State, seat: int, shown: bool) -> dict[str, Sum]:
    earned, items = influence(state, seat, with_agenda=shown), state.face_up[seat]
    hidden = bool(state.agendas[seat]) and not shown
    rivals = len(state.face_up[1 - seat])
    parts = {
        "Markers": Sum(earned.markers, _markers(state, seat)),
        "Items": Sum(earned.items, _named(items)),
        "Most Items": Sum(earned.most_items, (f"{len(items)} against {rivals}",)),
        "Cohort": Sum(earned.cohort, _named(state.cohorts[seat] if shown else ())),
        "Support": Sum(earned.support),
        "Agenda": Sum(None) if hidden else Sum(earned.agenda, _goals(state, seat)),
    }
    placed = f"{counted(state.placed(seat), 'Marker')} placed, which would break a tie"
    return parts | {"Total": Sum(earned.total, ("without the Agenda" if hidden else placed,))}


def _named(cards: tuple[str, ...]) -> tuple[str, ...]:
    return (", ".join(map(kind_name, cards)),) if cards else ()


def _markers(state: State, seat: int) -> tuple[str, ...]:
    lines = []
    for district, markers in zip(state.setup.districts, state.markers[seat::2], strict=True):
        if markers:
            earned = marker_influence(markers)
            touching = earned - markers.bit_count()
            alone = markers.bit_count() - touching
            terms = [f"{touching} touching × 2"] * bool(touching) + [f"{alone} alone"] * bool(alone)
            lines.append(f"{district.name}: {' + '.join(terms)} = {earned}")
    return tuple(lines)


def _goals(state: State, seat: int) -> tuple[str, ...]:
    if not state.agendas[seat]:
        return ()
    agenda = state.setup.agenda[state.agendas[seat]]
    lines = [agenda.name]
    for goal in agenda.goals:
        have, need = progress(state, seat, goal)
        earned = goal.influence if have >= need else 0
        lines.append(f"{goal_text(state.setup.cards, goal)} (has {have}, needs {need}): {earned}")
    return tuple(lines)
