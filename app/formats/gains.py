"""What a move gains, in one sentence. It uses nothing that is hidden from anyone."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from app.bots.moment import Stake, stakes_in
from app.bots.turns import at_weeks_end
from app.engine import Playthrough, State
from app.engine.cards import ITEMS, LEADER
from app.engine.events import Event, Seized, Taken, Triggered, WeekEnded
from app.engine.influence import influence
from app.engine.seats import SEAT_INDEX
from app.engine.seizure import strength
from app.engine.setup import District
from app.formats.words import counted, kind_name

_MOST_GAINS: Final = 3

Gain = tuple[float, str]
"""Roughly what it is worth in Influence, to put the greatest first, and its words."""


def gains_text(before: State, steps: Sequence[str]) -> str:
    play = Playthrough(before).after(steps)
    seat, events = SEAT_INDEX[play.actors[0]], list(chain.from_iterable(play.events))
    gains = [*_scored(before, play.state, seat), *_from_cards(before, events, play.actors[0])]
    if not at_weeks_end(before):
        stakes = stakes_in(before, before.week)
        for district, stake in zip(before.setup.districts, stakes, strict=True):
            gains += _contest(before, play.state, events, seat, district, stake)
    clauses = [words for _, words in sorted(gains, key=lambda gain: -gain[0])][:_MOST_GAINS]
    if not clauses:
        return _quiet_move(steps[0].split()[0])
    *first, last = clauses
    return f"This {', '.join(first)}{', and ' if first else ''}{last}."


def _quiet_move(verb: str) -> str:
    if verb == "pass":
        return "This spends nothing, and keeps your cards and Items for their Influence."
    if verb == "discard":
        return "This keeps the cards that should matter most in the Nights to come."
    return "This gains nothing at once, but gives up the least for the turns to come."


def _scored(before: State, after: State, seat: int) -> Iterator[Gain]:
    was, now = (influence(state, seat, with_agenda=False) for state in (before, after))
    if (own := now.total - was.total) > 0:
        changes = {
            "Marker": after.placed(seat) - before.placed(seat),
            "Supporting Marker": now.support - was.support,
            **{
                kind_name(item): after.face_up[seat].count(item) - before.face_up[seat].count(item)
                for item in ITEMS
            },
            "Cohort card": now.cohort - was.cohort,
        }
        sources = [counted(count, name) for name, count in changes.items() if count > 0]
        if now.most_items > was.most_items:
            sources.append("the most Items")
        sources += [f"less {counted(-n, name)}" for name, n in changes.items() if n < 0]
        yield own, f"gains {own} Influence ({', '.join(sources) or 'Markers joined'})"
    was, now = (influence(state, 1 - seat, with_agenda=False) for state in (before, after))
    if (lost := was.total - now.total) > 0:
        yield lost, f"costs your rival {lost} Influence"


def _from_cards(before: State, events: list[Event], actor: str) -> Iterator[Gain]:
    for event in events:
        if isinstance(event, Triggered):
            yield 0.6, f"triggers the Scheme of {before.setup.district[event.district].name}"
        elif isinstance(event, Taken) and event.step.startswith("discard "):
            _, owner, card, place = event.step.split()
            if card == LEADER and owner != actor:
                yield 3, f"removes the rival Leader from {before.setup.district[place].name}"


def _strengths(state: State, seat: int, district: District) -> tuple[int, int]:
    own, rival = state.side(seat, district.row), state.side(1 - seat, district.row)
    return strength(own, district), strength(rival, district)


def _contest(
    before: State, after: State, events: list[Event], seat: int, district: District, stake: Stake
) -> Iterator[Gain]:
    """How the move improves the seat's standing in one District."""
    own, rival = _strengths(before, seat, district)
    was = own - rival
    own, rival = _strengths(after, seat, district)
    if any(isinstance(event, WeekEnded) for event in events):
        # The table has been cleared since, so only a Seizure shows what the move did.
        seized = [e for e in events if isinstance(e, Seized) and e.district == district.id]
        if not seized:
            return
        own, rival = seized[0].strengths[seat], seized[0].strengths[1 - seat]
    lead = own - rival
    crowned = LEADER in after.side(seat, district.row) and LEADER not in before.side(
        seat, district.row
    )
    if lead <= was and not crowned:
        return
    if lead > 0:
        verb, weight = ("takes the lead", 1.5) if was <= 0 else ("strengthens your lead", 0.5)
    else:
        verb, weight = ("draws level", 1.0) if lead == 0 else ("narrows the gap", 0.3)
    figures = f"{own} to {rival}"
    if sure := sum(n.markers for n in before.weeks_nights if n.district == district.id):
        figures += f", for {counted(sure, 'Marker')}"
    leader = " with a Leader" if crowned else ""
    worth = weight * (stake.markers + stake.later / 4) + 2 * crowned * stake.seizures
    yield worth, f"{verb} in {district.name}{leader} ({figures})"
