"""One position of a match: how it came about, and what could be done there."""

from collections.abc import Collection

from msgspec import Struct

from app.engine import CHANCE, SEATS, Playthrough, State
from app.engine.refusals import duty
from app.engine.view import HouseView, board, visible_step
from app.formats.words import kind_name
from app.services.table import BoardView, Line, Viewer, board_view, narrate


class Change(Struct, frozen=True):
    what: str
    before: str
    after: str


class Option(Struct, frozen=True):
    """`odds` is set for chance's options; `taken` marks the one that the match went on with."""

    step: str
    odds: str
    taken: bool


class Position(Struct, frozen=True):
    """The match after `at` steps, of `last`. `withheld` says that secret options are left out."""

    at: int
    last: int
    board: BoardView
    step: str
    actor: str
    lines: tuple[Line, ...]
    facts: dict[str, str]
    changes: tuple[Change, ...]
    to_act: str | None
    duty: str
    options: tuple[Option, ...]
    withheld: bool


def position(whole: Playthrough, at: int, viewer: Viewer) -> Position:
    before = whole.until(max(0, at - 1))
    play = before.after(whole.steps[len(before.steps) : at])
    was, now = _facts(before.state, viewer), _facts(play.state, viewer)
    following = whole.steps[at] if at < len(whole.steps) else ""
    options, withheld = _options(play.state, viewer.sees, following)
    return Position(
        at=at,
        last=len(whole.steps),
        board=board_view(play, viewer, at - 1 if at else None, to_act=play.to_act),
        step=visible_step(play.steps[-1], viewer.sees) if at else "",
        actor=play.actors[-1] if at else "",
        lines=narrate(play, viewer, at - 1) if at else (),
        facts=now,
        changes=tuple(Change(what, was[what], now[what]) for what in now if was[what] != now[what]),
        to_act=play.to_act,
        duty=duty(play.state) if play.to_act else "",
        options=options,
        withheld=withheld,
    )


def _options(
    state: State, sees: Collection[str], following: str
) -> tuple[tuple[Option, ...], bool]:
    """What is left to deal, and what a seat could deploy, both give away a secret."""
    decision, task = state.decision, state.pending[0].do if state.pending else ""
    if decision.actor == CHANCE:
        if task in ("deal", "agenda") and len(sees) < len(SEATS):
            return (), True
        weights = decision.weights or (1,) * len(decision.options)
        odds = [f"{weight} in {sum(weights)}" for weight in weights]
    else:
        odds = [""] * len(decision.options)
    secret = decision.actor in SEATS and decision.actor not in sees
    options = tuple(
        Option(step, chance, step == following)
        for step, chance in zip(decision.options, odds, strict=True)
        if not (secret and step.startswith("deploy "))
    )
    return options, len(options) < len(decision.options)


def _facts(state: State, viewer: Viewer) -> dict[str, str]:
    """Everything on the viewer's board, by name, so that two positions can be compared."""
    seen, setup = board(state, viewer.sees), state.setup
    facts = {
        "Night": f"Week {seen.week}, Night {seen.night}" if seen.night else "none",
        "Supremacy": seen.supremacy or "nobody",
        "Spoils left": str(len(seen.spoils)),
    }
    for district in seen.districts:
        name = setup.district[district.id].name
        facts[f"{name}, at stake"] = str(district.at_stake)
        for seat, side in zip(SEATS, (district.orange, district.blue), strict=True):
            facts[f"{name}, {seat}’s side"] = _cards(side.cards)
            facts[f"{name}, {seat}’s strength"] = str(side.strength)
            facts[f"{name}, {seat}’s Markers"] = ", ".join(side.markers) or "none"
    for seat, house in zip(SEATS, (seen.orange, seen.blue), strict=True):
        agenda = setup.agenda[house.agenda].name if house.agenda else "none"
        for what, value in {"Agenda": agenda, **_holdings(house)}.items():
            facts[f"{seat.capitalize()}’s {what}"] = value
    facts |= {f"Supply, {kind_name(kind)}": str(count) for kind, count in seen.supply.items()}
    return facts


def _holdings(house: HouseView) -> dict[str, str]:
    return {
        "Cohort": f"{house.cohort_size} hidden" if house.cohort is None else _cards(house.cohort),
        "Items": _cards(house.face_up),
        "used Items": _cards(house.face_down),
        "Supporting Markers": str(house.influence.support),
        "Influence": str(house.influence.total),
    }


def _cards(cards: tuple[str, ...]) -> str:
    return ", ".join(map(kind_name, cards)) or "none"
