"""Everything on a match's page: the board, the move being made, and the latest log lines."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from msgspec import Struct

from hemloch.engine import CHANCE, Playthrough, Result
from hemloch.engine.cards import BY_HAND
from hemloch.model.log import SideAction
from hemloch.text import whole_number
from hemloch.views.clocks import ClockFace
from hemloch.views.table.animation import AnimationStep, Recap, animation_steps, recap
from hemloch.views.table.board import NO_CHOICES, BoardView, board_view
from hemloch.views.table.buttons import Choices, PickCard, with_advice
from hemloch.views.table.drafts import DraftTree
from hemloch.views.table.finale import is_finale
from hemloch.views.table.picks import choices
from hemloch.views.table.regions import Region
from hemloch.views.table.shortcuts import Shortcut, shortcuts
from hemloch.views.table.story import StoryLine, story
from hemloch.wording import prompts
from hemloch.wording.endings import verdict
from hemloch.wording.narration import Line, Passage, passages, with_asides, with_timings
from hemloch.wording.picks import Note
from hemloch.wording.prompts import Prompt
from hemloch.wording.viewer import Viewer


class Draft(Struct, frozen=True):
    """A half-made move: whole steps, and perhaps the first pick of the next.

    `latest` is how many of the steps the latest pick made: more than one if it was a shortcut.
    """

    steps: tuple[str, ...] = ()
    held: str = ""
    latest: int = 1

    @classmethod
    def from_form(cls, steps: Iterable[str], hold: str = "", keep: str = "") -> "Draft":
        """Each of `steps` is steps joined by commas. `keep` is Undo's: how many of them stay."""
        picks = [[step for step in joined.split(",") if step] for joined in steps] or [[]]
        chosen = tuple(step for pick in picks for step in pick)
        kept = whole_number(keep, most=9999)
        return cls(chosen, hold, len(picks[-1]) or 1) if kept is None else cls(chosen[:kept])


NO_DRAFT: Final = Draft()


