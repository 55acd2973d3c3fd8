"""How a match ended, in words. A new reason needs a row here, and nothing else."""

from typing import Final, NamedTuple

from hemloch.engine import DRAW, BySeat, Reason, Result, Seat, State
from hemloch.engine.seats import BLUE, ORANGE
from hemloch.model.clock import DAY, SILENCE_TIMEOUT
from hemloch.model.log import ORGANISER, Close, CloseCause, Ending, Kind
from hemloch.model.match import Match
from hemloch.wording.language import N_, _
from hemloch.wording.prompts import Prompt
from hemloch.wording.viewer import Viewer, distinct_names


class _Messages(NamedTuple):
    """`why` speaks of the loser, as "you" and by name."""

    why: tuple[str, str]
    admin: str
    terminal: str


_ENDINGS: Final = {
    Reason.INFLUENCE: _Messages(
        (N_("{high} Influence to {low}."),) * 2,
        N_("{winner} won {high} to {low}"),
        "{winner} wins on Influence",
    ),
    Reason.MARKERS: _Messages(
        (N_("Level on {high} Influence, but {more} to {fewer} in placed Markers."),) * 2,
        N_("{winner} won {high} to {low}, on placed Markers"),
        "Influence is level, and {winner} wins on placed Markers, {more} to {fewer}",
    ),
    Reason.DRAW: _Messages(
        (N_("Influence and placed Markers are both level."),) * 2,
        N_("a draw"),
        "a draw",
    ),
    Reason.RESIGNED: _Messages(
        (N_("You resigned."), N_("{name} resigned.")),
        N_("{winner} won, as {loser} resigned"),
        "{loser} resigned, and {winner} wins",
    ),
    Reason.TIME: _Messages(
        (N_("You ran out of time."), N_("{name} ran out of time.")),
        N_("{winner} won, as {loser} ran out of time"),
        "{loser} ran out of time, and {winner} wins",
    ),
    Reason.AWARDED: _Messages(
        (N_("The match was awarded."),) * 2,
        N_("{winner} was awarded the match"),
        "{winner} is awarded the match",
    ),
}
_AWARDED_DRAW: Final = _Messages(
    (N_("The draw was awarded."),) * 2,
    N_("an awarded draw"),
    "an awarded draw",
)
_CAUSES: Final = {
    CloseCause.ADMIN: N_("The reason is lost."),
    CloseCause.CANCELLED: N_("The host cancelled it."),
    CloseCause.DECLINED: N_("The challenge was declined."),
    CloseCause.UNSTARTED: N_("It did not get under way in time."),
    CloseCause.ABORTED: N_("It was aborted before both players had moved."),
    CloseCause.BUSY: N_("The host began another live match."),
    CloseCause.SUSPENDED: N_("The admin suspended one of its players."),
    CloseCause.ORGANISER: N_("The league’s organiser closed it."),
    CloseCause.SILENCE: N_("A player waited {days} days for a move, and then closed it."),
}


def _messages(result: Result) -> _Messages:
    drawn = result.reason == Reason.AWARDED and result.winner == DRAW
    return _AWARDED_DRAW if drawn else _ENDINGS[result.reason]


def verdict(result: Result, state: State | None, viewer: Viewer) -> Prompt:
    winner, loser = _seats(result)
    why = viewer.about(loser, *_messages(result).why, **_scores(result), **_placed(state))
    if result.winner == DRAW:
        return Prompt("", _("A draw."), why)
    return Prompt(winner, viewer.about(winner, N_("You win!"), N_("{name} wins.")), why)


def admin_text(result: Result, names: BySeat[str]) -> str:
    winner, loser = (names[seat] for seat in _seats(result))
    return _(_messages(result).admin, winner=winner, loser=loser, **_scores(result))


def terminal_text(result: Result, state: State) -> str:
    message = _messages(result).terminal
    return message.format(winner=result.winner, loser=_seats(result)[1], **_placed(state))


def close_reason(match: Match) -> str | None:
    return closing_text(match.closing) if match.closing else None


def closing_text(close: Close) -> str:
    return close.reason or _(_CAUSES[close.cause], days=SILENCE_TIMEOUT // DAY)


def award_reason(match: Match) -> str | None:
    if not (award := match.award):
        return None
    if match.entries[-1].actor == ORGANISER:
        return _("The league’s organiser gave this result.")
    days = SILENCE_TIMEOUT // DAY
    return award.reason or _("The win was claimed after {days} days with no move.", days=days)


def resign_reason(match: Match) -> str | None:
    last = match.entries[-1] if match.entries and not match.damage else None
    if not (last and last.kind == Kind.RESIGN and last.read(Ending).suspended):
        return None
    name = distinct_names(match.names)[last.seat]
    return _("The admin suspended {name}, which counts as resigning.", name=name)


def _seats(result: Result) -> tuple[Seat, Seat]:
    """The winner and the loser. For a draw, the order means nothing."""
    return ("orange", "blue") if result.winner == "orange" else ("blue", "orange")


def _scores(result: Result) -> dict[str, int]:
    totals = [each.total for each in result.influence.values()] if result.influence else [0]
    return {"high": max(totals), "low": min(totals)}


def _placed(state: State | None) -> dict[str, object]:
    """The counts that break a tie. A stored result lacks them, and a damaged match has no state."""
    if state is None:
        return {"more": "?", "fewer": "?"}
    fewer, more = sorted((state.placed(ORANGE), state.placed(BLUE)))
    return {"more": more, "fewer": fewer}
