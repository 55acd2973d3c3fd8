"""The home page's lists."""

from typing import NamedTuple

from hemloch.engine import DRAW
from hemloch.model.credentials import BOTH
from hemloch.model.ending import Status
from hemloch.model.match import Mode, Summary
from hemloch.wording.times import ago
from hemloch.wording.viewer import told_apart


class Listed(NamedTuple):
    """`seat` is the viewer's. `stands` is a status, `your-turn`, `draw`, `won` or `lost`."""

    id: str
    mode: Mode
    names: dict[str, str]
    seat: str | None
    stands: str
    when: str


def listed(match: Summary, seat: str | None, now: int) -> Listed:
    stands: str = match.status
    if match.to_act and seat in (match.to_act, BOTH):
        stands = "your-turn"
    elif match.result and (match.result.winner == DRAW or seat != BOTH):
        stands = {DRAW: "draw", seat: "won"}.get(match.result.winner, "lost")
    elif not match.is_open and not match.result:
        stands = Status.CLOSED
    since = match.created_at if not seat and stands == Status.WAITING else match.updated_at
    return Listed(match.id, match.mode, told_apart(match.names), seat, stands, ago(now - since))


def yours(seats: list[tuple[Summary, str]], now: int) -> list[Listed]:
    """Your turn first, then the other open matches, then those that are over."""
    latest = sorted(seats, key=lambda each: (not each[0].is_open, -each[0].updated_at))
    return sorted((listed(*each, now) for each in latest), key=lambda it: it.stands != "your-turn")
