"""What a puzzle's page says."""

from typing import Final

from hemloch.bots.puzzles import SOLVER, Blunder
from hemloch.engine import SEATS, BySeat, Setup, parse
from hemloch.model.puzzles import Attempt, LosingMove
from hemloch.wording.language import N_, _, ngettext
from hemloch.wording.picks import step_label
from hemloch.wording.story import reply_text
from hemloch.wording.viewer import Viewer

_GRADES: Final = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}
# By whether the solver scores less for it, and whether the Raven scores more.
_BLUNDERS: Final = {
    (True, False): N_("{verdict} “{step}” costs you {own} Influence."),
    (False, True): N_("{verdict} “{step}” leaves the Raven {rival} more Influence."),
    (True, True): N_(
        "{verdict} “{step}” costs you {own} Influence, and leaves the Raven {rival} more."
    ),
    (False, False): N_("{verdict} “{step}” gives up the lead in placed Markers."),
}


def solver() -> Viewer:
    """Nothing is hidden in a puzzle, so the solver sees both Cohorts."""
    return Viewer.of(BySeat(_("Solver"), _("The Raven")), SOLVER, SEATS)


def grade_name(grade: int) -> str:
    return _(_GRADES[grade])


def streak_text(days: int) -> str:
    return ngettext("Streak: {count} day", "Streak: {count} days", days)


def daily_text(solved: bool, zone: str) -> str:
    if not solved:
        return _("The last Night of a close match. One idea wins, and the tempting move loses.")
    if zone:
        return _("Solved. A new one comes at midnight.")
    return _("Solved. A new one comes at midnight UTC.")


def status_text(attempt: Attempt, streak: int) -> str:
    """`streak` is 0 unless this puzzle counts towards one."""
    if attempt.losing_move:
        return _refutation(attempt, attempt.losing_move)
    if attempt.solved and streak:
        return ngettext(
            "Solved! Come back tomorrow to make it a streak.",
            "Solved! That makes {count} days in a row.",
            streak,
        )
    if attempt.solved:
        return _("Solved!")
    if attempt.taken:
        return _("Right! The Raven has made its best answer. Now finish the win.")
    return _("The last Night. Only one idea wins against the best defence: find it.")


def _refutation(attempt: Attempt, losing: LosingMove) -> str:
    lead, defence = losing.answer.lead, losing.answer.steps
    if lead <= -1:
        verdict = _("That loses by {count}.", count=int(-lead))
    elif placed := losing.answer.placed:
        message = N_("That ties on Influence, and loses on placed Markers, {own} to {rival}.")
        verdict = _(message, own=placed[0], rival=placed[1])
    else:
        verdict = _("That only draws.")
    if attempt.play.steps != losing.play.steps + defence:
        lost = _("There was no way back.") if attempt.play.state.over else _("The win has gone.")
        return _("{verdict} Try again from the move that let it go.", verdict=lost)
    setup = attempt.play.state.setup
    if losing.blunder:
        return _blunder_text(setup, losing.blunder, verdict)
    return f"{verdict} {reply_text(attempt.play, solver(), len(losing.play.steps))}"


def _blunder_text(setup: Setup, blunder: Blunder, verdict: str) -> str:
    message = _BLUNDERS[blunder.forgoes > 0, blunder.concedes > 0]
    step = step_label(setup, parse(blunder.step), "orange")
    return _(message, verdict=verdict, step=step, own=blunder.forgoes, rival=blunder.concedes)
