"""The puzzles that come with the program. `python -m benchmarks.puzzles` writes their file."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

import msgspec
from msgspec import Struct

from hemloch.engine import Playthrough, apply, setup_of, start
from hemloch.formats.shipped import shipped_cards

_FIRST_PICK: Final = ord("0")


class Puzzle(Struct, frozen=True):
    """Orange is to act and win. `picks` has a character for each step of the match so far, which
    gives its place among the sorted options: `0` is the first."""

    grade: int
    cards: str
    backs: tuple[str, ...]
    picks: str

    @classmethod
    def at(cls, play: Playthrough, grade: int) -> "Puzzle":
        setup, picks = play.state.setup, ""
        state = start(setup)
        for step in play.steps:
            picks += chr(_FIRST_PICK + state.decision.options.index(step))
            state = apply(state, step)
        return cls(grade, setup.cards.id, setup.backs, picks)


@cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    lines = files("hemloch.formats").joinpath("puzzles.jsonl").read_bytes()
    return tuple(msgspec.json.Decoder(Puzzle).decode_lines(lines))


@lru_cache(maxsize=64)
def position_of(puzzle: Puzzle) -> Playthrough:
    play = Playthrough.of(setup_of(shipped_cards(puzzle.cards), puzzle.backs))
    for pick in puzzle.picks:
        play = play.after([play.state.decision.options[ord(pick) - _FIRST_PICK]])
    return play
