"""Stepping through a record."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from hemloch.engine import CHANCE, Playthrough, Result
from hemloch.formats.records import Record
from hemloch.model.guards import require_position
from hemloch.model.log import SideAction
from hemloch.views.table.board import BoardView, board_view
from hemloch.wording.endings import verdict
from hemloch.wording.narration import Line, narrate, with_asides
from hemloch.wording.prompts import Prompt
from hemloch.wording.viewer import Viewer


class LinkedLine(NamedTuple):
    """A line of the log, and the position that shows it. `when` is past, now or ahead."""

    line: Line
    at: int
    when: str


class ReplayView(NamedTuple):
    """A record after `at` steps. `stops` are the positions that the buttons go through."""

    at: int
    stops: tuple[int, ...]
    back: int
    forward: int
    viewer: Viewer
    board: BoardView
    new_lines: tuple[Line, ...]
    log: tuple[LinkedLine, ...]
    result: Result | None
    verdict: Prompt | None
    playable: bool


def stop_positions(play: Playthrough) -> tuple[int, ...]:
    """After each step of a seat, and after each run of chance, such as a Night's six cards."""
    actors = play.actors
    inner = [at for at in range(1, len(actors)) if not actors[at - 1] == actors[at] == CHANCE]
    return (*inner, len(actors))


def replay_view(
    record: Record, at: int | None, viewer: Viewer, takebacks: tuple[SideAction, ...] = ()
) -> ReplayView:
    """`at` is None for the opening position, with the cards dealt."""
    stops = stop_positions(record.play)
    at = stops[0] if at is None else at
    play, index = require_position(record.play, at), bisect_left(stops, at)
    last = at == stops[-1]
    since = stops[index - 1] if index else 0
    result = record.result if last else None
    so_far = with_asides(narrate(play, viewer), play, viewer, takebacks, result)
    # One line may cover several steps, such as a run of Markers, so the latest are narrated alone.
    latest = with_asides(narrate(play, viewer, since), play, viewer, takebacks, result)
    new_lines = tuple(line for line in latest if _shown_at(line) > since)
    whole = with_asides(narrate(record.play, viewer), record.play, viewer, takebacks, record.result)
    to_act = record.to_act if last else play.to_act
    return ReplayView(
        at=at,
        stops=stops,
        back=since if index else at,
        forward=at if last else stops[index + (stops[index] == at)],
        viewer=viewer,
        board=board_view(play, viewer, since or None, to_act=to_act, result=result),
        new_lines=new_lines,
        log=tuple(_log(whole, stops, len(so_far), len(new_lines))),
        result=result,
        verdict=verdict(result, play.state, viewer) if result else None,
        playable=not play.state.over,
    )


def _log(
    lines: tuple[Line, ...], stops: tuple[int, ...], so_far: int, new: int
) -> Iterator[LinkedLine]:
    """The first `so_far` lines have happened, the last `new` of them just now."""
    for index, line in enumerate(lines):
        when = "ahead" if index >= so_far else "now" if index >= so_far - new else "past"
        yield LinkedLine(line, stops[bisect_left(stops, _shown_at(line))], when)


def _shown_at(line: Line) -> int:
    """How many steps have been taken when it has happened."""
    return line.step + (line.kind != "aside")
