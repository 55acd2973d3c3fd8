"""Reads the view that the API gives a seat, and fills in the steps that it hides (R17)."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import BadStep, CardSet, Playthrough, Setup, parse, setup_of
from hemloch.engine.cards import DEALT
from hemloch.engine.ending import Forfeit, Outcome, Reason, opposite_outcome
from hemloch.engine.seats import SEATS, Seat, rival_of
from hemloch.engine.view import SETUP_STEPS, board, visible_steps
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.records import Record

_DEALS: Final = sorted(set(combinations(sorted(DEALT * 2), len(DEALT))))


class _District(Struct):
    id: str
    back: bool


class _Result(Struct):
    winner: Outcome
    reason: Reason


class _View(Struct):
    you: Seat | None
    steps: list[str]
    board: dict[str, Any]
    result: _Result | None


def record_from_view(data: object, cards: CardSet, rival_agenda: str | None) -> Record:
    """The deal is worked out from the seat's own Cohort. The rival's Agenda is assumed."""
    try:
        view = msgspec.convert(data, _View)
        districts = msgspec.convert(view.board.get("districts"), list[_District])
    except msgspec.ValidationError as error:
        raise BadDocument.because("not-a-view", fault_in_it=str(error)) from None
    if not view.steps:
        raise BadDocument.because("view-before-play")
    if not view.you and "deal orange" in view.steps:
        raise BadDocument.because("spectators-view")
    if [it.id for it in districts] != [it.id for it in cards.districts]:
        raise BadDocument.because("view-of-other-cards", value=cards.id)
    agendas = any(parse(step).verb == "agenda" for step in view.steps)
    setup = setup_of(cards, [it.id for it in districts if it.back], agendas)
    for steps in _with_each_deal(_with_agenda(view.steps, setup, rival_agenda)):
        with suppress(BadStep):
            play = Playthrough.of(setup, steps)
            if _agrees(play, view):
                return Record(play, _forfeit(play, view.result))
    raise BadDocument.because("view-of-other-cards", value=cards.id)


def as_known_to(seat: Seat, play: Playthrough) -> Playthrough:
    """What the seat's view would give, without replaying the whole match. A seat must be to act."""
    setup, steps = play.state.setup, play.steps[:SETUP_STEPS]
    known = _with_agenda(list(visible_steps(steps, [seat])), setup, None)
    if "deal orange" in known:
        dealt = slice(first := known.index("deal orange"), first + len(DEALT))
        known[dealt] = sorted(steps[dealt])
    opening = Playthrough.of(setup, known)
    return Playthrough(
        replace(play.state, agendas=opening.state.agendas),
        opening.steps + play.steps[SETUP_STEPS:],
        play.actors,
        opening.events + play.events[SETUP_STEPS:],
    )


def _with_agenda(steps: list[str], setup: Setup, supposed: str | None) -> list[str]:
    hidden = [f"agenda {seat}" for seat in SEATS if f"agenda {seat}" in steps]
    if not hidden:
        return steps
    held = {parse(step).agenda for step in steps}
    possible = [id_ for id_ in setup.agenda if id_ not in held]
    if supposed not in (None, *possible):
        raise BadDocument.because("impossible-agenda", value=supposed, known=possible)
    return [f"{step} {supposed or possible[0]}" if step in hidden else step for step in steps]


def _with_each_deal(steps: list[str]) -> Iterator[list[str]]:
    if "deal orange" not in steps:
        yield steps
        return
    first = steps.index("deal orange")
    for deal in _DEALS:
        dealt = [f"deal orange {minion}" for minion in deal]
        yield steps[:first] + dealt + steps[first + len(deal) :]


def _agrees(play: Playthrough, view: _View) -> bool:
    seat = view.you or "orange"
    ours = msgspec.json.decode(msgspec.json.encode(board(play.state, [seat])))
    # `projected` can count the rival's Agenda, and a view saved by an earlier release lacks it.
    compared = ours.keys() - {rival_of(seat), "projected"}
    return all(ours[part] == view.board.get(part) for part in compared)


def _forfeit(play: Playthrough, result: _Result | None) -> Forfeit | None:
    if result is None or play.state.over:
        return None
    return Forfeit(opposite_outcome(result.winner), result.reason)
