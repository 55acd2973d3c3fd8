"""Everything on a match's page: the board, the move being made, and the latest news."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from hemloch.engine import CHANCE, Playthrough, Result
from hemloch.model.log import Aside
from hemloch.text import whole_number
from hemloch.views.table.board import NO_CHOICES, BoardView, board_view
from hemloch.views.table.picks import Choices, PickCard, choices
from hemloch.views.table.shortcuts import Shortcut, shortcuts
from hemloch.wording import prompts
from hemloch.wording.endings import verdict
from hemloch.wording.narration import Line, narrate, with_asides
from hemloch.wording.picks import Note
from hemloch.wording.prompts import Prompt
from hemloch.wording.viewer import Viewer

# The log always reaches back at least this many steps.
_RECENT_STEPS: Final = 10


class Draft(Struct, frozen=True):
    """A half-made move: whole steps, and perhaps the first pick of the next."""

    steps: tuple[str, ...] = ()
    held: str = ""

    @classmethod
    def from_form(cls, steps: Iterable[str], hold: str = "", keep: str = "") -> "Draft":
        """Each of `steps` is steps joined by commas. `keep` is Undo's: how many of them stay."""
        chosen = tuple(step for joined in steps for step in joined.split(",") if step)
        kept = whole_number(keep, most=9999)
        return cls(chosen, hold) if kept is None else cls(chosen[:kept])


NO_DRAFT: Final = Draft()


class Move(Struct, frozen=True):
    """The viewer's move so far. `undo` is how many steps Undo keeps, or None if it has no work.

    `zone` is the id of the part of the board where the picks lie.
    """

    steps: tuple[str, ...]
    complete: bool
    undo: int | None
    lines: tuple[Line, ...]
    notes: tuple[Note, ...] = ()
    tray: tuple[PickCard, ...] = ()
    menu: tuple[PickCard, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    zone: str = ""


class TableView(Struct, frozen=True):
    """`move` is None unless the viewer is to act. `news` came since their last move."""

    viewer: Viewer
    board: BoardView
    prompt: Prompt
    move: Move | None
    earlier: tuple[Line, ...]
    news: tuple[Line, ...]
    result: Result | None

    @property
    def recap(self) -> str:
        """The rival's latest Spoil or Special Action, while the viewer has yet to answer it."""
        if not self.move or self.move.undo is not None or self.prompt.source:
            return ""
        said: list[str] = []
        for line in self.news:
            if line.seat not in ("", self.viewer.seat) and line.kind in ("turn", "step"):
                said = [*said, line.text] if line.kind == "step" else [line.text]
        return " ".join(said)


def table_view(
    play: Playthrough,
    viewer: Viewer,
    draft: Draft = NO_DRAFT,
    result: Result | None = None,
    takebacks: Iterable[Aside] = (),
) -> TableView:
    """`play`, `result` and what the viewer sees are the stored match's, whatever the draft does.

    Raises BadStep if the draft's steps are not the start of the viewer's move.
    """
    since = _since(play, viewer)
    lines = narrate(play, viewer, _move_start(play, min(since, len(play.steps) - _RECENT_STEPS)))
    lines = with_asides(lines, play, viewer, takebacks, result)
    cut = _news_start(lines, since)
    earlier, news = lines[:cut], lines[cut:]
    if result or play.to_act != viewer.seat:
        to_act = None if result else play.to_act
        told = verdict(result, viewer) if result else prompts.waiting(play.state, viewer)
        board = board_view(play, viewer, since, to_act=to_act)
        return TableView(viewer, board, told, None, earlier, news, result)

    ahead = play.after_own(draft.steps)
    drafted = narrate(ahead, viewer, len(play.steps))
    if ahead.to_act == play.to_act:
        secrets = viewer.near in viewer.sees
        offered = choices(ahead.state, draft.held, secrets)
        do = next((card.kind for card in offered.menu if card.held), ahead.state.task.do)
        told = prompts.asking(ahead.state, viewer, do if offered.lit else "show", offered.held)
        move = _open_move(ahead, draft, offered, drafted, secrets)
    else:
        offered, told = NO_CHOICES, prompts.confirming(viewer)
        move = Move(draft.steps, True, len(draft.steps) - 1, drafted, _unbidden(ahead, drafted))
    board = board_view(
        ahead, viewer, len(play.steps) if draft.steps else since, offered, play.to_act
    )
    return TableView(viewer, board, told, move, earlier, news, None)


def _since(play: Playthrough, viewer: Viewer) -> int:
    """The index of the first step after the viewer's last, or else of the latest move."""
    actors = play.actors
    rivals_moved = viewer.seat and actors[-1:] != (viewer.seat,)
    end = len(actors)
    while end and (actors[end - 1] != viewer.seat if rivals_moved else actors[end - 1] == CHANCE):
        end -= 1
    return end if rivals_moved else _move_start(play, end)


def _move_start(play: Playthrough, end: int) -> int:
    """The index at which the move that holds the step before `end` began."""
    start = max(0, end - 1)
    while start and play.actors[start - 1] == play.actors[start]:
        start -= 1
    return start


def _news_start(lines: tuple[Line, ...], since: int) -> int:
    """A Seizure set off by the step before `since` is news too."""
    for at, line in enumerate(lines):
        if line.step >= since or (line.step == since - 1 and line.kind in ("seizure", "night")):
            return at
    return len(lines)


def _unbidden(ahead: Playthrough, drafted: tuple[Line, ...]) -> tuple[Note, ...]:
    """What the draft's last step set off by itself, short of a Seizure."""
    notes = []
    for line in drafted:
        if line.step == len(ahead.steps) - 1:
            if line.kind in ("seizure", "night"):
                break
            if line.kind == "automatic":
                notes.append(Note("done", line.text))
    return tuple(notes)


def _open_move(
    ahead: Playthrough, draft: Draft, offered: Choices, drafted: tuple[Line, ...], secrets: bool
) -> Move:
    notes = (*_unbidden(ahead, drafted), *offered.notes)
    count = len(draft.steps)
    return Move(
        steps=draft.steps,
        complete=False,
        undo=count if offered.narrowed else count - 1 if count else None,
        lines=drafted,
        notes=notes,
        tray=offered.tray,
        menu=offered.menu,
        shortcuts=shortcuts(ahead.state, secrets),
        zone=_zone(offered),
    )


def _zone(offered: Choices) -> str:
    """The part of the board where the picks lie, unless they are all in the tray."""
    first = next(iter(offered.lit), ("",))[0]
    if first == "spoil" or (offered.menu and not offered.narrowed):
        return "spoils"
    return "city" if first in ("side", "card", "space") else ""
