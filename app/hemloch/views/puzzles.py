"""A puzzle's table, and the day's puzzle as the home page offers it."""

from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import Playthrough, result
from hemloch.model.puzzles import Attempt, daily_number, puzzle_numbered
from hemloch.model.streaks import Streak, Today
from hemloch.views.table.form import FormView, Position, form_view
from hemloch.views.table.regions import Region
from hemloch.views.table.table import Draft, TableBuilder, TableView
from hemloch.wording import puzzles as words


class DailyPuzzle(Struct, frozen=True):
    """`streak` is in words, and empty if there is none."""

    about: str
    grade: str
    solved: bool
    streak: str


class PuzzleToolsRegion(Region, frozen=True):
    """`stage` is `solving`, `solved`, or `slipped` after a losing move, which `retry` undoes."""

    stage: str
    retry: str
    study: str


def daily_puzzle(streak: Streak, today: Today) -> DailyPuzzle:
    number, days = daily_number(today.day), streak.length_on(today)
    grade = words.grade_name(puzzle_numbered(number).grade)
    streak_text = words.streak_text(days) if days else ""
    solved = streak.has(today.day)
    return DailyPuzzle(words.daily_text(solved, today.zone), grade, solved, streak_text)


def puzzle_address(number: int, taken: tuple[str, ...] | None = None, route: str = "") -> str:
    query = "" if taken is None else "?" + urlencode({"taken": ",".join(taken)})
    return f"/puzzles/{number}{route}{query}"


def puzzle_form(attempt: Attempt, draft: Draft, days: int = 0, hint: str = "") -> FormView:
    """`days` is the streak that this puzzle is part of. Raises BadStep."""
    play, losing = attempt.play, attempt.losing_move
    view = TableBuilder(play, words.solver(), result(play.state)).view(draft)
    if view.move:  # a shortcut ignores the defence, and so may throw the win away
        view = replace(view, move=replace(view.move, shortcuts=()))
    stage = "slipped" if losing else "solved" if attempt.solved else "solving"
    retry = puzzle_address(attempt.number, attempt.taken[: losing.after_steps]) if losing else ""
    study = "" if stage == "solving" else puzzle_address(attempt.number, attempt.taken, "/study")
    tools = PuzzleToolsRegion("page-tools", stage, retry, study)
    address, message = puzzle_address(attempt.number), hint or words.status_text(attempt, days)
    return practice_form(play, view, address, attempt.taken, tools, message, stage)


def practice_form(
    play: Playthrough,
    view: TableView,
    address: str,
    taken: tuple[str, ...],
    tools: Region,
    message: str,
    stage: str,
) -> FormView:
    """The form of a puzzle or a mistake. `taken` are the solver's confirmed steps."""
    position, fields = Position(len(play.steps)), (("taken", ",".join(taken)),)
    return form_view(view, position, address, address, fields, tools, message, stage)
