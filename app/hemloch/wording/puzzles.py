"""What a puzzle's page says."""

from typing import Final

from hemloch.engine import parse
from hemloch.model.puzzles import Attempt, Slip
from hemloch.wording.language import N_, _, ngettext
from hemloch.wording.picks import step_label

_GRADES: Final = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}


def names() -> dict[str, str]:
    return {"orange": _("Solver"), "blue": _("The Raven")}


def grade_name(grade: int) -> str:
    return _(_GRADES[grade])


def streak_text(days: int) -> str:
    return ngettext("Streak: {count} day", "Streak: {count} days", days)


def standing(tried: Attempt, streak: int) -> str:
    """`streak` is 0 unless this puzzle counts towards one."""
    if tried.slip:
        return _refutation(tried, tried.slip)
    if tried.solved and streak:
        return ngettext(
            "Solved! Come back tomorrow to make it a streak.",
            "Solved! That makes {count} days in a row.",
            streak,
        )
    if tried.solved:
        return _("Solved!")
    if tried.taken:
        return _("Right! The Raven has made its best answer. Now finish the win.")
    return _("The last Night. Only one idea wins against the best defence: find it.")


def _refutation(tried: Attempt, slip: Slip) -> str:
    lead, defence = slip.answer.lead, slip.answer.steps
    if lead <= -1:
        verdict = _("That loses by {count}.", count=int(-lead))
    else:
        verdict = _("That loses on placed Markers.") if lead else _("That only draws.")
    if tried.play.steps != slip.play.steps + defence:
        lost = _("There was no way back.") if tried.play.state.over else _("The win has gone.")
        return _("{verdict} Try again from the move that let it go.", verdict=lost)
    if not defence or slip.play.state.at_weeks_end:
        return verdict
    setup = tried.play.state.setup
    answer = " ".join(f"{step_label(setup, parse(step), 'orange')}." for step in defence)
    return _("{verdict} The Raven’s answer: {answer}", verdict=verdict, answer=answer)