class MoveView(Struct, frozen=True):
    """The viewer's move so far. `undo` is how many steps Undo keeps, or None if it is disabled."""

    steps: tuple[str, ...]
    complete: bool
    undo: int | None
    lines: tuple[Line, ...]
    notes: tuple[Note, ...] = ()
    tray: tuple[PickCard, ...] = ()
    menu: tuple[PickCard, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    in_city: bool = False
    by_hand: bool = False


class LogRegion(Region, frozen=True):
    """The `old` lines tell of the viewer's last move, and the `new` of all since."""

    old: tuple[Line, ...]
    new: tuple[Line, ...]


class TableView(Struct, frozen=True):
    """`move` is None unless the viewer is to act. `animation` shows the log's new lines, or what
    their latest pick triggered, and `story` has the gist.
    """

    viewer: Viewer
    board: BoardView
    prompt: Prompt
    move: MoveView | None
    log: LogRegion
    result: Result | None
    story: tuple[StoryLine, ...] = ()
    animation: tuple[AnimationStep, ...] = ()
    recap: Recap | None = None


class TableBuilder:
    """Builds one viewer's table at one stored position, for any draft."""

    def __init__(
        self,
        play: Playthrough,
        viewer: Viewer,
        result: Result | None = None,
        takebacks: Iterable[SideAction] = (),
        timings: Mapping[int, int] | None = None,
        clocks: Sequence[ClockFace] = (),
    ) -> None:
        self.play, self.viewer, self._result, self._clocks = play, viewer, result, clocks
        self._since = since = _first_new_step(play, viewer)
        self._own_last = viewer.seat is not None and play.actors[-1:] == (viewer.seat,)
        self._start = since if self._own_last else move_start(play, since)
        self._passages = passages(play, viewer, self._start)
        self._lines = tuple([line for line, _ in self._passages])
        lines = with_asides(self._lines, play, viewer, takebacks, result)
        lines = with_timings(lines, timings) if timings else lines
        cut = _first_new_line(lines, since)
        self._log = LogRegion("log-lines", lines[:cut], lines[cut:])
        # With no step after it, a takeback is the latest thing to have happened.
        asides = [it for it in lines if it.kind == "aside" and it.step == len(play.steps)]
        self._takeback = asides[-1] if asides and not result else None
        unseen = len(play.steps) if self._own_last else since
        self._new_passages = self._passages[_first_new_line(self._lines, unseen) :]
        self._story = story(play.state.setup, viewer, self._new_passages, self._takeback)

    def view(
        self, draft: Draft = NO_DRAFT, advised: str = "", tried: DraftTree | None = None
    ) -> TableView:
        """The result and what the viewer sees are the stored match's, whatever the draft does.

        The pick that leads to the `advised` step is marked. Several drafts may share `tried`.
        Raises BadStep if the draft's steps are not the start of the viewer's move.
        """
        play, viewer, result = self.play, self.viewer, self._result
        if result or play.to_act != viewer.seat:
            moved = viewer.seat == next((it for it in reversed(play.actors) if it != CHANCE), "")
            if result:
                prompt = verdict(result, play.state, viewer)
            else:
                prompt = prompts.waiting_prompt(play.state, viewer, moved)
            to_act = None if result else play.to_act
            board = board_view(play, viewer, self._since, NO_CHOICES, to_act, result, self._clocks)
            return TableView(viewer, board, prompt, None, self._log, result, *self._unseen())

        after = (tried or DraftTree(play)).after(draft.steps)
        drafted = passages(after, viewer, len(play.steps)) if draft.steps else []
        lines = tuple([line for line, _ in drafted])
        if after.to_act == play.to_act:
            secrets = viewer.near in viewer.sees
            offered = choices(after.state, draft.held, secrets)
            offered = with_advice(offered, advised) if advised else offered
            prompt = prompts.choice_prompt(after.state, viewer, offered.do, offered.held)
            move = open_move(after, draft, offered, lines, secrets)
        else:
            offered, prompt = NO_CHOICES, prompts.confirm_prompt(after.state, viewer)
            move = MoveView(draft.steps, True, len(draft.steps) - 1, lines)
        since = len(play.steps) if draft.steps else self._since
        board = board_view(after, viewer, since, offered, play.to_act, None, self._clocks)
        if move.undo is None:
            return TableView(viewer, board, prompt, move, self._log, None, *self._unseen())
        set_off = [it for it in drafted if not _is_chosen(after, it)]
        told = (story(play.state.setup, viewer, set_off) if set_off else ()) or self._story
        played = [] if offered.can_release else _latest_passages(after, drafted, draft.latest)
        animation = animation_steps(after, viewer, played) if played else ()
        return TableView(viewer, board, prompt, move, self._log, None, told, animation)

    def stopped(self, prompt: Prompt) -> TableView:
        """The table where a line ends: nobody may move, and the page tells the story itself."""
        board = board_view(self.play, self.viewer, self._since)
        animation = animation_steps(self.play, self.viewer, self._new_passages)
        return TableView(self.viewer, board, prompt, None, self._log, None, (), animation)

    def _unseen(self) -> tuple[tuple[StoryLine, ...], tuple[AnimationStep, ...], Recap | None]:
        """The story, the animation and the recap of what happened since the viewer's last move."""
        play, viewer = self.play, self.viewer
        if self._takeback:
            # What came before the move that was taken back has been seen already.
            return self._story, (AnimationStep(self._takeback, quiet=True),), None
        since = self._start if viewer.seat else self._since
        animation = animation_steps(play, viewer, self._new_passages)
        return self._story, animation, recap(play, viewer, since, self._result)


def table_view(play: Playthrough, viewer: Viewer, draft: Draft = NO_DRAFT) -> TableView:
    return TableBuilder(play, viewer).view(draft)


def _first_new_step(play: Playthrough, viewer: Viewer) -> int:
    """The index of the first step after the viewer's last, or else of the latest move."""
    actors = play.actors
    rivals_moved = viewer.seat and actors[-1:] != (viewer.seat,)
    end = len(actors)
    while end and (actors[end - 1] != viewer.seat if rivals_moved else actors[end - 1] == CHANCE):
        end -= 1
    return end if rivals_moved else move_start(play, end)


def move_start(play: Playthrough, end: int) -> int:
    """The index at which the move that holds the step before `end` began."""
    start = max(0, end - 1)
    while start and play.actors[start - 1] == play.actors[start]:
        start -= 1
    return start


def _first_new_line(lines: Sequence[Line], since: int) -> int:
    """A Seizure or Night that the step before `since` triggered counts as new too."""
    for at, line in enumerate(lines):
        if line.step >= since or (line.step == since - 1 and line.kind in ("seizure", "night")):
            return at
    return len(lines)


def _is_chosen(play: Playthrough, passage: Passage) -> bool:
    line, happened = passage
    return happened[0] is play.events[line.step][0]


def _latest_passages(after: Playthrough, drafted: list[Passage], count: int) -> list[Passage]:
    """What the draft's last step set off; or all that came of a shortcut through the Seizures."""
    end = len(after.steps)
    if count > 1 and all(is_finale(happened[0]) for happened in after.events[-count:]):
        return [it for it in drafted if it[0].step >= end - count]
    return [it for it in drafted if it[0].step == end - 1 and not _is_chosen(after, it)]


def open_move(
    after: Playthrough, draft: Draft, offered: Choices, drafted: tuple[Line, ...], secrets: bool
) -> MoveView:
    count = len(draft.steps)
    return MoveView(
        steps=draft.steps,
        complete=False,
        undo=count if offered.can_release else count - 1 if count else None,
        lines=drafted,
        notes=offered.notes,
        tray=offered.tray,
        menu=offered.menu,
        shortcuts=shortcuts(after.state, secrets),
        in_city=bool(offered.lit) and offered.do != "spoil",
        by_hand=offered.do == BY_HAND,
    )
