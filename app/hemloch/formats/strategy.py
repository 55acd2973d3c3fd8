"""The positions of the strategy page, which come with the program."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from hemloch.engine import Playthrough, setup_of
from hemloch.formats.shipped import shipped_cards


class Example(Struct, frozen=True):
    """After `steps`, orange is to act: `move` follows the rule, and `tempting` does not.

    `rule` is also the name of its habit in `benchmarks/habits.py`.
    """

    rule: str
    steps: tuple[str, ...]
    move: tuple[str, ...]
    tempting: tuple[str, ...]

    def play(self) -> Playthrough:
        return Playthrough.of(setup_of(shipped_cards("house-2"))).after(self.steps)


@cache
def shipped_examples() -> tuple[Example, ...]:
    lines = files("hemloch.formats").joinpath("strategy.jsonl").read_bytes()
    return tuple(msgspec.json.Decoder(Example).decode_lines(lines))
