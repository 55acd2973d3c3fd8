"""A puzzle's table, and the day's puzzle as the home page offers it."""

from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

from hemloch.bots.puzzles import SOLVER
from hemloch.engine import SEATS, result
from hemloch.model.puzzles import Attempt, Streak, daily_number, puzzle_numbered
from hemloch.views.table.form import FormView, Position, form_view
from hemloch.views.table.regions import Region
from hemloch.views.table.table import Draft, TableBuilder, TableView
from hemloch.wording import puzzles as words
from hemloch.wording.viewer import Viewer


class DailyPuzzle(Struct, frozen=True):
    """`streak` is in words, and empty if there is none."""

    number: int
    grade: str
    solved: bool
    streak: str


class PuzzleScreen(Struct, frozen=True):
    """`stage` is `solving`, `solved`, or `slipped` after a losing move, which `retry` undoes."""

    address: str
    taken: tuple[str, ...]
    seq: int
    stage: str
    retry: str
    message: str
    view: TableView


class PuzzleToolsRegion(Region, frozen=True):
    stage: str
    retry: str


def daily_puzzle(streak: Streak, today: int) -> DailyPuzzle:
    number, days = daily_number(today), streak.length_on(today)
    grade = words.grade_name(puzzle_numbered(number).grade)
    streak_text = words.streak_text(days) if days else ""
    return DailyPuzzle(number, grade, streak.until == today, streak_text)


def puzzle_address(number: int, taken: tuple[str, ...] | None = None) -> str:
    query = "" if taken is None else "?" + urlencode({"taken": ",".join(taken)})
    return f"/puzzles/{number}{query}"


def puzzle_screen(attempt: Attempt, draft: Draft, streak: Streak, hint: str = "") -> PuzzleScreen:
    """Nothing is hidden in a puzzle, so the solver sees both Cohorts. Raises BadStep."""
    play, losing = attempt.play, attempt.losing_move
    viewer = Viewer.of(words.names(), SOLVER, SEATS)
    days = streak.days if daily_number(streak.until) == attempt.number else 0
    view = TableBuilder(play, viewer, result(play.state)).view(draft)
    if view.move:  # a shortcut ignores the defence, and so may throw the win away
        view = replace(view, move=replace(view.move, shortcuts=()))
    return PuzzleScreen(
        address=puzzle_address(attempt.number),
        taken=attempt.taken,
        seq=len(play.steps),
        stage="slipped" if losing else "solved" if attempt.solved else "solving",
        retry=puzzle_address(attempt.number, attempt.taken[: losing.after_steps]) if losing else "",
        message=hint or words.status_text(attempt, days),
        view=view,
    )


def puzzle_form(screen: PuzzleScreen) -> FormView:
    fields, address = (("taken", ",".join(screen.taken)),), screen.address
    tools = PuzzleToolsRegion("page-tools", screen.stage, screen.retry)
    position = Position(screen.seq)
    return form_view(
        screen.view, position, address, address, fields, tools, screen.message, screen.stage
    )
