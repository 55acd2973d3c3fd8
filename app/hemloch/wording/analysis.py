"""A whole move in a few words, and why one move beats another."""

from collections.abc import Sequence

from hemloch.bots.analysis import Judgement
from hemloch.engine import State, parse
from hemloch.wording.gains import gains_text
from hemloch.wording.picks import step_label


def move_text(before: State, steps: Sequence[str]) -> str:
    """A whole move of the seat to act, with no full stop. It names nobody."""
    return " · ".join(step_label(before.setup, parse(it), before.seat_to_act) for it in steps)


def reason_text(before: State, judgement: Judgement) -> str:
    """Why the best move beats the tried one, in whole sentences. It is empty if it does not."""
    return gains_text(before, judgement.best.steps) if judgement.cost else ""
