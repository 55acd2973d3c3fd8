"""A mistake on the table, and the list of a seat's mistakes."""

from collections.abc import Sequence

from msgspec import Struct

from hemloch.bots.review import Verdict
from hemloch.engine import Playthrough, Seat
from hemloch.model.match import Match
from hemloch.model.practice import Exercise, TriedMove
from hemloch.model.repetition import Repetition
from hemloch.views.puzzles import practice_form
from hemloch.views.study.review import night_starts, week_and_night
from hemloch.views.table.form import FormView
from hemloch.views.table.regions import Region
from hemloch.views.table.table import Draft, TableBuilder
from hemloch.wording import practice as words
from hemloch.wording.prompts import Prompt
from hemloch.wording.viewer import Viewer


class MistakeToolsRegion(Region, frozen=True):
    """`stage` is `task`, `picking` once a pick is made, `slipped`, `solved` or `answered`.
    `onward` leads to the next mistake, or to the end if this `is_last`, or to another puzzle.
    """

    stage: str
    address: str
    study: str
    onward: str
    among_puzzles: bool
    is_last: bool


class ListedMistake(Struct, frozen=True):
    """`solved` is None if it has not been tried."""

    address: str
    week: int
    night: int
    cost: float
    solved: bool | None


def mistake_address(match_id: str, step: int, among_puzzles: bool = False) -> str:
    if among_puzzles:
        return f"/puzzles/mistakes/{match_id}/{step}"
    return f"/m/{match_id}/mistakes/{step}"


def seat_viewer(match: Match, seat: Seat, own: bool) -> Viewer:
    """Although the match is over, it sees only what that seat saw."""
    return Viewer.of(match.names, seat, [seat], shared=not own, level=match.level)


class MistakeTable:
    """Builds an exercise's table. Until `answered`, nothing in it depends on the best move."""

    def __init__(self, exercise: Exercise, among_puzzles: bool) -> None:
        match, verdict = exercise.match, exercise.verdict
        self._exercise, self.among_puzzles = exercise, among_puzzles
        self._viewer = seat_viewer(match, verdict.seat, exercise.own)
        self.address = mistake_address(match.id, verdict.start, among_puzzles)
        self.study = f"/m/{match.id}/replay?at={verdict.start}&near={verdict.seat}"
        self.listing = f"/m/{match.id}/mistakes/end?seat={verdict.seat}"
        self.heading = words.heading(exercise, self._viewer, among_puzzles)
        self.task = words.task_text(exercise, self._viewer)

    @property
    def onward(self) -> str:
        exercise = self._exercise
        if self.among_puzzles:
            return "/puzzles/another"
        if later := exercise.steps[exercise.number :]:
            return mistake_address(exercise.match.id, later[0])
        return self.listing

    def solving(self, draft: Draft) -> FormView:
        """The task gives way to the picks, which need its room on a phone. Raises BadStep."""
        play, picking = self._exercise.play, bool(draft.steps or draft.held)
        view = TableBuilder(play, self._viewer).view(draft)
        stage, message = ("picking", "") if picking else ("task", f"{self.heading}. {self.task}")
        return practice_form(play, view, self.address, (), self._tools(stage), message, stage)

    def tried(self, tried: TriedMove, steps: tuple[str, ...]) -> FormView:
        if tried.right:
            stage, told = "solved", words.right_words(self._exercise, tried)
        else:
            stage, told = "slipped", words.wrong_words(self._exercise, tried, self._viewer)
        return self._stopped(tried.play, steps, stage, *told)

    def answered(self) -> FormView:
        play = self._exercise.play.after(self._exercise.verdict.better)
        told = words.answer_words(self._exercise, self._viewer)
        return self._stopped(play, (), "answered", *told)

    def _stopped(
        self, play: Playthrough, taken: tuple[str, ...], stage: str, prompt: Prompt, message: str
    ) -> FormView:
        view = TableBuilder(play, self._viewer).stopped(prompt)
        tools = self._tools(stage)
        return practice_form(play, view, self.address, taken, tools, message, f"stopped {stage}")

    def _tools(self, stage: str) -> MistakeToolsRegion:
        is_last = self._exercise.number == len(self._exercise.steps)
        links = self.address, self.study, self.onward
        return MistakeToolsRegion("page-tools", stage, *links, self.among_puzzles, is_last)


def listed_mistakes(
    match: Match, mistakes: Sequence[Verdict], practised: Sequence[Repetition]
) -> list[ListedMistake]:
    solved = {it.step: bool(it.solved) for it in practised}
    nights = night_starts(match.play)

    def listed(verdict: Verdict) -> ListedMistake:
        step = verdict.start
        week, night = week_and_night(nights, step)
        address = mistake_address(match.id, step)
        return ListedMistake(address, week, night, verdict.influence, solved.get(step))

    return [listed(it) for it in mistakes]
