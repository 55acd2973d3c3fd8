"""What the table says while a mistake is practised."""

from hemloch.engine import rival_of
from hemloch.model.practice import Exercise, TriedMove
from hemloch.wording.analysis import move_text, reason_text
from hemloch.wording.gains import gains_text
from hemloch.wording.language import N_, _, number
from hemloch.wording.prompts import Prompt
from hemloch.wording.story import reply_text
from hemloch.wording.viewer import Viewer


def heading(exercise: Exercise, viewer: Viewer, among_puzzles: bool) -> str:
    if among_puzzles:
        return _("Your mistake against {name}", name=viewer.name(rival_of(viewer.near)))
    return _("Mistake {number} of {count}", number=exercise.number, count=len(exercise.steps))


def task_text(exercise: Exercise, viewer: Viewer) -> str:
    move = move_text(exercise.play.state, exercise.verdict.judgement.tried.steps, viewer.names)
    own = N_("You played “{move}”. Find a better move.")
    others = N_("{name} played “{move}”. Find a better move.")
    return viewer.about(viewer.near, own, others, move=move)


def right_words(exercise: Exercise, tried: TriedMove) -> tuple[Prompt, str]:
    gain = number(exercise.verdict.influence)
    if tried.judgement.cost:
        text = _("That is about as good as the best move.")
    else:
        text = _("The computer finds nothing better.")
    cost = _("The move in the match gave away about {cost} Influence.", cost=gain)
    steps = tried.play.steps[len(exercise.play.steps) :]
    return Prompt("", _("Right!"), text), f"{gains_text(exercise.play.state, steps)} {cost}"


def wrong_words(exercise: Exercise, tried: TriedMove, viewer: Viewer) -> tuple[Prompt, str]:
    """It says nothing of the best move, which is still to be found."""
    if tried.is_as_played:
        prompt = Prompt("", _("The same again."), _("That was the move in the match."))
    else:
        prompt = Prompt("", _("Not quite."), _("There is a better move."))
    cost = _("That gives away about {cost} Influence.", cost=number(tried.judgement.cost))
    reply = reply_text(tried.play, viewer, len(exercise.play.steps)) or _(
        "{name} has no turn left this Night.", name=viewer.name(rival_of(viewer.near))
    )
    return prompt, f"{cost} {reply}"


def answer_words(exercise: Exercise, viewer: Viewer) -> tuple[Prompt, str]:
    state, judgement = exercise.play.state, exercise.verdict.judgement
    prompt = Prompt(
        "", _("The answer:"), f"{move_text(state, judgement.best.steps, viewer.names)}."
    )
    return prompt, reason_text(state, judgement, viewer.names)
