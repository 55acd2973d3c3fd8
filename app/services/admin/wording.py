"""A match's row in words, for the pages and the terminal alike."""

from typing import Final

from app.engine import SEATS, rival_of
from app.services.match import BOTH, result_of
from app.storage.rows import MatchRow

_UNITS: Final = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))


def title(row: MatchRow) -> str:
    return f"{row.orange} v {row.blue}" if row.blue else row.orange


def seat_name(row: MatchRow, seat: str) -> str:
    if seat == BOTH:
        return "The shared screen"
    return f"{getattr(row, seat)} ({seat})" if seat in SEATS else seat


def summary(row: MatchRow) -> str:
    """Who is to act, or how it ended."""
    if row.to_act:
        return f"{row.to_act} to act"
    if not (result := result_of(row)):
        return {"waiting": "blue’s seat is free", "playing": ""}.get(row.status, "no result")
    if result.winner not in SEATS:
        return "a draw"
    winner, loser = result.winner, rival_of(result.winner)
    if not result.influence or result.influence.keys() != set(SEATS):
        return f"{getattr(row, winner)} won, as {getattr(row, loser)} resigned"
    totals = f"{result.influence[winner].total} to {result.influence[loser].total}"
    tie_break = ", on placed Markers" if result.reason == "markers" else ""
    return f"{getattr(row, winner)} won {totals}{tie_break}"


def span(milliseconds: int) -> str:
    """A length of time in its largest unit and the next, like `2 h 5 min`."""
    left = max(0, milliseconds // 1000)
    parts: list[str] = []
    for unit, seconds in _UNITS:
        count, left = divmod(left, seconds)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0 s"
