"""A position under study: its board with the table's picks, and the log that leads through it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from hemloch.bots.goals import seen_by
from hemloch.engine import CHANCE, Playthrough, Result
from hemloch.engine.seats import SEAT_INDEX
from hemloch.model.log import SideAction
from hemloch.model.study import AFRESH, REAL, Study
from hemloch.views.table.board import NO_CHOICES, board_view
from hemloch.views.table.buttons import Choices, Pick, PickCard
from hemloch.views.table.form import FormView, Position, form_view
from hemloch.views.table.picks import choices
from hemloch.views.table.regions import Region
from hemloch.views.table.story import story
from hemloch.views.table.table import NO_DRAFT, LogRegion, TableView, move_start, open_move
from hemloch.wording import study as words
from hemloch.wording.narration import Line, narrate, passages, with_asides
from hemloch.wording.viewer import Viewer


class PositionView(NamedTuple):
    """`stops` are the positions that the buttons go through, and `fields` name the line.

    `said` tells the move so far. `log` has each line with the position that shows it, and
    whether it is past, now or ahead.
    """

    stops: tuple[int, ...]
    back: int
    forward: int
    held: bool
    fields: dict[str, str]
    form: FormView
    said: list[str]
    log: list[tuple[Line, int, str]]


def stop_positions(play: Playthrough) -> tuple[int, ...]:
    """After each step of a seat, and after each run of chance, such as a Night's six cards."""
    actors = play.actors
    inner = [at for at in range(1, len(actors)) if not actors[at - 1] == actors[at] == CHANCE]
    return (*inner, len(actors))


def line_fields(branch: int, line: Sequence[str]) -> dict[str, str]:
    return {"from": str(branch), "line": ",".join(line)} if line else {}


def position_query(at: int, fields: dict[str, str] | None = None, **more: str | None) -> str:
    named = {"at": str(at), **(fields or {}), **more}
    return "?" + urlencode({name: value for name, value in named.items() if value}, safe=",")


def position_view(
    study: Study, viewer: Viewer, takebacks: Sequence[SideAction] = (), hold: str = ""
) -> PositionView:
    path, play, at = study.path, study.play, study.at
    stops = stop_positions(path.play)
    index, last = bisect_left(stops, at), at == stops[-1]
    since = stops[index - 1] if index else 0
    # The winner of a running match's line would give the rival's Agenda away.
    ending = None if study.running else path.result
    result = ending if last else None
    takebacks = [it for it in takebacks if it.step <= study.branch]

    def told(play: Playthrough, result: Result | None, start: int = 0) -> tuple[Line, ...]:
        return with_asides(narrate(play, viewer, start), play, viewer, takebacks, result)

    # One line may cover several steps, such as a run of Markers, so the latest are narrated alone.
    new_lines = tuple(line for line in told(play, result, since) if _shown_at(line) > since)
    so_far, log = len(told(play, result)), []
    for count, line in enumerate(told(path.play, ending)):
        when = "ahead" if count >= so_far else "now" if count >= so_far - len(new_lines) else "past"
        log.append((line, stops[bisect_left(stops, _shown_at(line))], when))
    began, asides = move_start(play, at), [it for it in new_lines if it.kind == "aside"]
    onlooker = replace(viewer, seat=None)
    gist = story(play.state.setup, onlooker, passages(play, onlooker, began), *asides[-1:])
    table, held = _table(study, viewer, began, result, hold)
    return PositionView(
        stops=stops,
        back=since if index and not held else at,
        forward=at if last else stops[index + (stops[index] == at)],
        held=held,
        fields=line_fields(study.branch, study.line),
        form=form_view(table, Position(at, viewer.seat or ""), "", "", (), Region("page-tools")),
        said=[it.text for it in gist or new_lines],
        log=log,
    )


def _table(
    study: Study, viewer: Viewer, since: int, result: Result | None, hold: str
) -> tuple[TableView, bool]:
    """The table, and whether it holds a first pick that Back lets go of."""
    play, offered = study.play, NO_CHOICES
    if study.running:
        play = replace(play, state=seen_by(play.state, SEAT_INDEX[viewer.near]))
    if play.to_act == CHANCE and not study.running:
        offered = _chance_choices(study, viewer, hold)
    elif play.to_act and play.to_act != CHANCE and viewer.sees:
        offered = choices(play.state, hold, secrets=True)
    move = open_move(play, NO_DRAFT, offered, (), secrets=True) if offered.do else None
    prompt = words.prompt(play.state, viewer, result, study.running, offered.do, offered.held)
    to_act = None if result else play.to_act
    board = board_view(play, viewer, since or None, offered, to_act, result)
    no_log = LogRegion("log-lines", (), ())
    return TableView(viewer, board, prompt, move, no_log, result), offered.can_release


def _chance_choices(study: Study, viewer: Viewer, hold: str) -> Choices:
    state, has_begun = study.play.state, study.play.actors[-1:] == (CHANCE,)
    ways = [REAL] * bool(study.real_card(study.play)) + [AFRESH]
    picks = [Pick("steps", it, words.way_label(it)) for it in ways]
    if hold or has_begun:
        cards = state.decision.options
        picks = [Pick("steps", it, words.card_label(state, viewer, it)) for it in cards] + picks
    else:
        picks.append(Pick("hold", CHANCE, words.way_label(CHANCE)))
    tray = tuple([PickCard("", it.label, it, False) for it in picks])
    return Choices(CHANCE, {}, tray=tray, can_release=bool(hold))


def _shown_at(line: Line) -> int:
    """How many steps have been taken when it has happened."""
    return line.step + (line.kind != "aside")
