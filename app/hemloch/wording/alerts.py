"""What an alert says. It shows on a locked screen, so it has nothing that a spectator lacks."""

from hemloch.engine import BySeat, Seat, rival_of
from hemloch.model.alerts import AlertKind
from hemloch.model.log import Close, CloseCause
from hemloch.model.match import Match
from hemloch.wording.endings import close_reason, verdict
from hemloch.wording.language import _
from hemloch.wording.times import duration, time_control_text
from hemloch.wording.viewer import Viewer


def alert_text(match: Match, kind: AlertKind, seat: Seat, left: int | None) -> tuple[str, str]:
    """Its title and its body. `left` is the time on the running clock."""
    viewer = Viewer.of(BySeat(match.orange, match.blue or match.challenged or ""), seat)
    name = viewer.name(rival_of(seat))
    if kind == AlertKind.CHALLENGE:
        terms = time_control_text(match.clock.pace) if match.clock else _("No clock")
        return _("A challenge from {name}", name=name), terms
    if kind == AlertKind.PAIRED:
        title = _("Your league has a new round") if match.league else _("A rival has come")
        return title, _("Against {name}.", name=name)
    if kind == AlertKind.OVER and not match.blue:
        return _never_begun(match, name)
    if kind == AlertKind.OVER:
        title = _("Match over, against {name}", name=name)
        if not match.result:
            return title, close_reason(match) or ""
        state = None if match.damage else match.play.state
        told = verdict(match.result, state, viewer)
        return title, f"{told.lead} {told.text}"
    if match.to_act != seat:
        return _accepted(match, kind, name), _("Your rival moves first.")
    if left is None:
        return _("Your turn"), _("Against {name}.", name=name)
    if kind == AlertKind.RESUMED:
        body = _("Your turn against {name}, with {left} left.", name=name, left=duration(left))
        return _("The match has been resumed"), body
    title = _("Time is short") if kind == AlertKind.SHORT else _("Your turn")
    return title, _("Against {name}, with {left} left.", name=name, left=duration(left))


def _accepted(match: Match, kind: AlertKind, name: str) -> str:
    if kind == AlertKind.REMATCH:
        return _("{name} accepted the rematch", name=name)
    if match.challenged:
        return _("{name} accepted your challenge", name=name)
    return _("{name} has joined", name=name)


def _never_begun(match: Match, name: str) -> tuple[str, str]:
    """A challenged player who has deleted themselves has no name left."""
    why = close_reason(match) or ""
    if match.closing == Close(cause=CloseCause.DECLINED):
        named = _("{name} declined your challenge.", name=name)
        return _("Challenge declined"), named if match.challenged else why
    if match.challenged:
        return _("Your challenge to {name} is closed", name=name), why
    return _("Your invite is closed"), why
