"""Stepping through a record, and playing on from it."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from app.engine import CHANCE, SEATS, Playthrough, Result
from app.formats.records import Record
from app.services import seating
from app.services.core import Core
from app.services.match import OPEN, Caller, Match
from app.services.refusal import Refusal
from app.services.table import BoardView, Line, Viewer, board_view, narrate
from app.services.table.prompt import Prompt, verdict


class Entry(NamedTuple):
    """A line of the log, and the position that shows it. `when` is past, now or ahead."""

    line: Line
    at: int
    when: str


class Position(NamedTuple):
    """A record after `at` steps. `stops` are the positions that the buttons go through."""

    at: int
    stops: tuple[int, ...]
    back: int
    forward: int
    viewer: Viewer
    board: BoardView
    news: tuple[Line, ...]
    log: tuple[Entry, ...]
    result: Result | None
    verdict: Prompt | None
    playable: bool


def record_of(match: Match) -> Record:
    """A record shows both Agendas, so there is none until the match is over."""
    play = match.playthrough()
    if match.status in OPEN:
        raise Refusal(403, "still-running", "The replay is available once the match is over.")
    return Record(play, match.resigned, {seat: name for seat, name in match.names.items() if name})


def stops_of(play: Playthrough) -> tuple[int, ...]:
    """After each step of a seat, and after each run of chance, such as a Night's six cards."""
    actors = play.actors
    inner = [at for at in range(1, len(actors)) if not actors[at - 1] == actors[at] == CHANCE]
    return (*inner, len(actors))


def position(record: Record, at: int | None, near: str) -> Position:
    """`at` is None for the opening position, with the cards dealt."""
    stops = stops_of(record.play)
    at = stops[0] if at is None else at
    play, index = _until(record, at), bisect_left(stops, at)
    last = at == stops[-1]
    since = stops[index - 1] if index else 0
    viewer = Viewer.of(record.names, near, SEATS, shared=True)
    result = record.result if last else None
    news, told = narrate(play, viewer, since), len(narrate(play, viewer))
    return Position(
        at=at,
        stops=stops,
        back=since if index else at,
        forward=at if last else stops[index + (stops[index] == at)],
        viewer=viewer,
        board=board_view(
            play, viewer, since or None, to_act=record.to_act if last else play.to_act
        ),
        news=news,
        log=tuple(_log(narrate(record.play, viewer), stops, told, len(news))),
        result=result,
        verdict=verdict(result, viewer) if result else None,
        playable=not play.state.over,
    )


async def play_on(
    core: Core, record: Record, at: int, client: str, browser: Caller, key: str
) -> Match:
    """A new hot-seat match from that position, with chance drawn afresh from there."""
    play = _until(record, at)
    if play.state.over:
        raise Refusal(422, "match-over", "The match is over at this position: step back first.")
    setup = play.state.setup
    wish = seating.NewMatch(
        "hotseat", "Orange", setup.cards, setup.backs, setup.agendas, steps=play.steps
    )
    match, _ = await seating.create(core, wish, client, browser, key)
    return match


def _log(lines: tuple[Line, ...], stops: tuple[int, ...], told: int, new: int) -> Iterator[Entry]:
    """The first `told` lines have happened, the last `new` of them just now."""
    for index, line in enumerate(lines):
        when = "ahead" if index >= told else "now" if index >= told - new else "past"
        yield Entry(line, stops[bisect_left(stops, line.step + 1)], when)


def _until(record: Record, at: int) -> Playthrough:
    steps = len(record.play.steps)
    if not 0 <= at <= steps:
        raise Refusal(404, "no-such-position", f"This replay has positions 0 to {steps}.")
    return record.play.until(at)
