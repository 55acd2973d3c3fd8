"""The playable table as regions: the board's, and those of the move form around it."""

from typing import Final

from msgspec import Struct

from hemloch.engine import CardSet
from hemloch.engine.setup import District
from hemloch.views.table.animation import AnimationStep, Recap
from hemloch.views.table.board import BoardView
from hemloch.views.table.buttons import PickCard
from hemloch.views.table.city import GridRegion
from hemloch.views.table.houses import AgendaRegion, HoldingRegion
from hemloch.views.table.regions import Region
from hemloch.views.table.shortcuts import Shortcut
from hemloch.views.table.story import StoryLine
from hemloch.views.table.table import LogRegion, MoveView, TableView
from hemloch.wording.narration import Line
from hemloch.wording.picks import Note
from hemloch.wording.prompts import Prompt

_NO_MOVE: Final = MoveView((), False, None, ())
_FULL_TRAY: Final = 4


class Position(Struct, frozen=True, gc=False):
    """What scripts know of the table. `seat` is the browser's, `both` in hot-seat, or empty.
    `turn` is `yours`, `theirs` or `none`.
    """

    seq: int
    seat: str = ""
    status: str = ""
    turn: str = ""
    can_take_back: bool = False


class TableRegion(Region, frozen=True):
    """`#table` without its contents. `classes` tell the styles what kind of choice is open."""

    position: Position
    classes: str


class FieldsRegion(Region, frozen=True):
    """The form's hidden fields. docs/table.md describes them."""

    fields: tuple[tuple[str, str], ...]


class SecretsRegion(Region, frozen=True):
    """A hot-seat player's Cohort and Agenda, while they are shown."""

    cohort: HoldingRegion | None = None
    agenda: AgendaRegion | None = None


class AnimationRegion(Region, frozen=True):
    cards: CardSet
    story: tuple[StoryLine, ...]
    steps: tuple[AnimationStep, ...]


class RecapRegion(Region, frozen=True):
    """`scores` has each seat, its name and its Influence."""

    recap: Recap | None = None
    scores: tuple[tuple[str, str, int], ...] = ()


class OptionsRegion(Region, frozen=True):
    """What takes the Spoils' place during a move: a menu, grids drawn large with their
    shortcuts, or forecasts.
    """

    menu: tuple[PickCard, ...] = ()
    by_hand: bool = False
    grids: tuple[GridRegion, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    forecasts: tuple[tuple[District, tuple[Note, ...]], ...] = ()


class NoticeRegion(Region, frozen=True):
    message: str


class PromptRegion(Region, frozen=True):
    prompt: Prompt
    notes: tuple[Note, ...]


class TrayRegion(Region, frozen=True):
    cards: tuple[PickCard, ...]
    shortcuts: tuple[Shortcut, ...]


class ButtonsRegion(Region, frozen=True):
    """`confirm` is where the move is sent, or empty if the viewer is not to act."""

    show_again: bool
    done: bool
    undo: int | None
    confirm: str
    complete: bool


class UnconfirmedRegion(Region, frozen=True):
    """The log's lines for the half-made move."""

    lines: tuple[Line, ...]


class FormView(Struct, frozen=True):
    """`address` is where picks are sent, and `tools` are the buttons of this kind of page."""

    address: str
    board: BoardView
    table: TableRegion
    fields: FieldsRegion
    secrets: SecretsRegion
    animation: AnimationRegion
    recap: RecapRegion
    options: OptionsRegion
    notice: NoticeRegion
    prompt: PromptRegion
    tray: TrayRegion
    tools: Region
    buttons: ButtonsRegion
    log: LogRegion
    unconfirmed: UnconfirmedRegion
    beside: tuple[Region, ...]

    @property
    def regions(self) -> list[Region]:
        """`table` comes first."""
        return [
            *(self.table, self.fields, self.secrets, self.animation, self.recap, self.options),
            *(self.notice, self.prompt, self.tray, self.tools, self.buttons),
            *(self.log, self.unconfirmed, *self.beside, *self.board.regions),
        ]


def form_view(
    view: TableView,
    position: Position,
    address: str,
    confirm: str,
    fields: tuple[tuple[str, str], ...],
    tools: Region,
    message: str = "",
    stage: str = "",
    beside: tuple[Region, ...] = (),
) -> FormView:
    """`fields` name the position. `stage` is one more class, and `beside` follows the log."""
    board, move = view.board, view.move or _NO_MOVE
    steps = (("steps", ",".join(move.steps)),) if move.steps else ()
    secrets = (board.near.cohort, board.near.agenda) if ("show", "1") in fields else ()
    options = _options(board, move)
    tray = TrayRegion("tray", move.tray, () if options.grids else move.shortcuts)
    buttons = ButtonsRegion(
        id="move-buttons",
        show_again=any(not it.quiet for it in view.animation) and not move.steps,
        done=move.by_hand and bool(move.menu),
        undo=move.undo,
        confirm=confirm if view.move else "",
        complete=move.complete,
    )
    return FormView(
        address=address,
        board=board,
        table=TableRegion("table", position, _classes(view, options, tray, message) + stage),
        fields=FieldsRegion("fields", fields + steps),
        secrets=SecretsRegion("secrets", *secrets),
        animation=AnimationRegion("animation", board.cards, view.story, view.animation),
        recap=_recap(view),
        options=options,
        notice=NoticeRegion("notice", message),
        prompt=PromptRegion("words", view.prompt, move.notes),
        tray=tray,
        tools=tools,
        buttons=buttons,
        log=view.log,
        unconfirmed=UnconfirmedRegion("unconfirmed", move.lines),
        beside=beside,
    )


def _options(board: BoardView, move: MoveView) -> OptionsRegion:
    if not move.in_city:
        return OptionsRegion("options", move.menu, move.by_hand)
    if grids := tuple([it.grid for it in board.districts if it.grid.lit]):
        return OptionsRegion("options", grids=grids, shortcuts=move.shortcuts)
    # A District itself has room for the first note alone.
    pairs = zip(board.setup.districts, board.districts, strict=True)
    forecasts = [(district, it.target.notes[1:]) for district, it in pairs if it.target.notes[1:]]
    return OptionsRegion("options", forecasts=tuple(forecasts))


def _recap(view: TableView) -> RecapRegion:
    if not view.recap:
        return RecapRegion("summary")
    houses = view.board.near, view.board.far
    scores = tuple([(it.player.seat, it.player.name, it.influence.parts.total) for it in houses])
    return RecapRegion("summary", view.recap, scores)


def _classes(view: TableView, options: OptionsRegion, tray: TrayRegion, message: str) -> str:
    """Finding these out in CSS, with `:has`, would slow every pick."""
    move, in_tray = view.move or _NO_MOVE, len(tray.cards) + len(tray.shortcuts)
    return (
        "yours " * bool(view.move)
        + "over " * bool(view.result)
        + "lit-city " * move.in_city
        + "lit-grids " * bool(options.grids)
        + "lit-targets " * (move.in_city and any(it.target.pick for it in view.board.districts))
        + "lit-tray " * bool(in_tray)
        + "full-tray " * (in_tray >= _FULL_TRAY)
        + "complete " * move.complete
        + "by-hand " * move.by_hand
        + "noted " * bool(message)
    )
