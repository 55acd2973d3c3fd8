"""The players of `hemloch arena`. Each is a level or someone's function."""

import argparse
import json
import random
import reprlib
import tempfile
from typing import Any

from hemloch import Position
from hemloch.bots.levels import LEVELS
from hemloch.bots.selfplay import MoveChooser, computer_player
from hemloch.cli.arena_functions import load_function, own_traceback, seed_shared_generators
from hemloch.engine import BadStep, Playthrough
from hemloch.text import printable
from hemloch.wording.steps import duty_text, fault_text


class BadMove(Exception):
    """A function failed to move. It was given `record`, and the `seeded` modules had `seed`."""

    def __init__(self, fault: str, record: dict[str, Any], seed: int, seeded: list[str]) -> None:
        super().__init__(fault, record, seed, seeded)
        self.fault, self.record, self.seed, self.seeded = fault, record, seed, seeded

    def explain(self) -> str:
        """Saves the position in a temporary file, and says how to get it back."""
        text = json.dumps(self.record)
        try:
            with tempfile.NamedTemporaryFile(
                "w", prefix="arena-", suffix=".json", delete=False
            ) as file:
                file.write(text)
            source = f"pathlib.Path({file.name!r}).read_text()"
        except OSError:
            source = repr(text)
        seeding = "; ".join(f"{module}.seed({self.seed})" for module in self.seeded)
        return (
            f"{self.fault}\nTo see it again, call the function with this position:\n"
            f"  import hemloch, pathlib, {', '.join(self.seeded)}\n"
            f"  position = hemloch.Position.from_record({source})\n"
            f"  {seeding}"
        )


def player_name(text: str) -> str:
    source, _, function = text.rpartition(":")
    if text in LEVELS or (source and function.isidentifier()):
        return text
    raise argparse.ArgumentTypeError(
        f"{text!r} is neither a level (easy, normal, hard or 0 to 8)"
        " nor a function (FILE.py:FUNCTION or MODULE:FUNCTION)"
    )


def check_player(name: str) -> None:
    if name not in LEVELS:
        load_function(name)


def seat_player(name: str, rng: random.Random) -> MoveChooser:
    if name in LEVELS:
        return computer_player(name, rng)
    function = load_function(name)

    def move(play: Playthrough) -> tuple[str, ...]:
        position, seed = Position._for_seat_to_act(play), rng.getrandbits(32)
        seeded = seed_shared_generators(seed)
        try:
            answer = function(position)
        except BaseException as error:  # `sys.exit()` too
            fault = f"raised an exception:\n{own_traceback(error)}"
        else:
            if not isinstance(answer, list | tuple) or not all(
                isinstance(it, str) for it in answer
            ):
                fault = f"returned {_short(answer)}, but a move is a list or tuple of steps."
            elif not (fault := _fault_in(play, steps := tuple(map(str, answer)))):
                return steps
        fault = f"{printable(name)}, playing {play.to_act}, {fault}"
        raise BadMove(fault, position.record(), seed, seeded)

    return move


def _fault_in(play: Playthrough, steps: tuple[str, ...]) -> str:
    try:
        after = play.after_move(steps)
    except BadStep as bad:
        place = f"step {bad.index + 1} of {_short(steps)}"
        return f"returned an illegal move, at {place}. {fault_text(bad.fault)}"
    if after.to_act == play.to_act:
        duty = duty_text(after.state.task.do)
        return f"returned an unfinished move: after {_short(steps)} it must still {duty}."
    return ""


def _short(value: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 100
    shortener.maxtuple = shortener.maxlist = 20
    return printable(shortener.repr(value))
