"""How a match ended, in words. A new reason needs a row here, and nothing else."""

from typing import Final, NamedTuple

from hemloch.engine import DRAW, Reason, Result, rival_of
from hemloch.model.log import Closing
from hemloch.model.match import Match
from hemloch.wording.language import N_, _
from hemloch.wording.prompts import Prompt
from hemloch.wording.viewer import Viewer


class _Told(NamedTuple):
    """A pair is said of you, or of another: `why` of the loser, and `review` of the winner."""

    why: tuple[str, str]
    review: tuple[str, str]
    admin: str
    terminal: str


_ENDINGS: Final = {
    Reason.INFLUENCE: _Told(
        (N_("{high} Influence to {low}."),) * 2,
        (N_("You won."), N_("{name} won.")),
        N_("{winner} won {high} to {low}"),
        "{winner} wins on Influence",
    ),
    Reason.MARKERS: _Told(
        (N_("Level on {high} Influence, with more Markers placed."),) * 2,
        (N_("You won on placed Markers."), N_("{name} won on placed Markers.")),
        N_("{winner} won {high} to {low}, on placed Markers"),
        "Influence is level, and {winner} wins on placed Markers",
    ),
    Reason.DRAW: _Told(
        (N_("Influence and placed Markers are both level."),) * 2,
        (N_("A draw."),) * 2,
        N_("a draw"),
        "a draw",
    ),
    Reason.RESIGNED: _Told(
        (N_("You resigned."), N_("{name} resigned.")),
        (N_("You won by resignation."), N_("{name} won by resignation.")),
        N_("{winner} won, as {loser} resigned"),
        "{loser} resigned, and {winner} wins",
    ),
}


def verdict(result: Result, viewer: Viewer) -> Prompt:
    winner, loser = _seats(result)
    why = viewer.tell(loser, *_ENDINGS[result.reason].why, **_scores(result))
    if result.winner == DRAW:
        return Prompt("", _("A draw."), why)
    return Prompt(winner, viewer.tell(winner, N_("You win!"), N_("{name} wins.")), why)


def for_review(result: Result | None, viewer: Viewer) -> str:
    if result is None:
        return _("The match was closed.")
    return viewer.tell(_seats(result)[0], *_ENDINGS[result.reason].review)


def for_the_admin(result: Result, names: dict[str, str]) -> str:
    winner, loser = map(names.get, _seats(result))
    return _(_ENDINGS[result.reason].admin, winner=winner, loser=loser, **_scores(result))


def for_a_terminal(result: Result) -> str:
    return _ENDINGS[result.reason].terminal.format(winner=result.winner, loser=_seats(result)[1])


def closed_because(match: Match) -> str | None:
    return closing_text(match.closing) if match.closing else None


def closing_text(closing: Closing) -> str:
    """The admin gives a reason, and a host who cancels does not."""
    if closing.by_host:
        return _("The host cancelled it.")
    return closing.reason or _("The reason is lost.")


def _seats(result: Result) -> tuple[str, str]:
    loser = rival_of(result.winner)
    return rival_of(loser), loser


def _scores(result: Result) -> dict[str, int]:
    totals = [each.total for each in (result.influence or {}).values()]
    return {"high": max(totals, default=0), "low": min(totals, default=0)}
