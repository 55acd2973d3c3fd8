"""Choosing the daily puzzle, and an attempt at a puzzle."""

from datetime import date
from typing import Final

from msgspec import Struct

from hemloch.bots.puzzles import Blunder, Reply
from hemloch.engine import Playthrough
from hemloch.formats.puzzles import Puzzle, shipped_puzzles
from hemloch.model.refusal import Refusal

# A Monday, since the puzzles' grades rise through each run of seven.
_FIRST_DAY: Final = (date(2026, 12, 21) - date(1970, 1, 1)).days


def daily_number(day: int) -> int:
    """Each date has one puzzle, whenever that date comes in the solver's time zone."""
    return (day - _FIRST_DAY) % len(shipped_puzzles()) + 1


def puzzle_numbered(number: int | None) -> Puzzle:
    puzzles = shipped_puzzles()
    if number is None or not 1 <= number <= len(puzzles):
        raise Refusal("no-such-puzzle", last=len(puzzles))
    return puzzles[number - 1]


def next_practice_number(last: int | None, day: int) -> int:
    """The puzzle after `last`, skipping today's. It starts far from the coming daily puzzles."""
    count = len(shipped_puzzles())
    number = (last or daily_number(day) + count // 2) % count + 1
    return number % count + 1 if number == daily_number(day) else number


class LosingMove(Struct, frozen=True):
    """The first move that threw away the win. It followed `after_steps` of the solver's steps, and
    led to `play`. It has a `blunder` if the defence's answer alone would not explain it.
    """

    after_steps: int
    play: Playthrough
    answer: Reply
    blunder: Blunder | None


class Attempt(Struct, frozen=True):
    """`taken` are the solver's own steps. `play` also has the best defence to each move."""

    number: int
    grade: int
    taken: tuple[str, ...]
    play: Playthrough
    losing_move: LosingMove | None = None

    @property
    def solved(self) -> bool:
        return self.play.state.over and not self.losing_move
